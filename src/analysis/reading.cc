#include "analysis/reading.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/profile.h"
#include "base/text.h"
#include "data/file_options.h"
#include "report/result.h"

namespace riskbench {
namespace {

char delimiter_of(const Json& options) { return options.value("delimiter", ",")[0]; }

}  // namespace

Reading::Reading(Json options, const Json& variables, Table& table)
    : options_(std::move(options)), table_(table), records_(options_.value("header_row", 0), delimiter_of(options_)) {
  if (variables.is_null()) return;
  for (const Json& each : variables) variables_.emplace_back(each);
  cases_ = std::make_unique<CaseBuilder>(variables_);
}

void Reading::start_typing() {
  raw_ = cases_ ? cases_->finish() : records_.finish();
  table_ = {.row_count = raw_.columns[0].codes.size(), .file_rows = raw_.file_rows};
  settings_.resize(raw_.columns.size());
  const Json stated = options_.value("columns", Json::object());
  for (const auto& [name, options] : stated.items())
    settings_[find_column(name, raw_.names)] = column_settings(name, options);
  find_file_style();
}

// What the study does not state is taken from the columns that show it, if they agree.
void Reading::find_file_style() {
  std::set<char> marks;
  std::set<DateOrder> orders;
  for (std::size_t i = 0; i < raw_.columns.size(); ++i) {
    if (cases_ && !variables_[i].is_text()) continue;
    if (const char mark = evident_decimal_mark(raw_.columns[i])) marks.insert(mark);
    if (const auto order = evident_date_order(raw_.columns[i])) orders.insert(*order);
  }
  decimal_ = {.certain = options_.contains("decimal"), .delimiter = delimiter_of(options_)};
  if (marks.size() == 1) decimal_.mark = *marks.begin();
  if (decimal_.certain) decimal_.mark = options_["decimal"].get<std::string>()[0];
  date_order_ = stated_date_order(options_);
  if (!date_order_ && orders.size() == 1) date_order_ = *orders.begin();
}

double Reading::step() {
  if (raw_.columns.empty()) start_typing();
  const std::size_t next = table_.columns.size();
  RawColumn& raw = raw_.columns[next];
  ColumnSettings& settings = settings_[next];
  settings.dates.fallback = date_order_;
  settings.dates.fallback_is_stated = options_.contains("date_order");
  const std::vector<std::string> declared_missing =
      cases_ ? variables_[next].apply(raw, settings) : std::vector<std::string>();
  std::vector<std::string> first_cells;
  for (const Code code : std::span(raw.codes).first(std::min(kPreviewRows, table_.row_count)))
    first_cells.emplace_back(raw.spelling(code));

  const bool holds_numbers = cases_ && !variables_[next].is_text();
  Column column = typed_column(raw_.names[next], std::move(raw), settings,
                               holds_numbers ? DecimalMark{.mark = '.', .certain = true} : decimal_, table_.file_rows);
  if (cases_) column.reading.description = variables_[next].description;
  column.reading.markers.insert(column.reading.markers.end(), declared_missing.begin(), declared_missing.end());
  if (!column.reading.note.empty() && column.reading.problem.empty())
    raw_.notices.push_back({"dates_inferred", column.reading.note});
  profiles_.push_back(column_profile(table_, column, first_cells));
  table_.columns.push_back(std::make_shared<const Column>(std::move(column)));
  return static_cast<double>(next + 1) / static_cast<double>(raw_.columns.size());
}

Output Reading::take_output() {
  table_.record_stage("Read from " + base_name(options_["file"].get<std::string>()));
  const Json profile = {
      {"rows", table_.row_count},
      {"header_row", raw_.header_row},
      {"decimal", decimal_.mark == 0 ? Json() : Json(std::string(1, decimal_.mark))},
      {"date_order", date_order_ ? Json(kDateOrderNames.at(static_cast<std::size_t>(*date_order_))) : Json()},
      {"notices", notices_as_json(raw_.notices)},
      {"columns", std::move(profiles_)}};
  return {.json = profile.dump()};
}

}  // namespace riskbench
