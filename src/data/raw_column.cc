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
  cell = trimmed(cell);
  const auto spell = [&] { return cell; };
  codes.push_back(cell.size() > sizeof(std::uint64_t) ? code_in(long_spellings_, cell, spell)
                                                      : code_in(short_spellings_, packed(cell), spell));
}

void RawColumn::respell(std::span<const std::string> spellings) {
  RawColumn fresh;
  for (const std::string& spelling : spellings) fresh.store(trimmed(spelling));
  fresh.codes = std::move(codes);
  *this = std::move(fresh);
}

Code RawColumn::store(std::string_view cell) {
  text_ += cell;
  ends_.push_back(text_.size());
  return spelling_count() - 1;
}

}  // namespace riskbench
