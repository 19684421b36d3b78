#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tree/binned_data.h"
#include "tree/sums.h"

namespace riskbench {

// Each feature's sums by digit, from its `first_bin` on.
using Histogram = std::vector<Sums>;

class HistogramBuilder {
 public:
  explicit HistogramBuilder(const BinnedData& data);

  // Every feature: through joint codes where the cases are many enough to repay folding them down.
  void build_all(std::span<const Row> cases, std::span<const Target> targets, Histogram& histogram) const;

  // These features alone, each directly. The rest of the histogram is left as it is.
  void build_some(std::span<const Row> cases, std::span<const Target> targets, std::span<const std::uint32_t> features,
                  Histogram& histogram) const;

 private:
  void fold(const BinnedData::Group& group, Sums* codes, Histogram& histogram) const;

  const BinnedData& data_;
  std::vector<std::uint32_t> all_features_;

  std::size_t folding_cost_ = 0;  // in updates
};

}  // namespace riskbench
