#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace riskbench {

// The study in this text, with defaults filled in. Throws an InputError that names what is wrong.
Json checked_study(const std::string& text);

// What the page builds its forms from: the learners and their parameters.
Json catalog();

struct OpenAnalysis {
  std::unique_ptr<Analysis> analysis;
  std::vector<std::string> columns;  // all that another worker needs to open it
};

// Checks one item of a study's "analyses" and binds it to the table.
OpenAnalysis open_analysis(const Json& options, const Table& table, std::uint64_t seed);

}  // namespace riskbench
