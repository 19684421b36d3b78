#include "analysis/survival_figure.h"

#include <cmath>

namespace riskbench {

std::vector<double> round_times(double last) {
  if (last < 1e-200) return {0};
  // Scaling whole numbers last keeps 0.3 from becoming 0.30000000000000004.
  const double exponent = std::floor(std::log10(last / 8));
  const double power = std::pow(10, std::abs(exponent));
  const auto scaled = [&](double units) { return exponent < 0 ? units / power : units * power; };
  double step = 10;
  for (const double smaller : {5, 2, 1}) step = scaled(8 * smaller) >= last ? smaller : step;
  std::vector<double> times;
  for (int i = 0; scaled(i * step) <= last; ++i) times.push_back(scaled(i * step));
  return times;
}

Json survival_series(const std::string& label, const KaplanMeier& curve, std::span<const double> ticks) {
  constexpr double kSmallestStep = 1.0 / 1000;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> low;
  std::vector<double> high;
  const auto add = [&](const SurvivalPoint& point) {
    x.push_back(point.time);
    y.push_back(point.survival);
    low.push_back(point.low);
    high.push_back(point.high);
  };
  if (!curve.points().empty()) add({});
  for (const SurvivalPoint& point : curve.points()) {
    if (y.back() - point.survival >= kSmallestStep || &point == &curve.points().back()) add(point);
  }
  std::vector<std::uint32_t> at_risk;
  for (const double tick : ticks) at_risk.push_back(curve.at(tick).at_risk);
  return {{"label", label}, {"x", x}, {"y", y}, {"low", low}, {"high", high}, {"at_risk", at_risk}};
}

}  // namespace riskbench
