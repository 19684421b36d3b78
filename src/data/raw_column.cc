#include "data/raw_column.h"

#include <cstring>

#include "base/text.h"

namespace riskbench {

namespace {

// Up to eight bytes as one number, from overlapping reads and not a loop. It is unique, since no byte is zero.
std::uint64_t packed(std::string_view cell) {
  const auto read = [&](std::size_t at, auto piece) {
    std::memcpy(&piece, &cell[at], sizeof(piece));
    return std::uint64_t{piece} << (8 * at);
  };
  if (cell.size() >= 4) return read(0, std::uint32_t()) | read(cell.size() - 4, std::uint32_t());
  return cell.empty()
             ? 0
             : read(0, std::uint8_t()) | read(cell.size() / 2, std::uint8_t()) | read(cell.size() - 1, std::uint8_t());
}

}  // namespace

void RawColumn::add(std::string_view cell) {
  // Past this many spellings, new ones are seldom repeated and the tables would outgrow the cache.
  constexpr std::size_t kMostRemembered = 30'000;
  constexpr std::size_t kTrialRows = 1'000;
  cell = trimmed(cell);
  const auto code_in = [&](auto& known, const auto& key) {
    const auto found = known.find(key);
    if (found != known.end()) return found->second;
    const Code code = store(cell);
    if (known.size() < kMostRemembered) known.emplace(key, code);
    return code;
  };
  if (codes.size() >= kTrialRows && spelling_count() > codes.size() - (codes.size() / 20)) {
    codes.push_back(store(cell));  // Ids or measurements, which hardly repeat.
    return;
  }
  if (cell.size() > sizeof(std::uint64_t)) {
    codes.push_back(code_in(long_spellings_, cell));
    return;
  }
  codes.push_back(code_in(short_spellings_, packed(cell)));
}

Code RawColumn::store(std::string_view cell) {
  text_ += cell;
  ends_.push_back(text_.size());
  return spelling_count() - 1;
}

}  // namespace riskbench
