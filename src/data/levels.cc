#include "data/levels.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"

namespace riskbench {

std::vector<Code> present_codes(const Column& column, const CodeMap<std::uint32_t>& counts) {
  std::vector<Code> present = first_rows(column.level_count());
  std::erase_if(present, [&](Code code) { return counts[code] == 0; });
  return present;
}

std::vector<Code> commonest_codes(std::vector<Code> codes, const CodeMap<std::uint32_t>& counts, std::size_t most) {
  if (codes.size() <= most) return codes;
  std::ranges::stable_sort(codes, std::greater(), [&](Code code) { return counts[code]; });
  codes.resize(most);
  std::ranges::sort(codes);
  return codes;
}

std::vector<LabelMatch> match_labels(const Column& column, std::span<const std::string> labels) {
  std::vector<LabelMatch> matches;
  if (labels.empty()) return matches;
  std::unordered_map<std::string, std::uint32_t> place_of;
  for (std::uint32_t place = 0; place < labels.size(); ++place) place_of.emplace(folded(labels[place]), place);
  for (Code code = 0; code < column.level_count(); ++code) {
    const auto found = place_of.find(folded(column.label(code)));
    if (found != place_of.end()) matches.push_back({.code = code, .place = found->second});
  }
  return matches;
}

}  // namespace riskbench
