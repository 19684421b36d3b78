#pragma once

#include "analysis/analysis.h"

namespace riskbench {

// The analyses of an existing instrument. The first runs all of the others that its columns allow.
AnalysisType validation_study_analysis();
AnalysisType score_rates_analysis();
AnalysisType items_analysis();
AnalysisType audit_analysis();
AnalysisType agreement_analysis();
AnalysisType added_value_analysis();
AnalysisType calibration_analysis();
AnalysisType cut_points_analysis();
AnalysisType bias_analysis();

// The options that the whole study shares with its parts.
Field score_option();
Field levels_option();
Field cut_points_option();
Field trial_cut_points_option();
Field items_option();

Field pairs_option();
Field norms_option();
Field probability_option();
Field cutoff_option();

// The field, as one that may be left out.
Field if_any(Field field);

}  // namespace riskbench
