#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace riskbench {

// A formula as a tree. Operators are calls, named by their sign.
struct Expression {
  enum class Kind : std::uint8_t { number, text, column, call };

  Kind kind = Kind::call;
  std::string name;  // or the text
  std::vector<Expression> arguments;
  double number = 0;
};

// Throws an InputError that says where the formula goes wrong.
Expression parse_formula(std::string_view formula);

}  // namespace riskbench
