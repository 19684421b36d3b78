#pragma once

#include <string>

#include "base/shape.h"
#include "data/typing.h"

namespace riskbench {

// A file's name and how to read it.
Shape file_shape();

// From one item of a file's "columns".
ColumnSettings column_settings(const std::string& name, const Json& options);

// The "date_order" of a file or a column.
std::optional<DateOrder> stated_date_order(const Json& options);

}  // namespace riskbench
