#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "data/column.h"

namespace riskbench {

struct Notice {
  std::string code;
  std::string message;
};

// Maps a table's rows to the rows that a spreadsheet shows, where headings, titles and empty rows count too.
class FileRows {
 public:
  void skip_before(Row row) { skipped_before_.push_back(row); }
  [[nodiscard]] std::size_t number_of(Row row) const;

  // "row 4", or "rows 4, 9, 12 and 80 more"
  [[nodiscard]] std::string listed(std::span<const Row> rows) const;

 private:
  Rows skipped_before_;
};

// Columns never change or move, so jobs can point at them while more are added.
struct Table {
  std::size_t row_count = 0;
  std::vector<std::shared_ptr<const Column>> columns;
  FileRows file_rows;
  std::vector<Notice> notices;

  // Throws an InputError if there is no such column, or if it has an unresolved problem.
  [[nodiscard]] const Column& column(const std::string& name) const;
};

// The place of `name` among `names`, ignoring case and spacing if need be. Throws an InputError if it is absent.
std::size_t find_column(const std::string& name, std::span<const std::string> names);

}  // namespace riskbench
