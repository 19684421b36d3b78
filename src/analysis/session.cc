#include "analysis/session.h"

#include <utility>

#include "analysis/reading.h"
#include "analysis/study.h"
#include "data/column_transfer.h"

namespace riskbench {

void Session::start_reading(int work, const std::string& data_options) {
  std::vector<std::string> columns;
  auto reading = std::make_unique<Reading>(checked(Json::parse(data_options), data_shape(), "data", columns), table_);
  reading_ = reading.get();
  work_[work].job = std::move(reading);
}

std::size_t Session::add_records(const RecordBatch& batch) { return reading_->add_records(batch); }

std::string Session::export_column(const std::string& name) const { return packed_column(table_.column(name)); }

void Session::import_column(std::string_view bytes) {
  table_.columns.push_back(std::make_shared<const Column>(unpacked_column(bytes)));
  table_.row_count = table_.columns.back()->codes.size();
}

std::string Session::open(int work, const std::string& analysis, std::uint32_t seed) {
  OpenAnalysis opened = open_analysis(Json::parse(analysis), table_, seed);
  const Json plan = {{"tasks", opened.analysis->task_count()}, {"columns", opened.columns}};
  work_[work].analysis = std::move(opened.analysis);
  return plan.dump();
}

void Session::start(int work, std::size_t task) {
  auto& [analysis, job] = work_.at(work);
  job = task < analysis->task_count() ? analysis->start_task(task) : analysis->start_report();
}

void Session::accept(int work, std::size_t task, const Output& output) {
  work_.at(work).analysis->accept(task, output);
}

double Session::step(int work) { return work_.at(work).job->step(); }

Output Session::take_output(int work) { return std::exchange(work_.at(work).job, nullptr)->take_output(); }

void Session::release(int work) { work_.erase(work); }

}  // namespace riskbench
