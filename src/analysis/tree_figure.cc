#include "analysis/tree_figure.h"

#include "report/result.h"
#include "tree/conditions.h"

namespace riskbench {

namespace {

std::string phrase(const Condition& condition) {
  return condition.column + (condition.has_sign ? " " : " is ") + condition.values;
}

}  // namespace

Json tree_nodes(const DecisionTree& model) {
  const std::vector<Condition> conditions = conditions_of(model);
  std::vector<Json> parents(model.tree.size());
  std::vector<std::string> rules(model.tree.size());
  Json nodes = Json::array();
  for (std::uint32_t node = 0; node < model.tree.size(); ++node) {
    const Sums sums = model.nodes[node];
    const auto& [column, values, has_sign] = conditions[node];
    if (node > 0) rules[node] += phrase(conditions[node]);
    if (!model.tree.is_leaf(node)) {
      for (const std::uint32_t child : {model.tree.left(node), model.tree.left(node) + 1}) {
        parents[child] = node;
        if (node > 0) rules[child] = rules[node] + "; ";
      }
    }
    nodes.push_back(with({}, {{"id", node},
                              {"parent", parents[node]},
                              {"leaf", model.tree.is_leaf(node)},
                              {"column", column},
                              {"values", values},
                              {"rule", node == 0 ? "All cases" : rules[node]},
                              {"n", sums.count()},
                              {"events", sums.gradient()},
                              {"rate", sums.gradient() / static_cast<double>(sums.count())}}));
  }
  return nodes;
}

}  // namespace riskbench
