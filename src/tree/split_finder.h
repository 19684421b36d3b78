#pragma once

#include <cstdint>
#include <span>

#include "tree/criteria.h"
#include "tree/histogram.h"
#include "tree/tree.h"

namespace riskbench {

struct Split {
  double gain = 0;  // 0: none was found
  Rule rule;
  Sums left;
};

struct SplitOptions {
  Criterion criterion;
  std::int32_t min_leaf = 1;
  std::int32_t min_level = 1;  // a category's levels with fewer cases in the node move together, as one level
};

// The best split on any of these features. Of equal ones, the first feature and the lowest threshold win.
// Missing values go to the better side. What the node has not seen, be it missing or a level, goes to the
// side with more cases. A category is split along its levels in order of their mean gradient (Fisher, 1958).
Split find_split(const BinnedData& data, const Histogram& histogram, std::span<const std::uint32_t> features, Sums node,
                 const SplitOptions& options);

}  // namespace riskbench
