#include "validate/forecast.h"

#include <algorithm>
#include <cmath>

#include "base/input_error.h"
#include "base/text.h"
#include "data/make_column.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

struct Range {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  bool holds_high = true;

  [[nodiscard]] bool holds(double number) const {
    return number >= low && (holds_high ? number <= high : number < high);
  }
};

// "7", "0-4", "0 to 4", "0 to under 5", "under 5", "20+" or "20 or more".
std::optional<Range> range_in(std::string_view key) {
  const auto number_in = [](std::string_view part) { return parse_number(trimmed(part), '.'); };
  if (const auto only = number_in(key)) return Range{*only, *only};
  if (const auto high = key.starts_with("under ") ? number_in(key.substr(6)) : std::nullopt)
    return Range{.high = *high, .holds_high = false};
  for (const std::string_view ending : {"+", " or more"}) {
    if (const auto low = key.ends_with(ending) ? number_in(key.substr(0, key.size() - ending.size())) : std::nullopt)
      return Range{.low = *low};
  }
  for (const std::string_view joiner : {" to under ", " to ", "–", "-"}) {
    const std::size_t at = key.find(joiner, 1);
    if (at == std::string_view::npos) continue;
    const auto low = number_in(key.substr(0, at));
    const auto high = number_in(key.substr(at + joiner.size()));
    if (low && high) return Range{*low, *high, joiner != " to under "};
  }
  return std::nullopt;
}

// The norm for each of a column's levels, which is NaN for one that has none.
struct LookUp {
  const Column* column;
  std::vector<double> rates;
  std::vector<std::string> lacking;
  std::string clash;

  LookUp(const Column& keyed, const Json& norms) : column(&keyed), rates(keyed.level_count(), NAN) {
    for (const auto& [key, rate] : norms.items()) {
      const auto give = [&, &given = rate](Code code) {
        if (!std::isnan(rates[code])) clash = keyed.label(code);
        rates[code] = given;
      };
      const std::optional<Range> range = keyed.is_number() ? range_in(folded(key)) : std::nullopt;
      if (range) {
        Code code = std::ranges::lower_bound(keyed.values, range->low) - keyed.values.begin();
        for (; code < rates.size() && range->holds(keyed.values[code]); ++code) give(code);
      } else if (const std::optional<Code> code = keyed.find(key)) {
        give(*code);
      }
    }
    for (Code code = 0; code < rates.size(); ++code) {
      if (std::isnan(rates[code])) lacking.push_back(keyed.label(code));
    }
  }

  [[nodiscard]] double share_lacking() const {
    return static_cast<double>(lacking.size()) / static_cast<double>(rates.size() + 1);
  }
};

Forecast from_norms(const Json& options, const Table& table) {
  if (!options.contains("score")) throw InputError("Norms need the score that they are for (\"score\").");
  LookUp found(table.column(options["score"]), options["norms"]);
  if (options.contains("levels") && !found.lacking.empty()) {
    LookUp by_level(table.column(options["levels"]), options["norms"]);
    // Norms for scores 1 to 9 of 10 also cover levels 1 to 3, but are not meant for them.
    const bool are_for_levels = options["norms"].size() <= by_level.rates.size() || !by_level.column->is_number();
    if (are_for_levels && by_level.share_lacking() < found.share_lacking()) found = std::move(by_level);
  }
  const std::string name = in_quotes(found.column->name);
  if (!found.clash.empty())
    throw InputError("The norms give two rates for {} = {}. Make their ranges distinct.", name, found.clash);
  if (!found.lacking.empty())
    throw InputError("The norms give no rate for {} = {}. Add a line for each value.", name, listed(found.lacking));
  return {with_numbers(*found.column, found.rates), found.column, true};
}

}  // namespace

std::optional<Forecast> stated_forecast(const Json& options, const Table& table) {
  const bool has_norms = options.contains("norms") && !options["norms"].empty();
  if (!options.contains("probability")) return has_norms ? std::optional(from_norms(options, table)) : std::nullopt;
  if (has_norms)
    throw InputError("Give either norms (\"norms\") or a column of probabilities (\"probability\"), not both.");
  const Column& column = table.column(options["probability"]);
  Column probabilities = with_numbers(column, level_numbers(column));
  if (probabilities.values.empty())
    throw InputError("{} is blank in every row. Choose another column.", in_quotes(column.name));
  if (probabilities.values.front() < 0 || probabilities.values.back() > 1) {
    throw InputError(
        "{} runs from {:.6g} to {:.6g}, and a probability runs from 0 to 1. If it holds percentages, divide it by 100 "
        "first.",
        in_quotes(column.name), probabilities.values.front(), probabilities.values.back());
  }
  return Forecast{std::move(probabilities), &column};
}

}  // namespace riskbench
