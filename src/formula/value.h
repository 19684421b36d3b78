#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "data/column.h"

namespace riskbench {

// What a part of a formula comes to: an item for each row, or one for them all. NaN is missing, and true is 1.
struct Value {
  enum class Kind : std::uint8_t { number, date, text };

  Kind kind = Kind::number;
  std::vector<double> items;
  std::vector<std::string> labels;  // a text's items are places among these
  const Column* column = nullptr;   // if the value is a column as it stands
  bool is_quoted = false;

  static Value of(const Column& column);

  [[nodiscard]] double at(std::size_t row) const { return items[items.size() == 1 ? 0 : row]; }
  [[nodiscard]] bool is_blank() const {
    return std::ranges::all_of(items, [](double item) { return std::isnan(item); });
  }

  // Each throws an InputError if the value cannot be taken so. Dates lose their time.
  [[nodiscard]] Value as_numbers() const;
  [[nodiscard]] Value as_days() const;

  // For a message: a column's name, a quoted text, or "a number".
  [[nodiscard]] std::string phrase() const;

  [[nodiscard]] Column to_column(std::string name, std::size_t row_count) const;
};

}  // namespace riskbench
