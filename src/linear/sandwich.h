#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linear/newton.h"

namespace riskbench {

// The middle of the sandwich estimator (Liang and Zeger, 1986): each person's gradient times its transpose, summed,
// and multiplied by G / (G - 1) for G people.
class SandwichFilling {
 public:
  // `people` has a dense number for each of the response's rows. The fit outlives this.
  SandwichFilling(const Newton& fit, Response response, const std::vector<std::uint32_t>& people);

  // Reads a slice of the rows, and returns the share done.
  double step();

  [[nodiscard]] Eigen::MatrixXd matrix() const;

 private:
  const Newton& fit_;
  Response response_;  // in order of person
  std::vector<std::uint32_t> people_;
  std::size_t next_row_ = 0;
  TermBlock block_;
  Eigen::VectorXd unfinished_;  // the gradient of the person at the end of the last slice
  Eigen::MatrixXd lower_;
};

}  // namespace riskbench
