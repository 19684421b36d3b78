#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "data/column.h"

namespace riskbench {

// One value of one column.
struct Item {
  const Column* column;
  Code level;
};

struct AssociationRule {
  std::vector<std::uint32_t> conditions;  // places among the items
  std::uint32_t consequence;              // a place among the consequences
  std::uint32_t covered;                  // rows that meet the conditions
  std::uint32_t hits;                     // and have the consequence too
  double lift;
};

struct RuleLimits {
  double least_hits;
  double least_confidence;
  std::size_t most_conditions;
};

// Finds every rule by depth-first search over rows held as bits (Zaki's Eclat, 2000). A rule is kept only if its lift
// is over 1 and it is more confident than each rule with one condition fewer.
class RuleSearch {
 public:
  // Items of one column must be neighbours.
  RuleSearch(std::vector<Item> all_items, std::vector<Item> all_consequences, const Rows& rows, RuleLimits limits);

  // Searches a little, and returns the share done, which is 1 only at the end.
  double step();

  const std::vector<Item> items;
  const std::vector<Item> consequences;
  std::vector<AssociationRule> rules;

 private:
  using Bits = std::vector<std::uint64_t>;

  void visit(std::uint32_t item);
  [[nodiscard]] bool improves(std::uint32_t consequence, double confidence) const;

  double row_count_;
  RuleLimits limits_;
  std::vector<Bits> item_rows_;
  std::vector<Bits> consequence_rows_;
  std::vector<double> base_rates_;
  std::vector<std::uint32_t> path_;  // the conditions in hand
  std::vector<Bits> path_rows_;      // the rows that meet none of them, the first, the first two, and so on
  std::uint32_t next_ = 0;
};

}  // namespace riskbench
