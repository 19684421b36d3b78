#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace riskbench {

// Whole records: a file's own lines, or what a tokenizer made of them, in which no cell holds either of the two ends.
struct RecordBatch {
  std::string_view text;
  char cell_end;  // after each cell but a record's last
  char record_end;
  double done = 1;  // the share of the file that has come by its end

  [[nodiscard]] bool is_raw() const { return cell_end != '\0'; }
};

using Record = std::span<const std::string_view>;

// The rest tell cases from a file's other rows.

// Dashes alone are a rule across the page, or mean "none", and do not count.
bool is_filled(std::string_view cell);
bool is_number(std::string_view cell);

// "Total", "Grand total:", "North subtotal"
bool is_totals_label(std::string_view cell);

// "Average", "Count" and the like.
bool is_summary_label(std::string_view cell);

// A totals label and then only numbers, with gaps under the columns that cannot be added up.
bool is_totals_row(Record record);

// The place of the headings among a file's first records, of which at least one is filled: the first that is
// over half as full as the fullest, unless an empty row and a fuller one without numbers follow it.
std::size_t guess_header(const std::vector<std::vector<std::string>>& records);

// Two stray quotation marks, such as ditto marks, make one valid value of all the rows between.
// Returns how many rows, of `width` cells, a value of this record has swallowed so, if any has.
std::size_t swallowed_rows(Record record, char delimiter, std::size_t width);

}  // namespace riskbench
