#pragma once

#include <string>

#include "analysis/outcome.h"

namespace riskbench {

// Looks for columns whose values, or whose blanks, nearly settle an outcome.
class Giveaways {
 public:
  Giveaways(const Table& table, const Outcome& outcome);

  // A reason that follows the column's name; empty if it is no giveaway.
  [[nodiscard]] std::string reason_for(const Column& column) const;

 private:
  struct Cases {
    Rows rows;
    Events events;
  };

  Cases all_;
  Cases one_each_;  // a row of each person, since a value that marks the person would seem to tell their outcome
};

}  // namespace riskbench
