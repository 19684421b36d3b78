#include "ensemble/forest.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace riskbench {
namespace {

struct Forest : Model {
  std::shared_ptr<const Binning> binning;
  std::vector<Tree> trees;

  [[nodiscard]] std::vector<double> predict(const Table& table, std::span<const Row> rows) const override {
    std::vector<double> rates(rows.size());
    add_leaf_values(trees, BinRows(*binning, table, rows), rates);
    for (double& rate : rates) rate /= static_cast<double>(trees.size());
    return rates;
  }
};

class ForestTraining : public Training {
 public:
  ForestTraining(TrainingSet& set, const GrowthOptions& growth, std::uint32_t first_tree, std::uint32_t tree_count,
                 Random random)
      : events_(set.events),
        grower_(binned(set)),
        growth_(growth),
        first_tree_(first_tree),
        tree_count_(tree_count),
        random_(random),
        targets_(events_.size()),
        drawn_(events_.size()) {
    forest_->binning = set.binned->binning;
  }

  double step() override {
    Random random = random_.stream(Purpose::tree, first_tree_ + forest_->trees.size());
    const std::span<const Row> cases = bootstrap(random);
    Growth growth = grower_.grow(cases, targets_, growth_, random);
    for (std::uint32_t node = 0; node < growth.tree.size(); ++node) {
      const Sums sums = growth.nodes[node].sums;
      growth.tree.set_value(node, static_cast<float>(sums.gradient()) / static_cast<float>(sums.weight()));
    }
    forest_->trees.push_back(std::move(growth.tree));
    return static_cast<double>(forest_->trees.size()) / tree_count_;
  }

  std::unique_ptr<Model> take_model() override { return std::move(forest_); }

 private:
  // Weighs each case by the times that it is drawn, and returns those drawn at all.
  std::span<const Row> bootstrap(Random& random) {
    const auto size = static_cast<std::uint32_t>(targets_.size());
    std::ranges::fill(targets_, Target());
    for (std::uint32_t draw = 0; draw < size; ++draw) ++targets_[random.below(size)].weight;
    std::size_t count = 0;
    for (Row each = 0; each < size; ++each) {
      Target& target = targets_[each];
      target.gradient = target.weight * events_[each];
      drawn_[count] = each;
      count += target.weight > 0 ? 1 : 0;
    }
    return std::span(drawn_).first(count);
  }

  const Events& events_;
  Grower grower_;
  GrowthOptions growth_;
  std::uint32_t first_tree_;
  std::uint32_t tree_count_;
  Random random_;
  std::vector<Target> targets_;
  Rows drawn_;
  std::unique_ptr<Forest> forest_ = std::make_unique<Forest>();
};

}  // namespace

std::unique_ptr<Training> start_forest(TrainingSet& set, const GrowthOptions& growth, std::uint32_t first_tree,
                                       std::uint32_t tree_count, Random random) {
  return std::make_unique<ForestTraining>(set, growth, first_tree, tree_count, random);
}

}  // namespace riskbench
