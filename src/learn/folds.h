#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"
#include "data/column.h"
#include "stats/roc.h"

namespace riskbench {

using Folds = std::vector<std::uint8_t>;  // for each case

// Deals cases into folds of the given relative sizes, each with the same event rate as nearly as can be.
// Cases of one person stay together. `people` may be empty.
Folds stratified_folds(const Events& events, std::span<const std::uint32_t> people, std::span<const double> sizes,
                       Random random);

Rows cases_in(const Folds& folds, std::size_t fold);
Rows cases_outside(const Folds& folds, std::size_t fold);

}  // namespace riskbench
