#include "base/ranks.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <utility>

namespace riskbench {
namespace {

template <typename T>
Ranked<T> rank_by_sorting(std::span<const T> items) {
  struct Placed {
    T item;
    std::uint32_t place;
  };
  std::vector<Placed> sorted(items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) sorted[i] = {items[i], i};
  boost::sort::pdqsort_branchless(sorted.begin(), sorted.end(),
                                  [](const Placed& a, const Placed& b) { return a.item < b.item; });
  Ranked<T> ranked{.ranks = std::vector<std::uint32_t>(items.size())};
  ranked.distinct.reserve(items.size());
  for (const auto& [item, place] : sorted) {
    if (ranked.distinct.empty() || ranked.distinct.back() != item) ranked.distinct.push_back(item);
    ranked.ranks[place] = ranked.distinct.size() - 1;
  }
  ranked.distinct.shrink_to_fit();
  return ranked;
}

}  // namespace

Ranked<double> rank_values(std::span<const double> values) { return rank_by_sorting(values); }

Ranked<std::uint32_t> rank_codes(std::vector<std::uint32_t> codes, std::size_t bound) {
  if (bound / 16 > codes.size()) return rank_by_sorting<std::uint32_t>(codes);
  std::vector<std::uint32_t> rank_of(bound);
  for (const std::uint32_t code : codes) rank_of[code] = 1;
  std::vector<std::uint32_t> distinct;
  for (std::uint32_t code = 0; code < bound; ++code) {
    if (rank_of[code] == 0) continue;
    rank_of[code] = distinct.size();
    distinct.push_back(code);
  }
  if (distinct.size() < bound) {
    for (std::uint32_t& code : codes) code = rank_of[code];
  }
  return {.ranks = std::move(codes), .distinct = std::move(distinct)};
}

}  // namespace riskbench
