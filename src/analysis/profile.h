#pragma once

#include <span>
#include <string>

#include "base/json.h"
#include "data/table.h"

namespace riskbench {

inline constexpr std::size_t kPreviewRows = 20;

// A column's name, type, counts and, for numbers, its mean, SD and range.
Json column_facts(const Column& column);

// The same, with what the page needs to show and correct the column: its levels or its histogram, its first
// values, and any problem. `first_cells` are as the file has them, and are empty for a column that a step made.
Json column_profile(const Table& table, const Column& column, std::span<const std::string> first_cells);

}  // namespace riskbench
