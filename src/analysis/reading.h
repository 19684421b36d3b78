#pragma once

#include <string_view>
#include <vector>

#include "analysis/job.h"
#include "base/shape.h"
#include "data/raw_table.h"
#include "data/typing.h"

namespace riskbench {

// A study's "data".
Shape data_shape();

// Fills `table` from a tokenizer's records. Give it every record, then step it, a column at a time.
// Its output is the table's profile.
class Reading : public Job {
 public:
  Reading(Json options, Table& table);

  std::size_t add_records(const RecordBatch& batch) { return builder_.add_records(batch); }
  double step() override;
  Output take_output() override;

 private:
  void start_typing();

  Json options_;
  Table& table_;
  RawTableBuilder builder_;
  RawTable raw_;
  std::vector<ColumnSettings> settings_;
  DecimalMark decimal_;
  Json profiles_ = Json::array();
};

}  // namespace riskbench
