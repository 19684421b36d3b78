#pragma once

#include <span>

#include "formula/functions.h"

namespace riskbench {

// These bring a function's arguments to the kinds that it needs, or throw an InputError.

bool any_is(std::span<const Value> values, Value::Kind kind);
void make_numbers(std::span<Value> values);
void make_days(std::span<Value> values);

// Returns an empty value of the one kind that they then share.
Value common_kind(std::span<Value> values);

// Makes two values' items equal where the values are or, with `needs_order`, in the same order as they are.
void make_comparable(Arguments& pair, bool needs_order, Findings& findings);

// The level of `column` that `label` names. If there is none but one is spelled nearly so, throws an InputError;
// otherwise notes its absence, since a label may be absent from one year's file.
std::optional<Code> named_level(const Column& column, const std::string& label, Findings& findings);

}  // namespace riskbench
