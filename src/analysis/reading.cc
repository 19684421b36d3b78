#include "analysis/reading.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/profile.h"
#include "analysis/result.h"
#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {
namespace {

constexpr std::size_t kPreviewRows = 20;

char delimiter_of(const Json& options) { return options.value("delimiter", ",")[0]; }

ColumnSettings settings_from(const std::string& name, const Json& options) {
  ColumnSettings settings{.levels = options.value("levels", Json::array()),
                          .missing = options.value("missing", Json::array()),
                          .not_missing = options.value("not_missing", Json::array())};
  if (options.contains("type")) {
    settings.type = static_cast<ColumnType>(std::ranges::find(kColumnTypeNames, options["type"].get<std::string>()) -
                                            kColumnTypeNames.begin());
    if (!settings.levels.empty() && settings.type != ColumnType::ordered) {
      throw InputError("{} has \"levels\", which only an ordered column takes. Remove them or its \"type\".",
                       in_quotes(name));
    }
  }
  return settings;
}

}  // namespace

Shape data_shape() {
  using shapes::optional;
  const Shape column = shapes::object(
      {optional("type", shapes::choice({kColumnTypeNames.begin(), kColumnTypeNames.end()})),
       optional("levels", shapes::list(shapes::text())), optional("missing", shapes::list(shapes::text())),
       optional("not_missing", shapes::list(shapes::text()))});
  return shapes::object({shapes::required("file", shapes::text()), optional("encoding", shapes::text()),
                         optional("delimiter", shapes::choice({",", ";", "\t", "|"})),
                         optional("decimal", shapes::choice({".", ","})),
                         optional("header_row", shapes::integer(1, 1000)), optional("columns", shapes::map(column)),
                         optional("steps", shapes::empty_list())});
}

Reading::Reading(Json options, Table& table)
    : options_(std::move(options)), table_(table), builder_(options_.value("header_row", 0), delimiter_of(options_)) {}

void Reading::start_typing() {
  raw_ = builder_.finish();
  table_ = {.row_count = raw_.columns[0].codes.size(), .file_rows = raw_.file_rows, .notices = raw_.notices};
  settings_.resize(raw_.columns.size());
  const Json stated = options_.value("columns", Json::object());
  for (const auto& [name, options] : stated.items())
    settings_[find_column(name, raw_.names)] = settings_from(name, options);

  decimal_ = {.certain = options_.contains("decimal"), .delimiter = delimiter_of(options_)};
  if (decimal_.certain) {
    decimal_.mark = options_["decimal"].get<std::string>()[0];
    return;
  }
  std::set<char> marks;
  for (const RawColumn& column : raw_.columns) marks.insert(evident_decimal_mark(column));
  marks.erase(0);
  if (marks.size() == 1) decimal_.mark = *marks.begin();
}

double Reading::step() {
  if (raw_.columns.empty()) start_typing();
  const std::size_t next = table_.columns.size();
  std::vector<std::string> first_cells;
  for (const Code code : std::span(raw_.columns[next].codes).first(std::min(kPreviewRows, table_.row_count))) {
    first_cells.emplace_back(raw_.columns[next].spelling(code));
  }
  table_.columns.push_back(std::make_shared<const Column>(
      typed_column(raw_.names[next], std::move(raw_.columns[next]), settings_[next], decimal_, table_.file_rows)));
  profiles_.push_back(column_profile(*table_.columns.back(), first_cells));
  return static_cast<double>(next + 1) / static_cast<double>(raw_.columns.size());
}

Output Reading::take_output() {
  const Json profile = {{"rows", table_.row_count},
                        {"header_row", raw_.header_row},
                        {"decimal", decimal_.mark == 0 ? Json() : Json(std::string(1, decimal_.mark))},
                        {"notices", notices_as_json(table_.notices)},
                        {"columns", std::move(profiles_)}};
  return {.json = profile.dump()};
}

}  // namespace riskbench
