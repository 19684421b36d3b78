#include "analysis/learners.h"

#include <algorithm>
#include <cmath>

#include "ensemble/boosting.h"
#include "ensemble/forest.h"
#include "linear/logistic_learner.h"
#include "tree/decision_tree.h"

namespace riskbench {
namespace {

using shapes::choice;
using shapes::integer;
using shapes::number;

constexpr std::uint32_t kTreesPerPart = 25;

// A level's rate in fewer cases than this is mostly noise.
constexpr std::int32_t kMinLevel = 10;

Field param(std::string name, std::string label, Shape shape, Json fallback, std::string help) {
  return {.name = std::move(name),
          .shape = std::move(shape),
          .fallback = std::move(fallback),
          .label = std::move(label),
          .help = std::move(help)};
}

Field min_leaf(Json fallback, const std::string& more_help = "") {
  return param("min_leaf", "Smallest leaf", integer(1, 1e6), std::move(fallback),
               "The fewest training cases in a leaf." + more_help);
}
Field min_split() {
  return param("min_split", "Smallest node to split", integer(2, 1e6), 2, "A node with fewer cases is not split.");
}
Field split_rule() {
  return param("split_rule", "Split rule", choice({"gini", "entropy"}), "gini",
               "The impurity that a split must reduce.");
}

GrowthOptions growth_from(const Json& params) {
  return {.split = {.criterion =
                        params.value("split_rule", "") == "entropy" ? Criterion(Entropy()) : Criterion(SquaredError()),
                    .min_leaf = params.value("min_leaf", 1),
                    .min_level = kMinLevel},
          .min_split = params.value("min_split", 2),
          .max_depth = params.value("depth", 0U)};
}

Learner logistic() {
  return {.name = "logistic",
          .label = "Logistic regression",
          .method =
              "Numbers are standardised, a category keeps its 100 commonest levels, and a missing value gets a term of "
              "its own.",
          .params = {param("ridge", "Ridge penalty", number(0, 1e6), 0.1,
                           "Shrinks the coefficients. The default only keeps those of rare levels finite; 0 is plain "
                           "maximum likelihood.")},
          .start = [](TrainingSet& set, const Json& params, Random, std::size_t) {
            return start_logistic(set, params["ridge"]);
          }};
}

Learner tree() {
  return {.name = "tree",
          .label = "Decision tree",
          .method =
              "CART (Breiman, Friedman, Olshen and Stone, 1984), pruned by cost and complexity on the Brier score with "
              "ten-fold cross-validation inside the training rows.",
          .params = {param("depth", "Greatest depth", integer(1, 12), 5,
                           "The most conditions between the root and a leaf."),
                     min_leaf(20), min_split(), split_rule(),
                     param("pruning", "Pruning", choice({"best", "one_se", "none"}), "best",
                           "Keep the size that cross-validates best, the smallest within one standard error of it, or "
                           "the whole tree.")},
          .start = [](TrainingSet& set, const Json& params, Random random, std::size_t) {
            Pruning pruning = Pruning::best;
            if (params["pruning"] != "best") pruning = params["pruning"] == "none" ? Pruning::none : Pruning::one_se;
            return start_decision_tree(set, growth_from(params), pruning, random);
          }};
}

Learner forest() {
  return {.name = "forest",
          .label = "Random forest",
          .method = "Breiman's (2001) forest: the mean event rate in the leaves of trees grown on bootstrap samples.",
          .params = {param("trees", "Trees", integer(1, 10'000), 200,
                           "More trees give steadier predictions and take longer."),
                     min_leaf(nullptr, " If blank, a quarter of the square root of their number, and at least 5."),
                     min_split(), split_rule(),
                     param("predictors_per_split", "Predictors tried at each split", integer(1, 5000), nullptr,
                           "If blank, the square root of their number.")},
          .start =
              [](TrainingSet& set, const Json& params, Random random, std::size_t part) {
                GrowthOptions growth = growth_from(params);
                growth.split.min_leaf =
                    params.value("min_leaf", std::max(5, static_cast<int>(std::sqrt(set.rows.size()) / 4)));
                growth.features_per_split =
                    params.value("predictors_per_split", static_cast<std::uint32_t>(std::sqrt(set.predictors.size())));
                const std::uint32_t first = part * kTreesPerPart;
                return start_forest(set, growth, first,
                                    std::min(kTreesPerPart, params["trees"].get<std::uint32_t>() - first), random);
              },
          .part_weights =
              [](const Json& params) {
                const std::uint32_t trees = params["trees"];
                std::vector<double> weights;
                for (std::uint32_t first = 0; first < trees; first += kTreesPerPart) {
                  weights.push_back(std::min(kTreesPerPart, trees - first) / static_cast<double>(trees));
                }
                return weights;
              }};
}

Learner boosting() {
  return {.name = "boosting",
          .label = "Gradient boosting",
          .method =
              "Friedman's (2001) boosting of the log loss, with trees grown leaf by leaf. Early stopping chooses the "
              "number of rounds on a fifth of the training rows, then refits on all of them.",
          .params = {param("rounds", "Rounds", integer(1, 20'000), 1000,
                           "The number of trees, or with early stopping the most allowed."),
                     param("learning_rate", "Learning rate", number(0.001, 1), 0.05,
                           "The share of each tree's correction that is applied."),
                     param("leaves", "Leaves in a tree", integer(2, 4096), 8,
                           "More leaves allow more interactions, and more overfitting."),
                     param("depth", "Greatest depth", integer(1, 64), nullptr,
                           "If blank, only the number of leaves limits a tree."),
                     min_leaf(20),
                     param("l2", "Leaf penalty", number(0, 1e6), 1,
                           "Shrinks the values of leaves that hold little information."),
                     param("early_stopping", "Stop early", shapes::flag(), true,
                           "Stop when further rounds no longer help on training rows set aside.")},
          .start = [](TrainingSet& set, const Json& params, Random random, std::size_t) {
            BoostingOptions options{.growth = growth_from(params),
                                    .rounds = params["rounds"],
                                    .learning_rate = params["learning_rate"],
                                    .l2 = params["l2"],
                                    .early_stopping = params["early_stopping"]};
            options.growth.max_leaves = params["leaves"];
            return start_boosting(set, options, random);
          }};
}

}  // namespace

const std::vector<Learner>& learners() {
  static const std::vector<Learner> all = {logistic(), tree(), forest(), boosting()};
  return all;
}

const Learner& learner_named(const std::string& name) { return *std::ranges::find(learners(), name, &Learner::name); }

Shape model_shape() {
  std::vector<Field> cases;
  for (const Learner& learner : learners()) {
    cases.push_back(
        {learner.name, shapes::object({shapes::optional("id", shapes::text(), learner.name),
                                       shapes::optional("params", shapes::object(learner.params), Json::object())})});
  }
  return shapes::variant("learner", std::move(cases));
}

}  // namespace riskbench
