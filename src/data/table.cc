#include "data/table.h"

#include <algorithm>

#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {

std::size_t FileRows::number_of(Row row) const {
  return row + 1 + (std::ranges::upper_bound(skipped_before_, row) - skipped_before_.begin());
}

std::string FileRows::listed(std::span<const Row> rows) const {
  constexpr std::size_t kShown = 5;
  std::vector<std::string> numbers(rows.size());
  for (std::size_t i = 0; i < std::min(kShown, rows.size()); ++i) numbers[i] = std::to_string(number_of(rows[i]));
  return (rows.size() == 1 ? "row " : "rows ") + riskbench::listed(numbers, kShown);
}

const Column& Table::column(const std::string& name) const {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), [](const auto& each) { return each->name; });
  const Column& found = *columns[find_column(name, names)];
  if (!found.problem.empty()) throw InputError("{}", found.problem);
  return found;
}

std::size_t find_column(const std::string& name, std::span<const std::string> names) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, folded(name), folded);
  if (found != names.end()) return found - names.begin();
  const std::string hint = suggestion(name, names);
  throw InputError("The file has no column {}.{}", in_quotes(name),
                   hint.empty() ? " Choose one of " + listed_in_quotes(names) + "." : hint);
}

}  // namespace riskbench
