#include "validate/norms.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "base/input_error.h"
#include "base/text.h"
#include "data/make_column.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

using Phrases = std::initializer_list<std::string_view>;

// It holds both ends.
struct Range {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};

// "5 100" is more likely a score and its count than a number.
std::optional<double> number_in(std::string_view text) {
  return trimmed(text).find(' ') == std::string_view::npos ? parse_number(trimmed(text), '.') : std::nullopt;
}

// The number in a text that has one of these before it, or one of those after it.
std::optional<double> number_between(std::string_view text, Phrases before, Phrases after = {}) {
  for (const std::string_view phrase : before) {
    if (const auto number = text.starts_with(phrase) ? number_in(text.substr(phrase.size())) : std::nullopt)
      return number;
  }
  for (const std::string_view phrase : after) {
    if (const auto number =
            text.ends_with(phrase) ? number_in(text.substr(0, text.size() - phrase.size())) : std::nullopt)
      return number;
  }
  return std::nullopt;
}

std::optional<Range> range_in(std::string_view key) {
  const auto just_under = [](double number) { return std::nextafter(number, -HUGE_VAL); };
  if (const auto only = number_in(key)) return Range{*only, *only};
  if (const auto low = number_between(key, {">=", "≥"},
                                      {"+", "or more", "or higher", "or above", "and above", "and over", "and up"}))
    return Range{.low = *low};
  if (const auto high =
          number_between(key, {"<=", "≤", "up to"}, {"or less", "or lower", "or below", "and below", "and under"}))
    return Range{.high = *high};
  if (const auto limit = number_between(key, {"<", "under", "below", "less than"}))
    return Range{.high = just_under(*limit)};
  if (const auto limit = number_between(key, {">", "over", "above", "more than"}))
    return Range{.low = std::nextafter(*limit, HUGE_VAL)};
  for (const std::string_view joiner : {" to under ", " to ", "–", "—", "‐", "‑", "−", "-"}) {
    const std::size_t at = key.find(joiner, 1);
    if (at == std::string_view::npos) continue;
    const auto low = number_in(key.substr(0, at));
    const auto high = number_in(key.substr(at + joiner.size()));
    if (low && high) return Range{*low, joiner == " to under " ? just_under(*high) : *high};
  }
  return std::nullopt;
}

// Also reads "low (1-4)" and "low 1-4", but not "level 1", which may not be a score.
std::optional<Range> named_range_in(std::string_view key) {
  if (const auto whole = range_in(key)) return whole;
  if (const std::size_t open = key.find('('); open != std::string_view::npos && key.ends_with(')'))
    return range_in(key.substr(open + 1, key.size() - open - 2));
  const std::size_t start = key.find_first_not_of("abcdefghijklmnopqrstuvwxyz /:");
  const auto rest = start == std::string_view::npos || start == 0 || key[start - 1] != ' '
                        ? std::nullopt
                        : range_in(key.substr(start));
  return rest && rest->low != rest->high ? rest : std::nullopt;
}

// The key may add "risk", or something in brackets, to the label.
std::optional<Code> level_named(const Column& column, std::string_view key) {
  const std::string_view name = trimmed(key.substr(0, key.find('(')));
  for (const std::string_view each : {key, name, name.ends_with(" risk") ? name.substr(0, name.size() - 5) : name}) {
    if (const auto code = column.find(each)) return code;
  }
  return std::nullopt;
}

struct LookUp {
  Norms found;
  std::vector<std::string> unread;   // keys
  std::vector<std::string> lacking;  // values
  std::string clash;

  LookUp(const Json& norms, const Column& column, bool takes_ranges)
      : found{&column, std::vector<double>(column.level_count(), NAN)} {
    const std::vector<double> numbers = takes_ranges ? level_numbers(column) : std::vector<double>();
    for (const auto& [key, rate] : norms.items()) {
      const std::string plain = folded(key);
      const std::optional<Range> range = takes_ranges ? named_range_in(plain) : std::nullopt;
      // A label is itself, even if it reads as a range of the codes.
      if (const auto named = range && column.is_number() ? std::nullopt : level_named(column, plain)) {
        give(*named, rate);
      } else if (range) {
        Code code = std::ranges::lower_bound(numbers, range->low) - numbers.begin();
        for (; code < numbers.size() && numbers[code] <= range->high; ++code) give(code, rate);
      } else {
        unread.push_back(key);
      }
    }
    for (Code code = 0; code < found.rates.size(); ++code) {
      if (std::isnan(found.rates[code])) lacking.push_back(column.label(code));
    }
  }

  void give(Code code, double rate) {
    if (!std::isnan(found.rates[code])) clash = found.column->label(code);
    found.rates[code] = rate;
  }
};

}  // namespace

Norms matched_norms(const Json& norms, const Column& score, const Column* levels) {
  LookUp best(norms, score, has_rising_numbers(score));
  if (levels != nullptr && !best.lacking.empty()) {
    // Levels coded 1 to 3 are also scores, so they are meant only if the keys are those codes and nothing else.
    LookUp by_level(norms, *levels, false);
    if (levels->is_number() ? by_level.unread.empty() && by_level.lacking.empty()
                            : by_level.unread.size() < norms.size())
      best = std::move(by_level);
  }
  const Column& column = *best.found.column;
  const std::string name = in_quotes(column.name);
  // A label may be for a level that no case here has.
  if (!best.unread.empty() && (column.is_number() || !best.lacking.empty())) {
    throw InputError("In the norms, {} is not a value or range of {} ({}){}. Correct or remove it.",
                     in_quotes(best.unread[0]), name, column.listed_labels(),
                     levels == nullptr || levels == &column ? "" : ", or a level of " + in_quotes(levels->name));
  }
  if (!best.clash.empty())
    throw InputError("The norms give two rates for {} = {}. Make their ranges distinct.", name, best.clash);
  if (!best.lacking.empty())
    throw InputError("The norms give no rate for {} = {}. Add a line for each value.", name, listed(best.lacking));
  return std::move(best.found);
}

}  // namespace riskbench
