#pragma once

#include <vector>

#include "data/rows_by_key.h"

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

}  // namespace riskbench
