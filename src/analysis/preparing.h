#pragma once

#include <memory>

#include "base/job.h"
#include "prepare/step.h"

namespace riskbench {

// A study's "data".
Shape data_shape();

// Fills `table` by one item of "steps". The output has the step's report, and a profile of each column that it made
// or changed; any other column appears by name alone.
std::unique_ptr<Job> start_step(const Json& options, Tables inputs, Table& table);

// Fills `table` with the one that analyses use: `prepared`, with the data's "person" and "after_start". The output
// has the flow table, and says which columns are not predictors.
std::unique_ptr<Job> start_marking(const Json& marks, const Table& prepared, Table& table);

}  // namespace riskbench
