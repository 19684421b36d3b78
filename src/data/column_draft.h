#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/typing.h"

namespace riskbench {

// A column on its way to a type: its spellings, sorted into numbers, words and missing values.
class ColumnDraft {
 public:
  static constexpr std::size_t kMostStrays = 20;

  ColumnDraft(std::string name, RawColumn cells, const ColumnSettings& stated, char decimal_mark,
              const FileRows& file_rows);

  [[nodiscard]] std::vector<Code> present_spellings() const;
  [[nodiscard]] std::vector<std::string_view> texts_of(const std::vector<Code>& spellings) const;
  [[nodiscard]] std::size_t rows_with(const std::vector<Code>& spellings) const;

  // Whether `others` are so few that they must be strays among `values`.
  [[nodiscard]] bool has_few_words(const std::vector<Code>& values, const std::vector<Code>& others) const;

  // Makes the column's problem that it has these among its `kind` of values.
  void report_strays(const std::vector<Code>& strays, std::string_view kind);

  // Sets the column's values, and returns each spelling's place among them.
  std::vector<Code> rank(const std::vector<Code>& spellings, const std::vector<double>& values);

  // Each level takes its commonest spelling, and of equally common ones the first in byte order.
  void label_levels(const std::vector<Code>& level_of, std::size_t level_count);

  Column finished(const std::vector<Code>& level_of);

  RawColumn raw;
  const ColumnSettings& settings;
  std::vector<Code> numeric;    // spellings that are numbers
  std::vector<double> numbers;  // and their values
  std::vector<Code> words;
  Column column;

 private:
  void sort_spellings(char mark);

  const FileRows& file_rows_;
  std::vector<std::uint32_t> uses_;  // rows with each spelling
};

// Nothing unless the study asks for dates, or nearly all of the values are dates.
std::optional<Column> typed_as_dates(ColumnDraft& draft);

// As ordered levels, a category or text. With `only_if_ordered`, nothing unless the labels show an order.
std::optional<Column> typed_as_levels(ColumnDraft& draft, bool only_if_ordered);

}  // namespace riskbench
