#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/random.h"
#include "base/shape.h"
#include "learn/model.h"
#include "learn/training_set.h"

namespace riskbench {

struct Learner {
  std::string name;
  std::string label;
  std::string method;  // a sentence or two for "How this was computed"
  std::vector<Field> params;

  // `params` have been checked and have their defaults. The training set outlives the training.
  std::unique_ptr<Training> (*start)(TrainingSet& set, const Json& params, Random random, std::size_t part);

  // A model may be fitted in parts, on different workers. It predicts their weighted sum.
  std::vector<double> (*part_weights)(const Json& params) = [](const Json&) { return std::vector<double>{1}; };
};

const std::vector<Learner>& learners();
const Learner& learner_named(const std::string& name);

// An item of a comparison's "models".
Shape model_shape();

}  // namespace riskbench
