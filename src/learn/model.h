#pragma once

#include <memory>
#include <span>
#include <vector>

#include "data/table.h"

namespace riskbench {

// A fitted model. It never changes, owns its preprocessing, and finds its columns and levels by name.
class Model {
 public:
  virtual ~Model() = default;

  // The probability of the event in each of these rows.
  [[nodiscard]] virtual std::vector<double> predict(const Table& table, std::span<const Row> rows) const = 0;
};

// A fit in progress.
class Training {
 public:
  virtual ~Training() = default;

  // Does a little work and returns the share done, which is 1 only when the model is ready.
  virtual double step() = 0;
  virtual std::unique_ptr<Model> take_model() = 0;
};

}  // namespace riskbench
