#include "data/file_rows.h"

#include <algorithm>

#include "base/text.h"

namespace riskbench {

FileRows::Place FileRows::place_of(Row row) const {
  if (places_) return (*places_)[row];
  const auto skipped = std::ranges::upper_bound(skipped_before_, row) - skipped_before_.begin();
  return {.number = row + 1 + static_cast<Row>(skipped), .file = 0};
}

std::size_t FileRows::number_of(Row row) const { return place_of(row).number; }

std::string FileRows::name_of(Row row) const {
  const auto [number, file] = place_of(row);
  return std::to_string(number) + (file == 0 ? "" : " of " + appended_[file - 1]);
}

std::string FileRows::listed(std::span<const Row> rows) const {
  constexpr std::size_t kShown = 5;
  std::vector<std::string> numbers(rows.size());
  for (std::size_t i = 0; i < std::min(kShown, rows.size()); ++i) numbers[i] = name_of(rows[i]);
  return (rows.size() == 1 ? "row " : "rows ") + riskbench::listed(numbers, kShown);
}

FileRows FileRows::at(std::span<const Row> rows) const {
  auto places = std::make_shared<std::vector<Place>>(rows.size());
  std::ranges::transform(rows, places->begin(), [this](Row row) { return place_of(row); });
  FileRows moved;
  moved.places_ = std::move(places);
  moved.appended_ = appended_;
  return moved;
}

FileRows FileRows::followed_by(std::size_t count, const FileRows& other, std::size_t other_count,
                               const std::string& file) const {
  FileRows both;
  both.appended_ = appended_;
  both.appended_.push_back(file);
  auto places = std::make_shared<std::vector<Place>>();
  places->reserve(count + other_count);
  for (Row row = 0; row < count; ++row) places->push_back(place_of(row));
  for (Row row = 0; row < other_count; ++row) {
    places->push_back({other.place_of(row).number, static_cast<std::uint32_t>(both.appended_.size())});
  }
  both.places_ = std::move(places);
  return both;
}

}  // namespace riskbench
