#include "prepare/item_sums.h"

#include <algorithm>
#include <cmath>

#include "base/input_error.h"
#include "base/text.h"
#include "data/make_column.h"
#include "data/numbers.h"

namespace riskbench {

Field weights_option() {
  return shapes::shown(shapes::optional("weights", shapes::map(shapes::number(-1e50, 1e50))), "Item weights",
                       "Paste an item and its weight on each line. Others weigh 1.");
}

Weights weights_of(const Json& options, const Columns& items, const Table& table) {
  Weights weights;
  for (const Column* item : items) weights[item] = 1;
  const Json stated = options.value("weights", Json::object());
  for (const auto& [name, weight] : stated.items()) {
    if (!weights.contains(&table.column(name)))
      throw InputError("{} has a weight, but is not among the items.", in_quotes(name));
    weights[&table.column(name)] = weight;
  }
  return weights;
}

ItemSums item_sums(const Columns& items, const Weights& weights, std::size_t most_missing) {
  std::vector<double> sums(items[0]->codes.size());
  std::vector<std::uint32_t> present(sums.size());
  double scale = 0;
  for (const Column* item : items) {
    std::vector<double> numbers = level_numbers(*item);
    for (double& number : numbers) scale = std::max(scale, std::abs(number *= weights.at(item)));
    for (std::size_t row = 0; row < sums.size(); ++row) {
      if (item->codes[row] == kMissing) continue;
      sums[row] += numbers[item->codes[row]];
      ++present[row];
    }
  }
  Rows prorated;
  for (Row row = 0; row < sums.size(); ++row) {
    if (present[row] == 0 || items.size() - present[row] > most_missing) {
      sums[row] = NAN;
    } else if (present[row] < items.size()) {
      sums[row] = sums[row] * static_cast<double>(items.size()) / present[row];
      prorated.push_back(row);
    }
    sums[row] = tidied(sums[row], std::max(scale, std::abs(sums[row])));
  }
  return {std::move(sums), std::move(prorated)};
}

}  // namespace riskbench
