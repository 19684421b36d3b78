#include "analysis/profile.h"

#include <algorithm>
#include <cmath>

#include "analysis/result.h"
#include "analysis/subgroups.h"
#include "base/text.h"

namespace riskbench {
namespace {

constexpr std::size_t kBars = 24;

using Counts = CodeMap<std::uint32_t>;

Counts counts_of(const Column& column) { return count_codes(column, first_rows(column.codes.size())); }

Json facts(const Column& column, const Counts& counts) {
  const std::size_t present = column.codes.size() - counts[kMissing];
  Json row = with({}, {{"column", column.name},
                       {"type", column.type_name()},
                       {"n", present},
                       {"missing", counts[kMissing]},
                       {"distinct", column.level_count()}});
  if (!column.markers.empty()) row["missing_as"] = listed_in_quotes(column.markers);
  if (column.values.empty() || !column.problem.empty()) return row;
  const Moments moments = moments_of(column, counts);
  return with(std::move(row), {{"mean", moments.mean},
                               {"sd", present > 1 ? std::sqrt(moments.squares / (moments.count - 1)) : kNotEstimable},
                               {"min", column.values.front()},
                               {"max", column.values.back()}});
}

// Bars of equal width for numbers; whole numbers get bars of whole width. Otherwise the first levels' counts.
std::vector<std::uint32_t> histogram(const Column& column, const Counts& counts) {
  std::vector<std::uint32_t> bars(std::min(kBars, column.level_count()));
  if (column.values.size() < 2) {
    for (Code code = 0; code < bars.size(); ++code) bars[code] = counts[code];
    return bars;
  }
  const auto offset = [&](double value) { return value - column.values.front(); };
  const bool whole = std::ranges::all_of(column.values, [](double value) { return value == std::floor(value); });
  const double range = offset(column.values.back());
  const double width = whole ? std::ceil((range + 1) / kBars) : std::max(range / kBars, 1e-300);
  const auto bar_of = [&](double value) {
    return std::min(static_cast<std::size_t>(offset(value) / width), kBars - 1);
  };
  bars.assign(bar_of(column.values.back()) + 1, 0);
  for (Code code = 0; code < column.values.size(); ++code) bars[bar_of(column.values[code])] += counts[code];
  return bars;
}

}  // namespace

Json column_facts(const Column& column) { return facts(column, counts_of(column)); }

Json column_profile(const Column& column, std::span<const std::string> first_cells) {
  const Counts counts = counts_of(column);
  Json levels = Json::array();
  for (Code code = 0; column.level_count() <= kMostGroups && code < column.level_count(); ++code) {
    levels.push_back({{"label", column.label(code)}, {"count", counts[code]}});
  }
  Json preview = Json::array();
  for (const std::string& cell : first_cells) {
    const Code code = column.codes[preview.size()];
    const Json no_value = std::ranges::count(column.strays, cell) > 0 ? Json(cell) : Json();
    preview.push_back(code == kMissing ? no_value : Json(column.label(code)));
  }
  return with(facts(column, counts), {{"levels", levels},
                                      {"histogram", histogram(column, counts)},
                                      {"preview", preview},
                                      {"problem", column.problem},
                                      {"strays", column.strays},
                                      {"markers", column.markers}});
}

}  // namespace riskbench
