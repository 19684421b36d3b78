#include <algorithm>
#include <format>

#include "analysis/analysis.h"

#include "analysis/profile.h"
#include "analysis/subgroups.h"
#include "base/text.h"
#include "report/result.h"

namespace riskbench {
namespace {

class Description : public StepList {
 public:
  Description(const Json& /*options*/, const Table& table) {
    result_.say(std::format("The data have {} and {}.", counted(table.row_count, "row"),
                            counted(table.columns.size(), "column")));
    const bool has_dates = std::ranges::count(table.columns, ColumnType::date, &Column::type) > 0;
    result_.show({.id = "columns",
                  .title = "Columns",
                  .columns = {{"column", "Column"},
                              {"type", "Type"},
                              {"n", "n", Format::count},
                              {"missing", "Missing", Format::count},
                              {"missing_as", "Written as"},
                              {"distinct", "Distinct", Format::count},
                              {"mean", "Mean", Format::estimate},
                              {"sd", "SD", Format::estimate},
                              {"min", "Least", Format::brief},
                              {"max", "Greatest", Format::brief},
                              {.key = "earliest", .label = "Dates", .high_key = "latest", .shown = has_dates}}});

    result_.explain("Means and standard deviations (divisor n − 1) leave out missing values.");
    for (const auto& column : table.columns) {
      then([&, this] {
        if (!column->reading.problem.empty()) result_.notice("column_problem", column->reading.problem);
        Json row = column_facts(*column);
        const bool lists_levels =
            column->values.empty() && column->level_count() <= kMostGroups && column->type != ColumnType::text;
        if (lists_levels) row["levels"] = column->labels;
        const bool lone_value = row.contains("sd") && row["n"] == 1;
        result_.add_row("columns", std::move(row), lone_value ? "One value has no standard deviation." : "");
      });
    }
  }

  Output take_output() override { return result_.take_output(); }

 private:
  Result result_;
};

}  // namespace

AnalysisType describe_analysis() { return {.name = "describe", .open = open_report<Description>}; }

}  // namespace riskbench
