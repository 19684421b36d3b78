#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/value.h"

namespace riskbench {

using Arguments = std::vector<Value>;

// What an evaluation meets that the user should be told of.
struct Findings {
  std::size_t undefined = 0;  // results such as 1 / 0, which became missing
  std::vector<std::string> absent_labels;
};

struct Function {
  std::string_view name;
  std::size_t least_arguments;
  std::size_t most_arguments;
  Value (*apply)(Arguments& arguments, Findings& findings);
  std::string_view usage;  // empty for an operator
  std::string_view help;
};

std::span<const Function> formula_functions();

}  // namespace riskbench
