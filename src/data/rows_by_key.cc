#include "data/rows_by_key.h"

#include <numeric>

namespace riskbench {

RowsByKey::RowsByKey(const std::vector<Code>& keys, std::size_t key_count, std::span<const Row> rows)
    : starts_(key_count + 2) {
  for (const Row row : rows) {
    if (keys[row] != kMissing) ++starts_[keys[row] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  rows_.resize(starts_.back());
  for (const Row row : rows) {
    if (keys[row] != kMissing) rows_[starts_[keys[row] + 1]++] = row;
  }
}

}  // namespace riskbench
