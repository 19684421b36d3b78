#pragma once

#include <limits>

namespace riskbench {

inline constexpr double kNotEstimable = std::numeric_limits<double>::quiet_NaN();

// The normal quantile that every 95% interval uses.
inline constexpr double kZ95 = 1.959963984540054;

struct Estimate {
  double value = kNotEstimable;
  double se = kNotEstimable;

  // An error of zero gives no interval and no test: it reflects a small sample, not certainty.
  [[nodiscard]] double margin() const { return se > 0 ? kZ95 * se : kNotEstimable; }
  [[nodiscard]] double low() const { return value - margin(); }
  [[nodiscard]] double high() const { return value + margin(); }
  [[nodiscard]] double z() const { return se > 0 ? value / se : kNotEstimable; }
};

struct ChiSquareTest {
  double chi2 = kNotEstimable;
  int df = 0;

  [[nodiscard]] ChiSquareTest over(double design_effect) const { return {.chi2 = chi2 / design_effect, .df = df}; }
};

}  // namespace riskbench
