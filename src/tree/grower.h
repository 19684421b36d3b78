#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"
#include "tree/split_finder.h"

namespace riskbench {

struct GrowthOptions {
  SplitOptions split;
  std::int32_t min_split = 2;
  std::uint32_t max_depth = 0;           // 0: no limit
  std::uint32_t max_leaves = 0;          // 0: no limit; with one, the leaf that gains most is split first
  std::uint32_t features_per_split = 0;  // 0: all
};

// A grown tree, whose values the learner has yet to set.
struct Growth {
  struct Node {
    Sums sums;
    std::span<const Row> cases;  // valid until the next tree is grown
  };

  Tree tree;
  std::vector<Node> nodes;
};

// Grows trees on one set of binned cases, reusing its buffers.
class Grower {
 public:
  explicit Grower(const BinnedData& data);

  // `targets` has an entry for every case of the data. `random` draws the features for each split.
  Growth grow(std::span<const Row> cases, std::span<const Target> targets, const GrowthOptions& options,
              Random random = Random(0));

 private:
  struct Leaf {
    std::uint32_t node = 0;
    std::uint32_t depth = 0;
    std::span<Row> cases;
    Sums sums;
    Split split;
    Histogram histogram;  // empty unless kept, for a child's to be found by subtraction
  };

  [[nodiscard]] bool can_split(const Leaf& leaf) const;
  [[nodiscard]] bool samples_features() const;
  void build_histogram(Leaf& leaf);
  void recycle(Histogram& histogram);
  Split search_sampled_features(const Leaf& leaf);
  void consider(Leaf leaf);
  void divide(Leaf parent, Growth& growth, bool is_last);
  void partition(std::span<Row> cases, const Rule& rule);

  const BinnedData& data_;
  HistogramBuilder builder_;
  Rows cases_;
  Rows right_cases_;
  std::vector<std::uint32_t> features_;
  std::vector<Leaf> open_;
  std::vector<Histogram> spare_histograms_;
  Histogram sampled_histogram_;
  std::span<const Target> targets_;
  GrowthOptions options_;
  Random random_{0};
};

}  // namespace riskbench
