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

  // Of each event, a row that is highest on the first of `ranking` where its rows differ. A blank is lowest.
  [[nodiscard]] Rows leading_rows(const Columns& ranking) const;

  // Of each event, the row with the highest value of `column` among those that lead on `ranking` and have one. No other
  // column has a say, so one that was measured later cannot choose the values of the rest. Labels with no order
  // have no highest, so where those rows differ the row is kMissing.
  [[nodiscard]] Rows rows_for(const Column& column, Columns ranking) const;

  [[nodiscard]] bool varies_within_events(const Column& column) const;

  std::vector<double> days;
  std::vector<double> numbers;  // among the person's events, from 1

 private:
  Rows rows_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace riskbench
