#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/column.h"
#include "stats/estimate.h"

namespace riskbench {

// The numbers in some rows of a column, as distinct values with their counts.
class Sample {
 public:
  // `numbers` is what each of the column's levels counts as.
  Sample(const Column& column, std::span<const double> numbers, std::span<const Row> rows);

  [[nodiscard]] double count() const { return moments_.count; }
  [[nodiscard]] double mean() const { return count() > 0 ? moments_.mean : kNotEstimable; }
  [[nodiscard]] double variance() const { return count() > 1 ? moments_.squares / (count() - 1) : kNotEstimable; }

  // R's default, type 7.
  [[nodiscard]] double quantile(double share) const;

  // How many are below `limit`.
  [[nodiscard]] double count_below(double limit) const;

  // About thirty bars whose width is 1, 2 or 5 times a power of ten. Each holds its lower edge and not its upper.
  [[nodiscard]] std::vector<double> bar_edges(bool whole) const;
  [[nodiscard]] std::vector<double> bar_counts(std::span<const double> edges) const;

  std::vector<double> values;  // ascending

 private:
  std::vector<double> below_ = {0};  // how many are below each value, and then how many in all
  Moments moments_;
};

// Hedges's (1981) g for a against b, with the exact small-sample factor and the usual large-sample error.
Estimate hedges_g(const Sample& a, const Sample& b);

// The two-sided p of Welch's t test.
double welch_p(const Sample& a, const Sample& b, double design_effect = 1);

}  // namespace riskbench
