#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "data/column.h"
#include "stats/roc.h"

namespace riskbench {

class BinnedData;

// All that a learner may see. A "case" is a place in `rows`.
struct TrainingSet {
  Columns predictors;
  Rows rows;
  Events events;                      // for each case
  std::vector<std::uint32_t> people;  // for each case; empty when every case is a different person

  // Made by the first tree learner that needs it, and reused by the other parts of its model.
  std::shared_ptr<const BinnedData> binned;
};

}  // namespace riskbench
