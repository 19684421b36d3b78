#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/random.h"
#include "learn/model.h"
#include "learn/training_set.h"
#include "tree/grower.h"

namespace riskbench {

enum class Pruning : std::uint8_t {
  best,    // the size with the least cross-validated error
  one_se,  // the smallest within one standard error of that
  none,
};

struct DecisionTree : Model {
  std::shared_ptr<const Binning> binning;
  Tree tree;
  std::vector<Sums> nodes;        // training events and cases
  std::vector<BinSet> bins_seen;  // for each node but the root: the bins of its parent's feature among its cases

  [[nodiscard]] std::vector<double> predict(const Table& table, std::span<const Row> rows) const override;
};

// CART, with its size chosen by ten-fold cross-validation inside the training set.
std::unique_ptr<Training> start_decision_tree(TrainingSet& set, const GrowthOptions& growth, Pruning pruning,
                                              Random random);

}  // namespace riskbench
