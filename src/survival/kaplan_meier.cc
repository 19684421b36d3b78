#include "survival/kaplan_meier.h"

#include <algorithm>
#include <cmath>

namespace riskbench {

KaplanMeier::KaplanMeier(const FollowUp& follow_up) {
  SurvivalPoint point{.at_risk = static_cast<std::uint32_t>(follow_up.events.size())};
  double log_variance = 0;
  for (const auto [events, cases] : count_by_time(follow_up)) {
    point.time = follow_up.times.distinct[points_.size()];
    point.events += events;
    const double at_risk = point.at_risk;
    point.survival *= (at_risk - events) / at_risk;
    if (events == point.at_risk) {
      point.se = point.low = point.high = kNotEstimable;
    } else if (events > 0) {
      log_variance += events / (at_risk * (at_risk - events));
      const double spread = std::exp(kZ95 * std::sqrt(log_variance));
      point.se = point.survival * std::sqrt(log_variance);
      point.low = point.survival / spread;
      point.high = std::min(point.survival * spread, 1.0);
    }
    points_.push_back(point);
    point.at_risk -= cases;
  }
}

SurvivalPoint KaplanMeier::at(double time) const {
  const auto later = std::ranges::upper_bound(points_, time, {}, &SurvivalPoint::time);
  const auto not_earlier = std::ranges::lower_bound(points_, time, {}, &SurvivalPoint::time);
  SurvivalPoint point = later == points_.begin() ? SurvivalPoint() : *(later - 1);
  point.time = time;
  point.at_risk = not_earlier == points_.end() ? 0 : not_earlier->at_risk;
  if (point.at_risk == 0 && point.survival > 0) point.survival = point.se = point.low = point.high = kNotEstimable;
  return point;
}

double KaplanMeier::median() const {
  constexpr double kRounding = 1e-9;
  const auto first_at_most = [&](double level) {
    return std::ranges::find_if(points_, [&](const SurvivalPoint& point) { return point.survival <= level; });
  };
  const auto reached = first_at_most(0.5 + kRounding);
  const auto passed = first_at_most(0.5 - kRounding);
  if (reached == points_.end()) return kNotEstimable;
  return passed == points_.end() ? reached->time : (reached->time + passed->time) / 2;
}

}  // namespace riskbench
