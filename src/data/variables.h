#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.h"
#include "data/raw_table.h"
#include "data/typing.h"

namespace riskbench {

// What an SPSS or Stata file says of one of its columns. wasm/source.ts has the JSON form.
class Variable {
 public:
  explicit Variable(const Json& declared);

  [[nodiscard]] bool is_text() const { return storage_ == Storage::text; }

  // A stored number as a text file would have it.
  [[nodiscard]] std::string spelling(double number) const;

  // Blanks the values declared missing and puts labels in place of codes. Returns those missing values.
  std::vector<std::string> apply(RawColumn& raw, ColumnSettings& settings) const;

  std::string name;
  std::string description;

 private:
  enum class Storage : std::uint8_t { text, number, single, date };

  [[nodiscard]] bool is_declared_missing(const std::string& spelling) const;
  [[nodiscard]] bool is_mostly_labelled(std::span<const std::string> spellings) const;

  Storage storage_ = Storage::text;
  double origin_ = 0;
  double units_per_day_ = 1;
  bool ordinal_ = false;
  std::map<std::string, std::string> labels_;  // by spelling
  std::vector<std::string> missing_;
  std::vector<std::pair<double, double>> missing_ranges_;
};

// Gathers such a file's cases into columns.
class CaseBuilder {
 public:
  explicit CaseBuilder(std::span<const Variable> variables);

  // Whole cases, one after another: the numbers as doubles, and the texts with a zero byte after each.
  void add_cases(std::string_view numbers, std::string_view texts);
  RawTable finish();

 private:
  std::span<const Variable> variables_;
  RawTable table_;
};

}  // namespace riskbench
