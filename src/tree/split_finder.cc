#include "tree/split_finder.h"

#include <algorithm>
#include <array>
#include <utility>

namespace riskbench {
namespace {

template <typename Measure>
class Search {
 public:
  Search(const Measure& criterion, Sums node, const SplitOptions& options)
      : criterion_(criterion), node_(node), min_leaf_(options.min_leaf), min_level_(options.min_level) {}

  void try_ordered(std::uint32_t feature, std::span<const Sums> bins, Sums missing) {
    // With missing values on the right, the last bin splits those who have a value from those who have none.
    const bool any_missing = missing.count() > 0;
    const int missing_right = scan(bins.first(bins.size() - (any_missing ? 0 : 1)), {});
    const int missing_left = any_missing ? scan(bins.first(bins.size() - 1), missing) : -1;
    const int last = missing_left >= 0 ? missing_left : missing_right;
    if (last < 0) return;
    std::size_t next = last + 1;
    while (next < bins.size() && bins[next].count() == 0) ++next;
    Rule& rule = best_.rule;
    rule.feature = feature;
    rule.by_set = false;
    rule.last_left = next == bins.size() ? next - 1 : (last + next - 1) / 2;  // the middle of any gap
    rule.missing_left = any_missing ? missing_left >= 0 : left_is_larger();
  }

  // The last of `bins` is for missing values if there are more than `level_count`.
  void try_levels(std::uint32_t feature, std::span<const Sums> bins, std::size_t level_count) {
    constexpr std::uint32_t kRare = kJointCodes;
    std::array<std::pair<double, std::uint32_t>, kJointCodes + 1> order;
    std::size_t count = 0;
    const auto enter = [&](Sums sums, std::uint32_t bin) {
      order[count++] = {sums.gradient() / (sums.weight() + 1e-9), bin};
    };
    Sums rare;
    for (std::uint32_t bin = 0; bin < bins.size(); ++bin) {
      if (bins[bin].count() >= min_level_) {
        enter(bins[bin], bin);
      } else {
        rare += bins[bin];
      }
    }
    if (rare.count() > 0) enter(rare, kRare);
    std::sort(order.begin(), order.begin() + count);
    thread_local std::array<Sums, kJointCodes + 1> sorted;
    for (std::size_t i = 0; i < count; ++i) sorted[i] = order[i].second == kRare ? rare : bins[order[i].second];
    const int last = scan(std::span(sorted).first(count - 1), {});
    if (last < 0) return;

    std::bitset<kJointCodes + 1> chosen;
    for (int i = 0; i <= last; ++i) chosen[order[i].second] = true;
    Rule& rule =
        best_.rule = {.feature = static_cast<std::uint16_t>(feature), .by_set = true, .missing_left = left_is_larger()};
    for (std::uint32_t bin = 0; bin < bins.size(); ++bin) {
      const std::int32_t cases = bins[bin].count();
      const bool left = cases == 0 ? left_is_larger() : chosen[cases < min_level_ ? kRare : bin];
      if (bin < level_count) {
        rule.left_bins[bin] = left;
      } else {
        rule.missing_left = left;
      }
    }
  }

  Split result() {
    best_.gain = merit_ > 0 ? std::max(criterion_.gain(merit_, node_), 0.0) : 0;
    return best_;
  }

 private:
  [[nodiscard]] bool left_is_larger() const { return best_.left.count() >= node_.count() - best_.left.count(); }

  // Moves the bins to the left one by one. Returns the last bin of a split that beats the best so far, or -1.
  int scan(std::span<const Sums> bins, Sums left) {
    const Measure criterion = criterion_;
    const Sums node = node_;
    const std::int32_t least = min_leaf_;
    const std::int32_t most = node.count() - min_leaf_;
    double merit = merit_;
    int last = -1;
    const auto consider = [&](Sums side, std::size_t bin) {
      if (side.count() < least || side.count() > most) return;
      const double candidate = criterion.merit(side, node - side);
      if (candidate <= merit) return;
      merit = candidate;
      last = static_cast<int>(bin);
      best_.left = side;
    };
    std::size_t bin = 0;
    for (std::array<Sums, 4> lefts; bin + lefts.size() <= bins.size(); bin += lefts.size()) {
      for (std::size_t i = 0; i < lefts.size(); ++i) lefts[i] = left += bins[bin + i];
      if (lefts[0].count() > most) break;
      if (left.count() < least || !criterion.any_may_beat(lefts, node, merit)) continue;
      for (std::size_t i = 0; i < lefts.size(); ++i) consider(lefts[i], bin + i);
    }
    for (; bin < bins.size() && left.count() <= most; ++bin) consider(left += bins[bin], bin);
    merit_ = merit;
    return last;
  }

  Measure criterion_;
  Sums node_;
  std::int32_t min_leaf_;
  std::int32_t min_level_;
  double merit_ = 0;
  Split best_;
};

}  // namespace

Split find_split(const BinnedData& data, const Histogram& histogram, std::span<const std::uint32_t> features, Sums node,
                 const SplitOptions& options) {
  const auto search_with = [&](const auto& criterion) {
    Search search(criterion, node, options);
    for (const std::uint32_t index : features) {
      const FeatureBins& feature = (*data.binning)[index];
      const std::span bins(&histogram[data.features[index].first_bin], data.features[index].radix);
      if (bins.size() < 2) continue;
      if (feature.is_ordered() || bins.size() == 2) {
        search.try_ordered(index, bins.first(feature.bin_count), feature.has_missing ? bins.back() : Sums());
      } else {
        search.try_levels(index, bins, feature.bin_count);
      }
    }
    return search.result();
  };
  return std::visit(search_with, options.criterion);
}

}  // namespace riskbench
