#pragma once

#include <span>
#include <vector>

#include "stats/estimate.h"

namespace riskbench {

// Each gives NaN for a statistic that is NaN.
double two_sided_normal_p(double z);
double two_sided_t_p(double t, double df);
double chi_square_p(ChiSquareTest test);

// The t quantile of a 95% interval.
double t_95(double df);

// Holm's (1979) step-down adjustment. A NaN stays NaN and does not count as a test.
std::vector<double> holm_adjusted(std::span<const double> p_values);

}  // namespace riskbench
