#pragma once

#include <cstddef>
#include <vector>

#include "data/column.h"
#include "stats/people.h"

namespace riskbench {

struct Correlation {
  std::size_t count = 0;
  double rho = kNotEstimable;
  double design_effect = 1;

  // From t = ρ √((n − 2) / (1 − ρ²)), as in SPSS.
  [[nodiscard]] double p() const;
};

// Spearman's ρ on the rows that have both columns, which are ranked among those rows alone. Ties share their mean rank.
Correlation spearman(const Column& a, const Column& b, const People& people = {});

}  // namespace riskbench
