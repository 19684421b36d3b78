#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "analysis/analysis.h"
#include "data/records.h"

namespace riskbench {

class Reading;

// One worker's state: a table, and the work in hand, which the caller numbers. Requests are JSON text.
// Each piece of work has one job at a time, which `step` advances and `take_output` ends.
class Session {
 public:
  // The table is either read here, once, or sent by the worker that read it, a column at a time.
  void start_reading(int work, const std::string& data_options);
  std::size_t add_records(const RecordBatch& batch);
  [[nodiscard]] std::string export_column(const std::string& name) const;
  void import_column(std::string_view bytes);

  // Returns the number of tasks, and the columns that they need.
  std::string open(int work, const std::string& analysis, std::uint32_t seed);

  // The task after the last is the report.
  void start(int work, std::size_t task);
  void accept(int work, std::size_t task, const Output& output);

  double step(int work);
  Output take_output(int work);
  void release(int work);

 private:
  struct Work {
    std::unique_ptr<Analysis> analysis;
    std::unique_ptr<Job> job;
  };

  Table table_;
  Reading* reading_ = nullptr;
  std::map<int, Work> work_;
};

}  // namespace riskbench
