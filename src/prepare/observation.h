#pragma once

#include <string>
#include <vector>

#include "prepare/step.h"

namespace riskbench {

// Each row's period under observation, and its first event from the start on. All are days, NaN where there is none.
struct Observation {
  std::vector<double> starts;
  std::vector<double> ends;
  std::vector<double> events;

  // Whether a row is eligible depends on its start and end alone: for one whose horizon passes its end the result is
  // missing, event or not. Otherwise those who fail early would be counted, and those who would not have, left out.
  [[nodiscard]] std::vector<double> event_within(int months) const;

  // Days to the event or to the end, whichever is first, and whether that is the event.
  [[nodiscard]] std::vector<double> days_followed() const;
  [[nodiscard]] std::vector<double> event_seen() const;
};

// "data_end", "birth", "age_limit" and "age_limit_months".
std::vector<Field> observation_options(bool needs_data_end);

// The earlier of the data's end and the day that the person ages out; infinite if the step states neither.
std::vector<double> observation_ends(const Step& step);

// Adds a yes/no outcome, and a row for it to the report's table of outcomes.
void add_outcome(Step& step, const std::string& name, const std::vector<double>& values, const Columns& sources,
                 const std::string& meaning);
void show_outcomes(Step& step);

// Adds event_within for each of the step's "months". With several, each name ends in its horizon, as in _12m.
void add_horizons(Step& step, const Observation& observation, const std::string& name, const Columns& sources);

}  // namespace riskbench
