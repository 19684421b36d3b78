#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/ranks.h"

namespace riskbench {

// Ranks trimmed labels in the alphabetical order of their folded forms. Each distinct one is given by a place.
Ranked<std::uint32_t> rank_labels(std::span<const std::string_view> labels);

}  // namespace riskbench
