#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/outcome.h"
#include "linear/linear_fit.h"
#include "stats/people.h"

namespace riskbench {

// A logistic regression of an outcome on one column of numbers, in rows that have both.
class LogisticLine {
 public:
  LogisticLine(const Column& numbers, const Outcome& outcome, const Rows& rows, const People& people = {});

  // False if the number or the outcome does not vary, or one separates the other.
  [[nodiscard]] bool is_estimable() const;
  [[nodiscard]] double rate_at(double number) const;

  // The line's mean rate in `rows` less their observed rate. Its error allows for the line's own.
  [[nodiscard]] Estimate over_prediction(const Rows& rows, const People& people) const;

  Estimate intercept;
  Estimate slope;

 private:
  const Column& numbers_;
  const Outcome& outcome_;
  Rows rows_;
};

// The intercept of such a regression when its slope is held at 1.
Estimate intercept_with_offset(const Column& numbers, const Outcome& outcome, const Rows& rows, const People& people);

}  // namespace riskbench
