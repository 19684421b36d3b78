#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "data/column.h"

namespace riskbench {

// The codes whose count is not zero, ascending.
std::vector<Code> present_codes(const Column& column, const CodeMap<std::uint32_t>& counts);

// At most `most` of these ascending codes, still ascending: the commonest, and of equally common ones the first.
std::vector<Code> commonest_codes(std::vector<Code> codes, const CodeMap<std::uint32_t>& counts, std::size_t most);

struct LabelMatch {
  Code code;
  std::uint32_t place;  // among the labels
};

// The column's levels that a model knows by one of `labels`, ignoring case and spacing.
std::vector<LabelMatch> match_labels(const Column& column, std::span<const std::string> labels);

}  // namespace riskbench
