#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/roc_report.h"

namespace riskbench {

// The risks to list as cut-offs: all of the curve's if they number at most `most`, and otherwise 200 or fewer
// that divide its cases evenly.
std::vector<std::uint32_t> choose_cutoffs(const ScoreRoc& curve, std::size_t most);

// Adds a row for each cut-off to the table "cutoffs". `keys` name the curve.
void add_cutoff_rows(Result& result, const Json& keys, const Score& score, const ScoreRoc& curve,
                     std::span<const std::uint32_t> cutoffs);

// `key_columns` show the keys.
TableLayout cutoff_layout(std::vector<TableColumn> key_columns, const std::string& note);

}  // namespace riskbench
