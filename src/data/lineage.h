#pragma once

#include <map>
#include <set>
#include <string>

#include "data/column.h"

namespace riskbench {

// What a table's columns were made from, and which were not yet known when follow-up began. All by name.
class Lineage {
 public:
  void derive(const std::string& name, const Columns& sources);
  void mark_after_start(const std::string& name) { after_start_.insert(name); }

  // A model's predictions for the rows that it was fitted to.
  void mark_fitted(const std::string& name) { fitted_.insert(name); }
  [[nodiscard]] bool stems_from_fit(const std::string& name) const;

  // A file of later events, and the columns that were joined from a file.
  void mark_file_after_start(const std::string& file) { later_files_.insert(file); }
  void take_from_file(const std::string& name, const std::string& file) { files_[name] = file; }

  // The column itself, and all that it was made from.
  [[nodiscard]] std::set<std::string> ancestry(const std::string& name) const;

  // The column of its ancestry that was measured after the start; empty if none was.
  [[nodiscard]] std::string later_source(const std::string& name) const;

 private:
  std::map<std::string, std::set<std::string>> sources_;
  std::set<std::string> after_start_;
  std::set<std::string> fitted_;
  std::map<std::string, std::string> files_;
  std::set<std::string> later_files_;
};

}  // namespace riskbench
