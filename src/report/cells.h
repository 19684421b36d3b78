#pragma once

#include <string>
#include <vector>

#include "report/result.h"
#include "stats/rates.h"

namespace riskbench {

// Groups of cells that many tables share, each with the columns that show it.

using TableColumns = std::vector<TableColumn>;
TableColumns joined(std::initializer_list<TableColumns> parts);

// n, events, rate, ci_low and ci_high.
Json with_rate(Json row, const Rate& rate);
TableColumns rate_columns();

// `key`, and its interval as `key`_low and `key`_high.
Json with_limits(Json row, const std::string& key, double value, Interval interval);
Json with_limits(Json row, const std::string& key, const Rate& rate);
TableColumns limit_columns(const std::string& key, const std::string& label, Format format);

// chi2, df and p; the p is that of the chi-square over its design effect.
Json with_test(Json row, ChiSquareTest test, double design_effect);
TableColumns test_columns(bool are_clustered);

// "31.4%"
std::string percent(double share);

}  // namespace riskbench
