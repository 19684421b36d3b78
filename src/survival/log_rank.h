#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stats/estimate.h"
#include "survival/follow_up.h"

namespace riskbench {

struct LogRank {
  ChiSquareTest test;
  std::vector<double> expected;  // events in each group, were their hazards equal
};

// The Mantel-Haenszel log-rank test. A group with nobody at risk at any event adds no degree of freedom.
LogRank log_rank(const FollowUp& follow_up, std::span<const std::uint32_t> groups, std::size_t group_count);

}  // namespace riskbench
