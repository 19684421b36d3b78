#pragma once

#include "base/json.h"
#include "tree/decision_tree.h"

namespace riskbench {

// The tree's nodes, each with its parent, the condition that leads to it, and its training cases and events.
Json tree_nodes(const DecisionTree& model);

}  // namespace riskbench
