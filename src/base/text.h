#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace riskbench {

inline bool is_digit(char character) { return character >= '0' && character <= '9'; }
inline bool is_visible_ascii(char character) { return character > ' ' && character <= '~'; }

// How many bytes of white space, no-break and zero-width spaces included, a text begins or ends with.
std::size_t leading_spaces(std::string_view text);
std::size_t trailing_spaces(std::string_view text);

// WebAssembly returns a view through memory, so the calls here return sizes and the view stays in registers.
inline std::string_view trimmed(std::string_view text) {
  if (!text.empty() && !is_visible_ascii(text.front())) text.remove_prefix(leading_spaces(text));
  if (!text.empty() && !is_visible_ascii(text.back())) text.remove_suffix(trailing_spaces(text));
  return text;
}

// The form in which labels are compared: trimmed, single-spaced, and in lower case (ASCII and Latin-1).
std::string folded(std::string_view text);

// A name's runs of letters, in lower case: "DOCNumber_2" gives "doc" and "number".
std::vector<std::string> words_in_name(std::string_view name);

// In quotation marks, and cut short if long.
std::string in_quotes(std::string_view text);

// "a, b and c", or "a, b and 7 more" past `most` items.
std::string listed(std::span<const std::string> items, std::size_t most = 6);
std::string listed_in_quotes(std::span<const std::string> items, std::size_t most = 6);

// A file's name without its folders.
std::string base_name(std::string_view path);

// "12,345"
std::string with_commas(std::uint64_t count);

// "1 row", "12,345 rows"
std::string counted(std::uint64_t count, std::string_view noun);

// " Did you mean "x"?" for the candidate that is most like `name`; empty if none is.
std::string suggestion(std::string_view name, std::span<const std::string> candidates);

}  // namespace riskbench
