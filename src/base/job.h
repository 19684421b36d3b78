#pragma once

#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace riskbench {

struct Output {
  std::string json;
  std::vector<double> values;
};

// Work that advances in slices, so that the caller can show progress and stop at any point.
class Job {
 public:
  virtual ~Job() = default;

  // Does a little work and returns the share done, which is 1 only at the end.
  virtual double step() = 0;
  virtual Output take_output() = 0;
};

// A job that is a list of steps.
class StepList : public Job {
 public:
  double step() final {
    steps_[done_++]();
    return static_cast<double>(done_) / static_cast<double>(steps_.size());
  }

 protected:
  void then(std::function<void()> step) { steps_.push_back(std::move(step)); }

 private:
  std::deque<std::function<void()>> steps_;
  std::size_t done_ = 0;
};

}  // namespace riskbench
