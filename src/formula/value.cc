#include "formula/value.h"

#include <array>

#include "base/input_error.h"
#include "base/text.h"
#include "data/calendar.h"
#include "data/date_spelling.h"
#include "data/make_column.h"
#include "data/numbers.h"

namespace riskbench {

Value Value::of(const Column& column) {
  Value value{.kind = column.type == ColumnType::date ? Kind::date : Kind::number, .column = &column};
  const bool is_text = column.values.empty() && !column.labels.empty();
  if (is_text) {
    value.kind = Kind::text;
    value.labels = column.labels;
  }
  value.items.resize(column.codes.size(), NAN);
  for (std::size_t row = 0; row < column.codes.size(); ++row) {
    const Code code = column.codes[row];
    if (code != kMissing) value.items[row] = is_text ? code : column.values[code];
  }
  return value;
}

std::string Value::phrase() const {
  static constexpr auto kPhrases = std::to_array({"a number", "a date", "a label"});
  if (column != nullptr) return in_quotes(column->name);
  return is_quoted ? in_quotes(labels[0]) : kPhrases.at(static_cast<std::size_t>(kind));
}

Value Value::as_numbers() const {
  if (kind == Kind::number) return {.items = items};
  if (column != nullptr) return {.items = numbers_of(*column)};
  if (const auto number = is_quoted ? parse_number(trimmed(labels[0]), '.') : std::nullopt) return {.items = {*number}};
  throw InputError("A number is needed in place of {}.", phrase());
}

Value Value::as_days() const {
  Value days{.kind = Kind::date, .items = items};
  if (column != nullptr) {
    days.items = days_of(*column);
  } else if (const auto date = is_quoted ? unambiguous_date(labels[0]) : std::nullopt) {
    days.items = {*date};
  } else if (kind != Kind::date && !is_blank()) {
    throw InputError("A date, written as \"2020-12-31\", is needed in place of {}.", phrase());
  }
  for (double& day : days.items) day = std::floor(day);
  return days;
}

Column Value::to_column(std::string name, std::size_t row_count) const {
  if (column != nullptr) {
    Column copy = *column;
    copy.name = std::move(name);
    return copy;
  }
  if (kind == Kind::text) {
    std::vector<Code> codes(row_count);
    for (std::size_t row = 0; row < row_count; ++row)
      codes[row] = std::isnan(at(row)) ? kMissing : static_cast<Code>(at(row));
    return column_from(std::move(name), labels, std::move(codes), {.words_are_labels = true});
  }
  std::vector<double> values(row_count);
  for (std::size_t row = 0; row < row_count; ++row) values[row] = at(row);
  return column_from(std::move(name), values, kind == Kind::date ? ColumnType::date : ColumnType::number);
}

}  // namespace riskbench
