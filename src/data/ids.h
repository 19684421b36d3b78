#pragma once

#include "data/table.h"

namespace riskbench {

// Whether the column tells cases apart, by its type, by its name, or by counting the rows.
bool is_id(const Column& column);

// The column whose name and values show that it names people, if there is one. One that is nearly complete comes
// first, and then one that repeats.
const Column* evident_person(const Table& table);

}  // namespace riskbench
