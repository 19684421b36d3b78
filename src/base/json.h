#pragma once

#include <nlohmann/json.hpp>

namespace riskbench {

// Keeps keys in the order written. NaN, the core's "not estimable", is written as null.
using Json = nlohmann::ordered_json;

}  // namespace riskbench
