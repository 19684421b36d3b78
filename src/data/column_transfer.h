#pragma once

#include <string>
#include <string_view>

#include "data/column.h"

namespace riskbench {

// A column as bytes, to pass between workers that run the same build. It is not a file format.
std::string packed_column(const Column& column);
Column unpacked_column(std::string_view bytes);

}  // namespace riskbench
