#include "data/variables.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <set>

#include "base/input_error.h"
#include "base/text.h"
#include "data/calendar.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

// Stata stores .a to .z as doubles that rise from this in steps of a 4096th.
constexpr double kStataMissing = 0x1p1023;

// As 99 "Don't know/Refused" does, or −1 with any label that is not about numbers.
bool may_stand_for_none(const std::string& code, const std::string& label) {
  const std::string words = folded(label);
  const auto has = [&](std::string_view stem) { return words.find(stem) != std::string::npos; };
  if (means_unknown(label) || std::ranges::any_of(std::to_array({"know", "refus", "missing", "applicable"}), has))
    return true;
  const bool is_nines = code.size() > 1 && code.find_first_not_of('9') >= code.size() - 1 && code.back() >= '6';
  return (is_nines || code.starts_with('-')) && std::ranges::none_of(label, is_digit);
}

bool lists(std::span<const std::string> items, const std::string& spelling) {
  return std::ranges::count(items, spelling, folded) > 0;
}

}  // namespace

Variable::Variable(const Json& declared)
    : name(trimmed(declared["name"].get<std::string>())),
      description(trimmed(declared["description"].get<std::string>())),
      ordinal_(declared.value("ordinal", false)) {
  const std::string storage = declared["storage"];
  if (storage != "text") storage_ = storage == "single" ? Storage::single : Storage::number;
  if (declared.contains("dates") && !is_text()) {
    storage_ = Storage::date;
    origin_ = declared["dates"]["origin"];
    units_per_day_ = declared["dates"]["unitsPerDay"];
  }
  // JSON has null for a number that is not finite.
  const auto spelled = [&](const Json& value) {
    if (value.is_string()) return std::string(trimmed(value.get<std::string>()));
    return spelling(value.is_null() ? NAN : value.get<double>());
  };
  for (const Json& pair : declared["labels"]) labels_.emplace(spelled(pair[0]), spelled(pair[1]));
  std::erase_if(labels_, [](const auto& pair) { return pair.first.empty() || pair.second.empty(); });
  for (const Json& each : declared["missing"]) {
    if (each.is_array()) {
      missing_ranges_.emplace_back(each[0].is_null() ? -HUGE_VAL : each[0].get<double>(),
                                   each[1].is_null() ? HUGE_VAL : each[1].get<double>());
    } else {
      missing_.push_back(spelled(each));
    }
  }
}

std::string Variable::spelling(double number) const {
  if (!std::isfinite(number)) return "";
  if (number >= kStataMissing) {
    const double letter = ((number / kStataMissing) - 1) * 4096;
    return letter >= 1 && letter <= 26 ? std::string{'.', static_cast<char>('a' - 1 + static_cast<int>(letter))} : "";
  }
  if (storage_ == Storage::date && is_in_calendar(origin_ + (number / units_per_day_))) {
    return written_date(origin_ + (number / units_per_day_));
  }
  // A four-byte 0.266 is not 0.26600000262.
  return storage_ == Storage::single ? written_number(static_cast<float>(number)) : written_number(number);
}

bool Variable::is_declared_missing(const std::string& spelling) const {
  if (std::ranges::count(missing_, spelling) > 0) return true;
  if (!is_text() && spelling.starts_with('.')) return true;
  if (missing_ranges_.empty()) return false;
  double number = parse_number(spelling, '.').value_or(NAN);
  if (const auto date = storage_ == Storage::date ? unambiguous_date(spelling) : std::nullopt) {
    number = (*date - origin_) * units_per_day_;
  }
  return std::ranges::any_of(missing_ranges_,
                             [&](auto range) { return number >= range.first && number <= range.second; });
}

// A scale with a label at each end, or a count with a label for 0, stays a number.
bool Variable::is_mostly_labelled(std::span<const std::string> spellings) const {
  std::set<std::string_view> labelled;
  std::set<std::string_view> bare;
  for (const std::string& each : spellings) {
    const auto label = labels_.find(each);
    if (label != labels_.end() && !may_stand_for_none(each, label->second)) labelled.insert(each);
    if (label == labels_.end() && !each.empty() && bare.size() <= labels_.size()) bare.insert(each);
  }
  return bare.empty() ? !labelled.empty() : labelled.size() > std::max<std::size_t>(bare.size(), 2);
}

std::vector<std::string> Variable::apply(RawColumn& raw, ColumnSettings& settings) const {
  if (labels_.empty() && missing_.empty() && missing_ranges_.empty()) return {};
  std::set<std::string> markers;
  std::vector<std::string> spellings(raw.spelling_count());
  for (Code code = 0; code < spellings.size(); ++code) {
    const std::string spelling(raw.spelling(code));
    const bool declared = is_declared_missing(spelling) && !lists(settings.not_missing, folded(spelling));
    if (declared && !spelling.empty()) markers.insert(spelling);
    if (!declared && !lists(settings.missing, folded(spelling))) spellings[code] = spelling;
  }
  const bool wants_levels = settings.type || !settings.levels.empty();
  const bool as_levels =
      is_text() || (wants_levels ? settings.type != ColumnType::number : is_mostly_labelled(spellings));
  for (std::string& spelling : spellings) {
    const std::optional<double> code = as_levels && !is_text() ? parse_number(spelling, '.') : std::nullopt;
    const auto label = labels_.find(spelling);
    // Among numbers, a 99 labelled "Unknown" but not declared missing becomes a stray word, and so a question.
    if (label != labels_.end() && (as_levels || (!settings.type && may_stand_for_none(spelling, label->second)) ||
                                   lists(settings.missing, folded(label->second)))) {
      spelling = label->second;
    }
    if (!code) continue;
    const auto [held, is_new] = settings.codes.emplace(folded(spelling), *code);
    if (!is_new && held->second != *code) held->second = NAN;
  }
  settings.codes_are_ordered = ordinal_;
  settings.words_are_labels = as_levels && !labels_.empty();
  raw.respell(spellings);
  return {markers.begin(), markers.end()};
}

CaseBuilder::CaseBuilder(std::span<const Variable> variables) : variables_(variables) {
  check_size(0, variables.size());
  table_.columns.resize(variables.size());
  for (const Variable& variable : variables) table_.names.push_back(variable.name);
  if (variables.empty() || std::set(table_.names.begin(), table_.names.end()).size() < variables.size()) {
    throw InputError("The file is damaged: its variables lack names of their own. Save it again.");
  }
}

void CaseBuilder::add_cases(std::string_view numbers, std::string_view texts) {
  const std::size_t text_count = std::ranges::count_if(variables_, &Variable::is_text);
  const std::size_t number_count = variables_.size() - text_count;
  const std::string padded = std::string(texts).append(RawColumn::kPadding, '\0');
  std::vector<std::string_view> cells;
  for (std::size_t start = 0; start < texts.size(); start += cells.back().size() + 1)
    cells.emplace_back(&padded[start]);
  const std::size_t count =
      number_count > 0 ? numbers.size() / sizeof(double) / number_count : cells.size() / text_count;
  if (cells.size() != count * text_count)
    throw InputError("The file's text is not in its stated encoding. Set another (\"encoding\").");
  check_size(table_.columns[0].codes.size() + count, variables_.size());
  std::vector<const std::string_view*> cases(count);
  for (std::size_t row = 0; row < count; ++row) cases[row] = cells.data() + (row * text_count);
  for (std::size_t i = 0, text = 0; i < variables_.size(); ++i) {
    if (variables_[i].is_text()) {
      table_.columns[i].add_padded(cases, text++);
      continue;
    }
    for (std::size_t row = 0; row < count; ++row) {
      double number = 0;
      std::memcpy(&number, &numbers[sizeof(number) * ((row * number_count) + i - text)], sizeof(number));
      table_.columns[i].add_number(number, [&](double each) { return variables_[i].spelling(each); });
    }
  }
}

RawTable CaseBuilder::finish() {
  if (table_.columns[0].codes.empty()) throw InputError("The file has variables but no cases. Choose another.");
  return std::move(table_);
}

}  // namespace riskbench
