#pragma once

#include <span>

#include "stats/proportions.h"

namespace riskbench {

// Cohen's (1968) kappa for a square table of two ratings, with the error of Fleiss, Cohen and Everitt (1969).
// A disagreement costs the distance between the two `positions`, to this power; with power 0 all cost the same.
Estimate weighted_kappa(const CrossTable& counts, std::span<const double> positions, int power);

struct Icc {
  double value = kNotEstimable;
  Interval interval;
};

// The two-way intraclass correlations of a single rating, with McGraw and Wong's (1996) intervals.
struct Iccs {
  Icc absolute;     // ICC(A,1), which is Shrout and Fleiss's ICC(2,1)
  Icc consistency;  // ICC(C,1), their ICC(3,1)
};
Iccs intraclass_correlations(std::span<const double> first, std::span<const double> second);

}  // namespace riskbench
