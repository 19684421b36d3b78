#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/json.h"
#include "survival/kaplan_meier.h"

namespace riskbench {

// Round times from 0 to at most `last`, in three to eight steps.
std::vector<double> round_times(double last);

// A step line with its band, and the numbers at risk at each tick. It keeps as many steps as a screen can show.
Json survival_series(const std::string& label, const KaplanMeier& curve, std::span<const double> ticks);

}  // namespace riskbench
