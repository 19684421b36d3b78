#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "stats/estimate.h"

namespace riskbench {

struct Proportion {
  double events = 0;
  double count = 0;

  [[nodiscard]] double rate() const { return events / count; }

  // The number in the smaller of the two classes.
  [[nodiscard]] double rarer() const { return std::min(events, count - events); }
};

struct Interval {
  double low = kNotEstimable;
  double high = kNotEstimable;
};

// Wilson's (1927) 95% score interval, without continuity correction.
Interval wilson_interval(Proportion proportion);

// Cohen's h for a against b: the difference of 2 asin √p, whose variance is 1 / n.
Estimate cohens_h(Proportion a, Proportion b);

// Counts in rows and columns. Rows and columns with no count take no part in a test.
class CrossTable {
 public:
  CrossTable(std::size_t rows, std::size_t columns)
      : row_totals(rows), column_totals(columns), counts_(rows * columns) {}

  // A row for each, of its events and its other cases.
  explicit CrossTable(const std::vector<Proportion>& proportions);

  void add(std::size_t row, std::size_t column, double count = 1);

  [[nodiscard]] double count(std::size_t row, std::size_t column) const {
    return counts_[(row * column_totals.size()) + column];
  }
  [[nodiscard]] double expected(std::size_t row, std::size_t column) const {
    return row_totals[row] * column_totals[column] / total;
  }

  // Haberman's (1973), which is standard normal under independence.
  [[nodiscard]] double adjusted_residual(std::size_t row, std::size_t column) const;

  // Pearson's, without continuity correction.
  [[nodiscard]] ChiSquareTest chi_square() const;
  [[nodiscard]] double cramers_v() const;

  // Two-sided, as R defines it: the chance of a table no likelier than this one. Only for two rows by two columns.
  [[nodiscard]] double fisher_p() const;

  // Cochran's rule: no expected count under 1, and at most a fifth under 5.
  [[nodiscard]] bool is_large_enough() const;

  std::vector<double> row_totals;
  std::vector<double> column_totals;
  double total = 0;

 private:
  std::vector<double> counts_;
};

}  // namespace riskbench
