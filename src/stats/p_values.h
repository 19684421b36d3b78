#pragma once

#include <span>
#include <vector>

#include "stats/estimate.h"

namespace riskbench {

// Each gives NaN for a statistic that is NaN.
double two_sided_normal_p(double z);
double two_sided_t_p(double t, double df);
double chi_square_p(ChiSquareTest test);

double f_p(double f, double df_above, double df_below);

// The t quantile of a 95% interval, and the F quantile that ends one.
double t_95(double df);
double f_975(double df_above, double df_below);

// The chi-square that has this p.
double chi_square_limit(double p, int df);

// The Cohen's d of two normal distributions of equal spread that have this AUC. Not estimable at 0 and 1.
double d_of_auc(double auc);

// Holm's (1979) step-down adjustment. A NaN stays NaN and does not count as a test.
std::vector<double> holm_adjusted(std::span<const double> p_values);

}  // namespace riskbench
