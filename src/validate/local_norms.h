#pragma once

#include "analysis/sampling.h"
#include "analysis/score.h"

namespace riskbench {

// The rates observed here for each score, for use as norms on later cases.
void show_local_norms(Result& result, const Score& score, const Outcome& outcome, const Sampling& sampling);

}  // namespace riskbench
