#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/job.h"
#include "data/raw_table.h"
#include "data/typing.h"
#include "data/variables.h"

namespace riskbench {

// Fills `table` from a file. Give it every record, or every case if the file declares its `variables`; then step
// it, a column at a time. Its output is the table's profile.
class Reading : public Job {
 public:
  Reading(Json options, const Json& variables, Table& table);

  std::optional<std::size_t> add_records(const RecordBatch& batch) { return records_.add_records(batch); }
  void add_cases(std::string_view numbers, std::string_view texts) { cases_->add_cases(numbers, texts); }
  double step() override;
  Output take_output() override;

 private:
  void start_typing();
  void find_file_style();

  Json options_;
  Table& table_;
  std::vector<Variable> variables_;
  RawTableBuilder records_;
  std::unique_ptr<CaseBuilder> cases_;
  RawTable raw_;
  std::vector<ColumnSettings> settings_;
  DecimalMark decimal_;
  std::optional<DateOrder> date_order_;
  Json profiles_ = Json::array();
};

}  // namespace riskbench
