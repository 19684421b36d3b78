#pragma once

#include "analysis/outcome.h"

namespace riskbench {

// The columns that an analysis lists under "predictors". Throws an InputError for one that is the outcome, is
// blank throughout, or holds ids or free text.
Columns predictors_of(const Json& options, const Table& table, const Outcome& outcome);

}  // namespace riskbench
