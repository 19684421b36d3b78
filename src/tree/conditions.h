#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tree/decision_tree.h"

namespace riskbench {

// What a case must meet to pass from a node's parent to it, in the data's own labels.
struct Condition {
  std::string column;
  std::string values;  // "≤ 25", "Drug, Property", "> 3 or missing"
  bool has_sign = false;
};

// One for each node. The root's is empty.
std::vector<Condition> conditions_of(const DecisionTree& model);

}  // namespace riskbench
