#pragma once

#include <span>
#include <vector>

#include "data/column.h"

namespace riskbench {

// The rows that have each key, in their order.
class RowsByKey {
 public:
  RowsByKey(const std::vector<Code>& keys, std::size_t key_count, std::span<const Row> rows);

  // None for kMissing.
  [[nodiscard]] std::span<const Row> of(Code key) const {
    return key == kMissing ? std::span<const Row>()
                           : std::span(rows_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
  }

  [[nodiscard]] const Rows& all() const { return rows_; }

 private:
  std::vector<std::uint32_t> starts_;
  Rows rows_;
};

}  // namespace riskbench
