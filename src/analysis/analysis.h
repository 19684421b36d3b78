#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/job.h"
#include "base/random.h"
#include "base/shape.h"
#include "data/table.h"

namespace riskbench {

// One analysis of one table. Its tasks may run on any worker, each of which opens the analysis for itself.
// One worker then accepts their outputs, in task order, and writes the report.
class Analysis {
 public:
  virtual ~Analysis() = default;

  [[nodiscard]] virtual std::size_t task_count() const { return 0; }

  // Other workers hold only columns, so what was settled from the whole table is written into their options.
  [[nodiscard]] virtual Json for_other_workers(Json options) const { return options; }

  // Other analyses that the caller runs too, and shows after this one's report. Each is an object with its "chapter",
  // "title" and "analysis", and how many of its first sentences are "headlines" of the whole. If the data do not allow
  // one that was not "asked_for", it is left out.
  [[nodiscard]] virtual Json sections() const { return Json::array(); }

  virtual std::unique_ptr<Job> start_task(std::size_t /*task*/) { return nullptr; }
  virtual void accept(std::size_t /*task*/, const Output& /*output*/) {}
  virtual std::unique_ptr<Job> start_report() = 0;
};

struct AnalysisType {
  std::string name;
  std::vector<Field> options;

  // The options have been checked against their declaration. The table outlives the analysis.
  std::unique_ptr<Analysis> (*open)(const Json& options, const Table& table, Random random);
};

// Opens an analysis that has no tasks: `Report` is a job that does all of the work.
template <typename Report>
std::unique_ptr<Analysis> open_report(const Json& options, const Table& table, Random /*random*/) {
  struct OnlyReport : Analysis {
    std::unique_ptr<Job> report;
    std::unique_ptr<Job> start_report() override { return std::move(report); }
  };
  auto analysis = std::make_unique<OnlyReport>();
  analysis->report = std::make_unique<Report>(options, table);
  return analysis;
}

AnalysisType describe_analysis();
AnalysisType auc_analysis();
Field bands_option();  // one of its options
AnalysisType regression_analysis();
AnalysisType compare_analysis();
AnalysisType survival_analysis();

}  // namespace riskbench
