#pragma once

#include <vector>

#include "base/json.h"
#include "data/column.h"

namespace riskbench {

struct Norms {
  const Column* column;       // the score, or its levels
  std::vector<double> rates;  // for each of its values
};

// Matches the keys of `norms` to the score's values and ranges or, failing that, to the levels, which may be null.
// Throws an InputError for a key that cannot be read, and for a value that has no rate or has two.
Norms matched_norms(const Json& norms, const Column& score, const Column* levels);

}  // namespace riskbench
