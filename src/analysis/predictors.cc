#include "analysis/predictors.h"

#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {

Columns predictors_of(const Json& options, const Table& table, const Outcome& outcome) {
  Columns predictors;
  for (const Json& name : options["predictors"]) {
    const Column& column = *predictors.emplace_back(&table.column(name));
    const std::string quoted = in_quotes(column.name);
    if (&column == outcome.column) throw InputError("{} is the outcome. Remove it from the predictors.", quoted);
    if (column.level_count() == 0) throw InputError("{} is blank in every row. Remove it from the predictors.", quoted);
    if (column.type == ColumnType::text) {
      throw InputError(
          "{} has {} different labels, like an id or a date. Remove it from the predictors, or change its type to "
          "category (\"type\").",
          quoted, with_commas(column.level_count()));
    }
  }
  return predictors;
}

}  // namespace riskbench
