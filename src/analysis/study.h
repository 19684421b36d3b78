#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "analysis/analysis.h"

namespace riskbench {

// The study in this text, with defaults filled in. Throws an InputError that names what is wrong.
Json checked_study(const std::string& text);

// What the page builds its forms from: the options of learners, steps and analyses, and the formula functions.
Json catalog();

struct OpenAnalysis {
  std::unique_ptr<Analysis> analysis;
  Json options;                   // with which another worker opens it
  std::set<std::string> columns;  // and all that it then needs
};

// Checks one item of a study's "analyses" and binds it to the table.
OpenAnalysis open_analysis(const Json& options, const Table& table, std::uint64_t seed);

}  // namespace riskbench
