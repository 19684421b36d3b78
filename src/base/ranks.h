#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace riskbench {

// Items replaced by their place among the distinct items. Equal items share a rank.
template <typename T>
struct Ranked {
  std::vector<std::uint32_t> ranks;
  std::vector<T> distinct;  // ascending
};

Ranked<double> rank_values(std::span<const double> values);

// The same for whole numbers below `bound`, in linear time unless the bound is far above their count.
Ranked<std::uint32_t> rank_codes(std::vector<std::uint32_t> codes, std::size_t bound);

}  // namespace riskbench
