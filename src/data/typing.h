#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "data/column.h"
#include "data/date_reading.h"
#include "data/raw_column.h"
#include "data/table.h"

namespace riskbench {

// What the user, or the file itself, has said of one column.
struct ColumnSettings {
  std::optional<ColumnType> type;
  std::vector<std::string> levels;       // lowest first; makes the column ordered
  std::vector<std::string> missing;      // further spellings of "no value"
  std::vector<std::string> not_missing;  // usual markers that are labels here, such as NA for Native American
  DateStyle dates;
  std::map<std::string, double> codes;  // behind an SPSS or Stata file's folded labels; NaN for a label with several
  bool codes_are_ordered = false;
  bool words_are_labels = false;  // and never strays among numbers
};

// What is known of a file's decimal mark.
struct DecimalMark {
  char mark = 0;         // 0: unknown
  bool certain = false;  // stated, or shown by the column itself; otherwise borrowed from other columns
  char delimiter = ',';

  // Whether a number such as 1,234 or 1.234, which either mark could read, can be trusted. A borrowed mark is not
  // enough without the delimiter that goes with it: the "numbers" that showed it may be lists or statute codes.
  [[nodiscard]] bool settles(std::string_view number) const {
    if (certain) return true;
    if (number.find(',') != std::string_view::npos) return mark != 0 && (mark == ',') == (delimiter == ';');
    if (number.find('.') != std::string_view::npos)
      return mark == ',' ? delimiter == ';' : mark != 0 || delimiter == ',';
    return true;
  }
};

// The mark that this column's numbers need, or 0 if they do not show it.
char evident_decimal_mark(const RawColumn& raw);

Column typed_column(std::string name, RawColumn raw, const ColumnSettings& settings, DecimalMark decimal,
                    const FileRows& file_rows);

}  // namespace riskbench
