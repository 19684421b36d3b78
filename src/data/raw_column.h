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

  // For a column of stored numbers: `spell` is called only for a key that is new.
  template <typename Spell>
  void add_keyed(std::uint64_t key, Spell spell) {
    codes.push_back(code_in(short_spellings_, key, spell));
  }

  // Replaces the spellings, and leaves each row's code as it is.
  void respell(std::span<const std::string> spellings);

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

  template <typename Known, typename Key, typename Spell>
  Code code_in(Known& known, const Key& key, Spell spell) {
    // Past this many spellings, new ones are seldom repeated and the tables would outgrow the cache.
    constexpr std::size_t kMostRemembered = 30'000;
    constexpr std::size_t kTrialRows = 1'000;
    // Ids or measurements, which hardly repeat.
    if (codes.size() >= kTrialRows && spelling_count() > codes.size() - (codes.size() / 20)) return store(spell());
    const auto found = known.find(key);
    if (found != known.end()) return found->second;
    const Code code = store(spell());
    if (known.size() < kMostRemembered) known.emplace(key, code);
    return code;
  }

  Code store(std::string_view cell);

  std::string text_;
  std::vector<std::uint32_t> ends_{0};
  boost::unordered_flat_map<std::uint64_t, Code> short_spellings_;
  boost::unordered_flat_map<std::string, Code, TextHash, std::equal_to<>> long_spellings_;
};

}  // namespace riskbench
