#pragma once

#include <span>
#include <vector>

#include "stats/people.h"
#include "stats/roc.h"

namespace riskbench {

// A proportion of rows that may repeat people. Its intervals use as many independent rows as would tell as much.
struct Rate {
  Proportion counts;
  double inflation = 1;  // of its variance

  [[nodiscard]] double value() const { return counts.rate(); }
  [[nodiscard]] Proportion effective() const { return {counts.events / inflation, counts.count / inflation}; }
  [[nodiscard]] Interval interval() const { return wilson_interval(effective()); }
};

// `marks` has a 1 or a 0 for each of `rows`.
Rate rate_of(const People& people, std::span<const Row> rows, const Events& marks);

// For a - b, from their Wilson intervals: Newcombe's (1998) method 10.
Interval difference_interval(const Rate& a, const Rate& b);

// For a / b, on the log scale (Katz and others, 1978). Not estimable if either is 0, or both are 1.
Interval ratio_interval(const Rate& a, const Rate& b);

// Cochran and Armitage's test of a rate that rises or falls in a line with `positions`; its z is positive if it rises.
double trend_z(const People& people, std::span<const Row> rows, std::span<const double> positions,
               const Events& events);

struct FlagRates {
  Confusion counts;
  Rate sensitivity;
  Rate specificity;
  Rate ppv;
  Rate npv;
};

// For flagging at each of these ascending ranks of the curve. `people` numbers its cases' people, or is empty.
std::vector<FlagRates> flag_rates(const Roc& roc, std::span<const std::uint32_t> people,
                                  std::span<const std::size_t> ranks);

}  // namespace riskbench
