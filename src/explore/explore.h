#pragma once

#include <vector>

#include "analysis/analysis.h"

namespace riskbench {

// The analyses that describe data and fit no model. The page makes their forms from their options.
AnalysisType rates_analysis();
AnalysisType crosstab_analysis();
AnalysisType distribution_analysis();
AnalysisType cohorts_analysis();
AnalysisType correlations_analysis();
AnalysisType rules_analysis();

}  // namespace riskbench
