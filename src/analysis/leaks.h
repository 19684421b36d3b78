#pragma once

#include <string>

#include "report/result.h"

namespace riskbench {

// Each of these gives a reason that follows the column's name, such as "is an id"; or nothing, if there is none.

// Whatever the outcome: the column is the person, a date or free text, or was not known at the start date.
std::string why_barred(const Table& table, const Column& column);

// That, or it looks like an id.
std::string why_no_predictor(const Table& table, const Column& column);

// The outcome was made from the column, the column from the outcome, or both from a third.
std::string why_kin_of_outcome(const Table& table, const Column& column, const Column& outcome);

// Throws an InputError if the column comes from a model's fit to these rows.
void refuse_if_fitted(const Table& table, const Column& column, std::string_view consequence);

// Warns that a column used in some other way, as a score is, comes from such a fit or was not known at the start date.
void notice_if_later(Result& result, const Table& table, const Column& column);

}  // namespace riskbench
