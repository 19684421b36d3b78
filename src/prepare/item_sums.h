#pragma once

#include <map>
#include <vector>

#include "base/shape.h"
#include "data/table.h"

namespace riskbench {

Field weights_option();

using Weights = std::map<const Column*, double>;

// From the "weights" of these options; any other item weighs 1. Throws an InputError for a weight that has no item.
Weights weights_of(const Json& options, const Columns& items, const Table& table);

struct ItemSums {
  std::vector<double> sums;
  Rows prorated;
};

// A row that lacks no more than `most_missing` items gets the mean of the rest, times the number of items.
ItemSums item_sums(const Columns& items, const Weights& weights, std::size_t most_missing);

}  // namespace riskbench
