#pragma once

#include <string>

#include "report/result.h"
#include "stats/proportions.h"

namespace riskbench {

// Adds `row` to the table "tests", with the chi-square test of `counts`. `subject` names the two columns.
void add_association_test(Result& result, Json row, const CrossTable& counts, const std::string& subject);

// Shows that table, with `leading` columns first.
void show_association_tests(Result& result, std::vector<TableColumn> leading);

}  // namespace riskbench
