#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace riskbench {

using Row = std::uint32_t;
using Rows = std::vector<Row>;
using Code = std::uint32_t;
inline constexpr Code kMissing = UINT32_MAX;

// `text` is for ids and free text: too many values to serve as a group or a predictor.
enum class ColumnType : std::uint8_t { number, ordered, category, text, date };
inline constexpr std::array<std::string_view, 5> kColumnTypeNames = {"number", "ordered", "category", "text", "date"};

// What was found when a column was read, for the user to check.
struct ColumnReading {
  std::string description;           // an SPSS or Stata variable label, or what a step made
  std::string problem;               // why the column cannot be used until the user decides something
  std::string question;              // the option that would settle the problem
  std::string example;               // and a value that raises it
  std::string note;                  // something inferred
  std::string date_order;            // of dates written in numbers alone
  std::vector<std::string> strays;   // the first few words found among numbers or dates
  std::vector<std::string> markers;  // the spellings of missing, such as NA, that were found
  bool is_percent = false;
  std::vector<std::string> scale;  // an ordered column's levels, lowest first, those that no row has included
};

// Every column is its distinct values in order, and a code for each row that points among them.
// A code is therefore also a rank, so ranking, binning and grouping need no further sort.
struct Column {
  std::string name;
  ColumnType type = ColumnType::number;
  std::vector<Code> codes;
  std::vector<double> values;       // of a number or date column
  std::vector<std::string> labels;  // as the file spells them; empty for dates, and for very many numbers
  std::vector<double> coded_as;     // the number behind each label, in an SPSS or Stata file
  ColumnReading reading;

  [[nodiscard]] bool is_number() const { return type == ColumnType::number; }
  [[nodiscard]] std::size_t level_count() const { return labels.empty() ? values.size() : labels.size(); }
  [[nodiscard]] std::string_view type_name() const { return kColumnTypeNames.at(static_cast<std::size_t>(type)); }
  [[nodiscard]] std::string label(Code code) const;

  // Ignores case and spacing. "1" also finds "1.0", and a label whose code is 1.
  [[nodiscard]] std::optional<Code> find(std::string_view wanted) const;

  // The first few labels, for a message.
  [[nodiscard]] std::string listed_labels() const;
};

using Columns = std::vector<const Column*>;

// A value for each of a column's codes, kMissing included, looked up without a branch.
template <typename T>
class CodeMap {
 public:
  CodeMap(const Column& column, T fill) : slots_(column.level_count() + 1, fill) {}
  T& operator[](Code code) { return slots_[static_cast<Code>(code + 1)]; }
  const T& operator[](Code code) const { return slots_[static_cast<Code>(code + 1)]; }

 private:
  std::vector<T> slots_;
};

CodeMap<std::uint32_t> count_codes(const Column& column);
CodeMap<std::uint32_t> count_codes(const Column& column, std::span<const Row> rows);

// Whether any value is in more than one row. Every level of a column is in some row.
bool has_repeats(const Column& column);

struct Moments {
  double count = 0;
  double mean = 0;
  double squares = 0;  // about the mean

  void add(double value, double times);
};

// Of a number column's values, each counted as often as `counts` says.
Moments moments_of(const Column& column, const CodeMap<std::uint32_t>& counts);

Rows first_rows(std::size_t count);

// Those of `rows` that have a value in every one of `columns`.
Rows complete_rows(Rows rows, const Columns& columns);

// Those of `rows` for which `holds` is true.
template <typename Test>
Rows rows_with(std::span<const Row> rows, Test holds) {
  Rows kept(rows.size());
  std::size_t count = 0;
  for (const Row row : rows) {
    kept[count] = row;
    count += holds(row) ? 1 : 0;
  }
  kept.resize(count);
  return kept;
}

// The items at these places.
template <typename T>
std::vector<T> picked(const std::vector<T>& items, std::span<const Row> places) {
  std::vector<T> result(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) result[i] = items[places[i]];
  return result;
}

}  // namespace riskbench
