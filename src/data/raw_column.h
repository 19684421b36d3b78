#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "data/column.h"

namespace riskbench {

// A column's cells before typing: its spellings, and the spelling of each row. Typing then looks at each
// spelling once. In a column with very many, a spelling may be listed more than once.
class RawColumn {
 public:
  void add(std::string_view cell);

  [[nodiscard]] std::size_t spelling_count() const { return ends_.size() - 1; }
  [[nodiscard]] std::string_view spelling(Code code) const {
    return std::string_view(text_).substr(ends_[code], ends_[code + 1] - ends_[code]);
  }

  std::vector<Code> codes;

 private:
  struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
  };

  Code store(std::string_view cell);

  std::string text_;
  std::vector<std::uint32_t> ends_{0};
  boost::unordered_flat_map<std::uint64_t, Code> short_spellings_;
  boost::unordered_flat_map<std::string, Code, TextHash, std::equal_to<>> long_spellings_;
};

}  // namespace riskbench
