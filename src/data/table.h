#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "data/column.h"
#include "data/file_rows.h"
#include "data/lineage.h"

namespace riskbench {

struct Notice {
  std::string code;
  std::string message;
};

// The size of a table as it was read, or after a step that changed its rows.
struct FlowStage {
  std::string label;
  std::size_t rows = 0;
  std::map<std::string, std::size_t> distinct;  // in every column, since any may turn out to be the person
};

// Columns never change or move, so tables share them, and jobs can point at them while more are added.
struct Table {
  std::size_t row_count = 0;
  std::vector<std::shared_ptr<const Column>> columns;
  FileRows file_rows;
  Lineage lineage;
  std::string person;  // the column that names each row's person; empty if none is known
  bool is_person_guessed = false;
  std::string cohort;                 // the column that says which appended file each row is from
  std::vector<std::string> outcomes;  // yes/no outcomes that steps made
  std::vector<FlowStage> flow;

  // Throws an InputError if there is no such column, or if it has an unresolved problem.
  [[nodiscard]] const Column& column(const std::string& name) const;
  [[nodiscard]] Columns columns_named(const auto& wanted) const {
    Columns found;
    for (const auto& name : wanted) found.push_back(&column(name));
    return found;
  }

  [[nodiscard]] std::vector<std::string> names() const;

  // Ignores case and spacing.
  [[nodiscard]] const Column* find(const std::string& name) const;

  // Null if none is known.
  [[nodiscard]] const Column* person_column() const { return person.empty() ? nullptr : find(person); }

  void record_stage(std::string label);
};

// The place of `name` among `names`, ignoring case and spacing if need be. Throws an InputError if it is absent.
std::size_t find_column(const std::string& name, std::span<const std::string> names);

// Throws an InputError past the limits on a table's size.
void check_size(std::size_t rows, std::size_t columns);

}  // namespace riskbench
