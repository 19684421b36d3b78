#pragma once

#include <cstdint>
#include <memory>

#include "base/random.h"
#include "learn/model.h"
#include "learn/training_set.h"
#include "tree/grower.h"

namespace riskbench {

struct BoostingOptions {
  GrowthOptions growth;
  std::uint32_t rounds = 1;
  double learning_rate = 1;
  double l2 = 0;

  // Chooses the number of rounds, at most `rounds`, on a fifth of the training set, then refits on all of it.
  bool early_stopping = false;
};

// Gradient boosting of the log loss (Friedman, 2001), with Newton steps for leaf values.
std::unique_ptr<Training> start_boosting(TrainingSet& set, const BoostingOptions& options, Random random);

}  // namespace riskbench
