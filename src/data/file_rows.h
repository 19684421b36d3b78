#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "data/column.h"

namespace riskbench {

// Maps a table's rows to the rows that a spreadsheet shows, where headings, titles and empty rows count too.
class FileRows {
 public:
  void skip_before(Row row) { skipped_before_.push_back(row); }
  [[nodiscard]] std::size_t number_of(Row row) const;

  // "4", or "4 of second.csv"
  [[nodiscard]] std::string name_of(Row row) const;

  // "row 4", or "rows 4, 9, 12 and 80 more"
  [[nodiscard]] std::string listed(std::span<const Row> rows) const;

  // For a table made of these rows.
  [[nodiscard]] FileRows at(std::span<const Row> rows) const;

  // For this table's `count` rows, followed by those of another file.
  [[nodiscard]] FileRows followed_by(std::size_t count, const FileRows& other, std::size_t other_count,
                                     const std::string& file) const;

 private:
  struct Place {
    std::uint32_t number;
    std::uint32_t file;  // 0 for the first; otherwise 1 + a place in `appended_`
  };

  [[nodiscard]] Place place_of(Row row) const;

  Rows skipped_before_;
  std::shared_ptr<const std::vector<Place>> places_;  // once a step has changed the rows
  std::vector<std::string> appended_;
};

}  // namespace riskbench
