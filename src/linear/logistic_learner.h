#pragma once

#include <memory>

#include "learn/model.h"
#include "learn/training_set.h"

namespace riskbench {

// Uses every row: a missing value gets its own term. A category keeps its 100 commonest levels.
std::unique_ptr<Training> start_logistic(const TrainingSet& set, double ridge);

}  // namespace riskbench
