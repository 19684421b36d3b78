#pragma once

#include <vector>

#include "data/column.h"

namespace riskbench {

// The rows of two tables numbered so that rows with the same key have the same number; kMissing where any part of
// the key is blank.
struct SharedKeys {
  std::vector<Code> left;
  std::vector<Code> right;
  std::size_t count = 0;
};

// Labels match without regard to case or spacing, and dates by their day. Where one file holds a key as a number,
// as a spreadsheet leaves 00123, the other's is matched by its value.
SharedKeys shared_keys(const Columns& left, const Columns& right);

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
