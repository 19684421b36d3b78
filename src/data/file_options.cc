#include "data/file_options.h"

#include <algorithm>

#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {
namespace {

template <typename Choice, typename Names>
std::optional<Choice> chosen(const Json& options, const char* key, const Names& names) {
  if (!options.contains(key)) return std::nullopt;
  return static_cast<Choice>(std::ranges::find(names, options[key].get<std::string>()) - names.begin());
}

}  // namespace

Shape file_shape() {
  using shapes::optional;
  const Field date_order = optional("date_order", shapes::choice({kDateOrderNames.begin(), kDateOrderNames.end()}));
  const Shape labels = shapes::list(shapes::text());
  const Shape column =
      shapes::object({optional("type", shapes::choice({kColumnTypeNames.begin(), kColumnTypeNames.end()})),
                      optional("levels", labels), optional("missing", labels), optional("not_missing", labels),
                      date_order, optional("earliest_year", shapes::integer(1800, 2100))});
  Shape file =
      shapes::object({shapes::required("file", shapes::text()), optional("sheet", shapes::text()),
                      optional("encoding", shapes::text()),
                      optional("delimiter", shapes::choice({",", ";", "\t", "|", "~", "^", " "})),
                      optional("decimal", shapes::choice({".", ","})), date_order,
                      optional("header_row", shapes::integer(1, 1000)), optional("columns", shapes::map(column))});
  file.tag = "file";
  return file;
}

std::optional<DateOrder> stated_date_order(const Json& options) {
  return chosen<DateOrder>(options, "date_order", kDateOrderNames);
}

ColumnSettings column_settings(const std::string& name, const Json& options) {
  ColumnSettings settings{.type = chosen<ColumnType>(options, "type", kColumnTypeNames),
                          .levels = options.value("levels", Json::array()),
                          .missing = options.value("missing", Json::array()),
                          .not_missing = options.value("not_missing", Json::array()),
                          .dates = {.stated = stated_date_order(options)}};
  if (options.contains("earliest_year")) settings.dates.earliest_year = options["earliest_year"].get<int>();
  if (settings.levels.empty() || settings.type.value_or(ColumnType::ordered) == ColumnType::ordered) return settings;
  throw InputError("{} has \"levels\", which only an ordered column takes. Remove them or its \"type\".",
                   in_quotes(name));
}

}  // namespace riskbench
