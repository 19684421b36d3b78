#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"

namespace riskbench {

struct Field;

// A declaration of what a part of a study may hold. Checks, defaults and the page's forms all come from it.
struct Shape {
  enum class Kind : std::uint8_t { text, column, integer, number, flag, choice, list, map, object, variant };

  Kind kind = Kind::text;
  double min = 0;  // a number's range; a list's least length
  double max = 0;
  std::string tag;          // the key that selects a variant's case; otherwise a hint to the page's forms
  bool takes_one = false;   // a list that may be written as its only item
  bool may_repeat = false;  // a list's items
  std::vector<std::string> choices;
  std::vector<Field> fields;  // an object's keys, a variant's cases, or the one item of a list or map
};

struct Field {
  std::string name;
  Shape shape;
  Json fallback;  // null: none
  bool required = false;
  std::string label;
  std::string help;
};

namespace shapes {

Shape text(std::string hint = "");
Shape column(std::string hint = "");
Shape integer(double min, double max);
Shape number(double min, double max);
Shape any_number();
Shape flag();
Shape choice(std::vector<std::string> choices);
Shape list(Shape item, int least = 0);  // no item may be given twice
Shape one_or_more(Shape item);
Shape sequence(Shape item);  // items may repeat
Shape map(Shape item);
Shape object(std::vector<Field> fields);
Shape variant(std::string tag, std::vector<Field> cases);

Field required(std::string name, Shape shape);
Field optional(std::string name, Shape shape, Json fallback = nullptr);

// The field, with the words that a form shows for it.
Field shown(Field field, std::string label, std::string help = "");

}  // namespace shapes

// `value` with defaults filled in. Throws an InputError that names the first key out of shape.
// Adds the names of the columns that the value mentions to `columns`.
Json checked(const Json& value, const Shape& shape, const std::string& path, std::vector<std::string>& columns);

// Names, labels, ranges and defaults of fields, for a form.
Json describe_fields(const std::vector<Field>& fields);

}  // namespace riskbench
