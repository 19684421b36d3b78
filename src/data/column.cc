#include "data/column.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "base/text.h"
#include "data/numbers.h"

namespace riskbench {

std::string Column::label(Code code) const {
  return labels.empty() ? std::format("{:.15g}", values[code]) : labels[code];
}

std::optional<Code> Column::find(std::string_view wanted) const {
  const std::string key = folded(wanted);
  const auto by_label = std::ranges::find(labels, key, folded);
  if (by_label != labels.end()) return by_label - labels.begin();
  const std::optional<double> number = parse_number(key, '.');
  const auto by_value = number ? std::ranges::find(values, *number) : values.end();
  if (by_value != values.end()) return by_value - values.begin();
  return std::nullopt;
}

std::string Column::listed_labels() const {
  constexpr std::size_t kShown = 6;
  std::vector<std::string> shown(level_count());
  for (Code code = 0; code < std::min(kShown, shown.size()); ++code) shown[code] = label(code);
  return listed_in_quotes(shown, kShown);
}

CodeMap<std::uint32_t> count_codes(const Column& column, std::span<const Row> rows) {
  CodeMap<std::uint32_t> counts(column, 0);
  for (const Row row : rows) ++counts[column.codes[row]];
  return counts;
}

// West's (1979) update, under which a constant's squares are exactly 0.
Moments moments_of(const Column& column, const CodeMap<std::uint32_t>& counts) {
  Moments moments;
  for (Code code = 0; code < column.values.size(); ++code) {
    if (counts[code] == 0) continue;
    const double gap = column.values[code] - moments.mean;
    moments.count += counts[code];
    moments.mean += gap * (counts[code] / moments.count);
    moments.squares += counts[code] * gap * (column.values[code] - moments.mean);
  }
  return moments;
}

Rows first_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Rows complete_rows(Rows rows, const Columns& columns) {
  for (const Column* column : columns) std::erase_if(rows, [&](Row row) { return column->codes[row] == kMissing; });
  return rows;
}

}  // namespace riskbench
