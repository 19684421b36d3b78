#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "linear/design.h"
#include "stats/roc.h"

namespace riskbench {

enum class TermState : std::uint8_t {
  estimated,
  redundant,  // constant, or a linear combination of earlier terms; its coefficient is 0
  separated,  // its likelihood has no maximum
};

struct TermEstimate {
  Estimate estimate;
  TermState state = TermState::estimated;
};

// Logistic regression by Newton's method with step halving. It minimises minus the log likelihood plus
// ridge / 2 times the squared coefficients other than the intercept.
class LogisticFit {
 public:
  LogisticFit(Design design, Rows rows, Events events, double ridge);
  ~LogisticFit();

  // Reads a slice of the rows. Returns a guess at the share done, which is 1 only at the end.
  double step();

  [[nodiscard]] bool converged() const;
  [[nodiscard]] double log_likelihood() const;
  [[nodiscard]] std::vector<double> coefficients() const;  // of the design's standardised terms

  // Coefficients in the predictors' own units, with errors from the inverse information.
  [[nodiscard]] std::vector<TermEstimate> estimates(const std::vector<Coding>& codings) const;

 private:
  class Solver;  // Keeps Eigen out of this header.
  std::unique_ptr<Solver> solver_;
};

std::vector<double> logistic_probabilities(const Design& design, std::span<const double> coefficients,
                                           std::span<const Row> rows);

}  // namespace riskbench
