#include "tree/decision_tree.h"

#include <algorithm>
#include <utility>

#include "learn/folds.h"
#include "tree/pruning.h"

namespace riskbench {
namespace {

constexpr std::size_t kFolds = 10;

struct PricedTree {
  Tree tree;
  std::vector<Sums> nodes;
  std::vector<double> prices;
};

class DecisionTreeTraining : public Training {
 public:
  DecisionTreeTraining(TrainingSet& set, const GrowthOptions& growth, Pruning pruning, Random random)
      : set_(set), grower_(binned(set)), growth_(growth), pruning_(pruning) {
    for (const std::uint8_t event : set.events) targets_.push_back({.gradient = event, .weight = 1});
    folds_ =
        stratified_folds(set.events, set.people, std::vector<double>(kFolds, 1), random.stream(Purpose::inner_folds));
  }

  double step() override {
    if (candidates_.empty()) {
      whole_ = grow(first_rows(targets_.size()));
      candidates_ = candidate_prices(whole_.prices);
      errors_.resize(candidates_.size());
      if (pruning_ == Pruning::none || whole_.tree.size() == 1) return 1;
    } else {
      validate(folds_done_++);
    }
    return static_cast<double>(folds_done_ + 1) / (kFolds + 1);
  }

  std::unique_ptr<Model> take_model() override {
    const double price = chosen_price();
    auto model = std::make_unique<DecisionTree>();
    model->binning = set_.binned->binning;
    std::vector<std::uint32_t> sources = {0};  // for each node kept, its place in the whole tree
    for (std::uint32_t node = 0; node < sources.size(); ++node) {
      const std::uint32_t source = sources[node];
      model->nodes.push_back(whole_.nodes[source]);
      model->tree.set_value(node, whole_.tree.value(source));
      if (whole_.prices[source] <= price) continue;
      model->tree.split(node, whole_.tree.rule(source));
      sources.insert(sources.end(), {whole_.tree.left(source), whole_.tree.left(source) + 1});
    }
    note_bins_seen(*model);
    return model;
  }

 private:
  PricedTree grow(const Rows& cases) {
    Growth growth = grower_.grow(cases, targets_, growth_);
    PricedTree grown{.tree = std::move(growth.tree)};
    for (const Growth::Node& node : growth.nodes) {
      grown.tree.set_value(grown.nodes.size(),
                           static_cast<float>(node.sums.gradient() / static_cast<double>(node.sums.count())));
      grown.nodes.push_back(node.sums);
    }
    grown.prices = pruning_prices(grown.tree, grown.nodes);
    return grown;
  }

  void validate(std::size_t fold) {
    const Rows held_out = cases_in(folds_, fold);
    if (held_out.empty() || held_out.size() == targets_.size()) return;
    const PricedTree grown = grow(cases_outside(folds_, fold));
    const Tree& tree = grown.tree;
    std::vector<std::uint32_t> leaves(held_out.size());
    tree.find_leaves(BinRows(*set_.binned->binning, set_.predictors, picked(set_.rows, held_out)), 0, leaves);
    std::vector<Sums> sums(tree.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) sums[leaves[i]] += Sums::of(targets_[held_out[i]]);
    for (std::uint32_t node = tree.size(); node-- > 0;) {
      if (!tree.is_leaf(node)) sums[node] = sums[tree.left(node)] + sums[tree.left(node) + 1];
    }
    add_pruned_errors(tree, grown.prices, sums, candidates_, errors_);
  }

  // Of equally good sizes, the smallest.
  [[nodiscard]] double chosen_price() const {
    if (pruning_ == Pruning::none) return 0;
    const Errors least = std::ranges::min(errors_, {}, &Errors::sum);
    const double allowed = least.sum + (pruning_ == Pruning::one_se ? least.standard_error() : 0);
    std::size_t chosen = errors_.size() - 1;
    while (errors_[chosen].sum > allowed) --chosen;
    return candidates_[chosen];
  }

  void note_bins_seen(DecisionTree& model) const {
    const Tree& tree = model.tree;
    const BinRows rows(*model.binning, set_.predictors, set_.rows);
    std::vector<Rule> rules(tree.size());
    for (std::uint32_t node = 0; node < tree.size(); ++node) rules[node] = tree.rule(node);
    model.bins_seen.resize(tree.size());
    for (std::size_t i = 0; i < rows.count; ++i) {
      for (std::uint32_t node = 0; !tree.is_leaf(node);) {
        const Bin bin = rows.row(i)[rules[node].feature];
        node = tree.left(node) + (rules[node].goes_left(bin) ? 0 : 1);
        model.bins_seen[node][bin] = true;
      }
    }
  }

  const TrainingSet& set_;
  Grower grower_;
  GrowthOptions growth_;
  Pruning pruning_;
  std::vector<Target> targets_;
  Folds folds_;
  std::size_t folds_done_ = 0;
  PricedTree whole_;
  std::vector<double> candidates_;
  std::vector<Errors> errors_;
};

}  // namespace

std::vector<double> DecisionTree::predict(const Table& table, std::span<const Row> rows) const {
  std::vector<double> rates(rows.size());
  add_leaf_values({&tree, 1}, BinRows(*binning, table, rows), rates);
  return rates;
}

std::unique_ptr<Training> start_decision_tree(TrainingSet& set, const GrowthOptions& growth, Pruning pruning,
                                              Random random) {
  return std::make_unique<DecisionTreeTraining>(set, growth, pruning, random);
}

}  // namespace riskbench
