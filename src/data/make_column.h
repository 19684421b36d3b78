#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/column.h"
#include "data/typing.h"

namespace riskbench {

// NaN is missing. `type` is number or date.
Column column_from(std::string name, std::span<const double> values, ColumnType type = ColumnType::number);

// A number column in which each of this column's levels becomes the number at its place. NaN is missing.
Column with_numbers(const Column& column, std::span<const double> numbers);

// Typed as these labels would be in a file. Each code is a place among them, or kMissing.
Column column_from(std::string name, std::vector<std::string> labels, std::vector<Code> codes, ColumnSettings settings);

// The same, for the labels that a column has now.
Column retyped(const Column& column, ColumnSettings settings);

// The values at these rows, less the levels that none of them has. A row that is kMissing gets no value.
Column rows_of(const Column& column, std::span<const Row> rows);

// What each level counts as in arithmetic: its value, its SPSS or Stata code, or 1 and 0 for yes and no.
// Throws an InputError for a column of other labels, or of dates.
std::vector<double> level_numbers(const Column& column);
bool has_numbers(const Column& column);

// Whether the levels have numbers, and these follow the order of the levels.
bool has_rising_numbers(const Column& column);

// Whether the levels have an order: they are numbers, have numbers, or are ordered labels.
bool has_points(const Column& column);

// Their numbers or, for ordered labels whose order no numbers give, their places on the scale from 0.
std::vector<double> level_points(const Column& column);

// level_numbers for each row, with NaN for missing.
std::vector<double> numbers_of(const Column& column);

// Each row's date without its time. Throws an InputError unless the column holds dates, or nothing.
std::vector<double> days_of(const Column& column);

}  // namespace riskbench
