#pragma once

#include <string>

#include "analysis/outcome.h"

namespace riskbench {

// Each of these gives a reason that follows the column's name, such as "is an id"; or nothing, if there is none.

// Whatever the outcome: the column is an id or a date, or was not known at the start date.
std::string why_no_predictor(const Table& table, const Column& column);

// The outcome was made from the column, the column from the outcome, or both from a third.
std::string why_kin_of_outcome(const Table& table, const Column& column, const Column& outcome);

// The column's values, or its blanks, nearly settle the outcome. `events` are those of `rows`.
std::string why_it_gives_away(const Column& column, const Rows& rows, const Events& events);

}  // namespace riskbench
