#include "data/column.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "base/text.h"
#include "data/calendar.h"
#include "data/date_spelling.h"
#include "data/numbers.h"

namespace riskbench {

std::string Column::label(Code code) const {
  if (type == ColumnType::date) return written_date(values[code]);
  return labels.empty() ? std::format("{:.15g}", values[code]) : labels[code];
}

std::optional<Code> Column::find(std::string_view wanted) const {
  const std::string key = folded(wanted);
  const auto by_label = std::ranges::find(labels, key, folded);
  if (by_label != labels.end()) return by_label - labels.begin();
  const std::optional<double> number = type == ColumnType::date ? unambiguous_date(key) : parse_number(key, '.');
  const std::vector<double>& numbers = values.empty() ? coded_as : values;
  const auto by_value = number ? std::ranges::find(numbers, *number) : numbers.end();
  if (by_value != numbers.end()) return by_value - numbers.begin();
  return std::nullopt;
}

std::string Column::listed_labels() const {
  constexpr std::size_t kShown = 6;
  std::vector<std::string> shown(level_count());
  for (Code code = 0; code < std::min(kShown, shown.size()); ++code) shown[code] = label(code);
  return listed_in_quotes(shown, kShown);
}

CodeMap<std::uint32_t> count_codes(const Column& column) {
  CodeMap<std::uint32_t> counts(column, 0);
  for (const Code code : column.codes) ++counts[code];
  return counts;
}

CodeMap<std::uint32_t> count_codes(const Column& column, std::span<const Row> rows) {
  CodeMap<std::uint32_t> counts(column, 0);
  for (const Row row : rows) ++counts[column.codes[row]];
  return counts;
}

bool has_repeats(const Column& column) {
  return column.level_count() + std::ranges::count(column.codes, kMissing) < column.codes.size();
}

// West's (1979) update, under which a constant's squares are exactly 0.
void Moments::add(double value, double times) {
  const double gap = value - mean;
  count += times;
  mean += gap * (times / count);
  squares += times * gap * (value - mean);
}

Moments moments_of(const Column& column, const CodeMap<std::uint32_t>& counts) {
  Moments moments;
  for (Code code = 0; code < column.values.size(); ++code) {
    if (counts[code] > 0) moments.add(column.values[code], counts[code]);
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
