#pragma once

#include <cstdint>
#include <vector>

#include "stats/estimate.h"
#include "survival/follow_up.h"

namespace riskbench {

struct SurvivalPoint {
  double time = 0;
  std::uint32_t at_risk = 0;  // still followed just before `time`
  std::uint32_t events = 0;   // up to and at `time`
  double survival = 1;
  double se = 0;   // Greenwood's
  double low = 1;  // 95% limits on the log scale, R's default
  double high = 1;
};

class KaplanMeier {
 public:
  explicit KaplanMeier(const FollowUp& follow_up);

  // One for each time at which a case ends.
  [[nodiscard]] const std::vector<SurvivalPoint>& points() const { return points_; }

  // Past the last case's time the curve is unknown, unless it has reached zero.
  [[nodiscard]] SurvivalPoint at(double time) const;

  // The first time with survival under a half; where the curve rests on a half, the middle of that step.
  [[nodiscard]] double median() const;

 private:
  std::vector<SurvivalPoint> points_;
};

}  // namespace riskbench
