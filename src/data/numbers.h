#pragma once

#include <optional>
#include <string_view>

namespace riskbench {

// Reads a trimmed number as people write it: with thousands separators, a currency sign, a percent sign
// (which divides by 100) or accounting brackets. `decimal_mark` is '.' or ','.
// Codes such as 15E30, sizes over 1e100, and digit strings too long to hold exactly are not numbers.
std::optional<double> parse_number(std::string_view text, char decimal_mark);

// Whether this trimmed text is a usual way to say "no value": blank, NA, NULL, nan, ".", #N/A and the like.
bool is_missing_marker(std::string_view text);

// Whether a label such as "Unknown" or "Refused" may stand for no value.
bool means_unknown(std::string_view label);

// `value` rounded at the 14th significant digit of `scale`, so that 0.7 + 0.1 ties with 0.8 and reaches that cut-off.
double tidied(double value, double scale);

// Digits with a leading zero, such as 007, which are a code and not a quantity.
bool is_zero_padded(std::string_view text);

}  // namespace riskbench
