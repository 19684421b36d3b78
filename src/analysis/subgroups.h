#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/shape.h"
#include "data/table.h"
#include "report/result.h"

namespace riskbench {

inline constexpr std::size_t kMostGroups = 200;

// The whole sample, or those with one value of a column.
struct Subgroup {
  const Column* by = nullptr;  // null: the whole sample
  Code level = 0;
  Rows rows;

  [[nodiscard]] std::string label() const { return by == nullptr ? "All" : by->label(level); }

  // `row` with its "group_by" and "group".
  [[nodiscard]] Json mark(Json row) const;
};

Field groups_option();

// The named columns. Throws an InputError for one with too many values to be groups.
Columns grouping_columns(const Json& names, const Table& table);

// Every level of the column, those with no rows included.
std::vector<Subgroup> levels_of(const Rows& rows, const Column& column);

// The whole of `rows`, and then the levels of every column.
std::vector<Subgroup> subgroups_of(const Rows& rows, const Columns& groupings);

// Says that rows with no group count only towards the whole sample.
void notice_missing_groups(Result& result, const Columns& groupings);

TableColumn group_by_column(const Columns& groupings);
TableColumn group_column(const Columns& groupings);

}  // namespace riskbench
