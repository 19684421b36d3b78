#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/date_spelling.h"
#include "data/raw_column.h"

namespace riskbench {

// What is known of a column's dates from outside the column.
struct DateStyle {
  std::optional<DateOrder> stated;    // for this column
  std::optional<DateOrder> fallback;  // stated for the file, or shown by its other columns
  bool fallback_is_stated = false;
  std::optional<int> earliest_year;
};

struct DateReading {
  std::vector<double> dates;  // for each text; NaN where it is no date
  std::optional<DateOrder> order;
  std::string ambiguous;  // a date that the column gives no way to read
  std::string problem;
  std::string note;  // what was inferred and should be checked
};

// Reads all of a column's spellings in one way. `name` is for messages.
DateReading read_dates(const std::string& name, std::span<const std::string_view> texts, const DateStyle& style);

// The order that this column's dates need, if they show it.
std::optional<DateOrder> evident_date_order(const RawColumn& raw);

}  // namespace riskbench
