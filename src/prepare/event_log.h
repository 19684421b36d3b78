#pragma once

#include <span>
#include <vector>

#include "data/table.h"

namespace riskbench {

// A log's rows gathered into events: all of one person's rows on one day. Events are in order of person and date.
class EventLog {
 public:
  // Rows with no person or no date belong to no event.
  EventLog(const Column& person, const Column& date);

  [[nodiscard]] std::size_t size() const { return days.size(); }
  [[nodiscard]] std::span<const Row> rows_of(std::size_t event) const {
    return std::span(rows_).subspan(starts_[event], starts_[event + 1] - starts_[event]);
  }
  [[nodiscard]] bool is_first(std::size_t event) const { return numbers[event] == 1; }
  [[nodiscard]] bool is_last(std::size_t event) const { return event + 1 == size() || is_first(event + 1); }

  // The row that stands for each event, whatever the order of the file: the one that is highest on the first of
  // `ranking` where they differ. A blank is lowest.
  [[nodiscard]] Rows leading_rows(const Columns& ranking) const;

  std::vector<double> days;
  std::vector<double> numbers;  // among the person's events, from 1

 private:
  Rows rows_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace riskbench
