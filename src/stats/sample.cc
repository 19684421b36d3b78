#include "stats/sample.h"

#include <algorithm>
#include <cmath>

#include "base/ranks.h"
#include "data/numbers.h"
#include "stats/p_values.h"

namespace riskbench {

Sample::Sample(const Column& column, std::span<const double> numbers, std::span<const Row> rows) {
  // A count for every level would cost each small group as much as the whole column.
  std::vector<Code> codes;
  for (const Row row : rows) {
    if (column.codes[row] != kMissing) codes.push_back(column.codes[row]);
  }
  const Ranked<std::uint32_t> ranked = rank_codes(std::move(codes), column.level_count());
  std::vector<double> counts(ranked.distinct.size());
  for (const std::uint32_t rank : ranked.ranks) ++counts[rank];
  Rows order = first_rows(counts.size());
  const auto number_at = [&](Row rank) { return numbers[ranked.distinct[rank]]; };
  if (!std::ranges::is_sorted(order, {}, number_at)) std::ranges::sort(order, {}, number_at);
  for (const Row rank : order) {
    values.push_back(number_at(rank));
    below_.push_back(below_.back() + counts[rank]);
    moments_.add(number_at(rank), counts[rank]);
  }
}

double Sample::quantile(double share) const {
  if (values.empty()) return kNotEstimable;
  const auto value_at = [&](double place) {
    return values[std::ranges::upper_bound(below_, place) - below_.begin() - 1];
  };
  const double place = share * (count() - 1);
  return std::lerp(value_at(std::floor(place)), value_at(std::ceil(place)), place - std::floor(place));
}

double Sample::count_below(double limit) const {
  return below_[std::ranges::lower_bound(values, limit) - values.begin()];
}

std::vector<double> Sample::bar_edges(bool whole) const {
  const double range = values.back() - values.front();
  const double wanted = range > 0 ? std::max(range / std::clamp(2 * std::cbrt(count()), 8.0, 45.0), 1e-300) : 1;
  const double power = std::pow(10, std::floor(std::log10(wanted)));
  double width = 10 * power;
  for (const double factor : {5, 2, 1}) width = factor * power >= wanted ? factor * power : width;
  if (whole && range <= 45) width = 1;
  const double first = std::floor(tidied(values.front() / width, std::abs(values.front() / width)));
  std::vector<double> edges;
  for (int bar = 0; edges.size() < 2 || (edges.back() <= values.back() && bar < 100); ++bar) {
    edges.push_back(tidied((first + bar) * width, std::abs((first + bar) * width)));
  }
  return edges;
}

std::vector<double> Sample::bar_counts(std::span<const double> edges) const {
  std::vector<double> counts;
  for (std::size_t bar = 1; bar < edges.size(); ++bar)
    counts.push_back(count_below(edges[bar]) - count_below(edges[bar - 1]));
  return counts;
}

Estimate hedges_g(const Sample& a, const Sample& b) {
  const double df = a.count() + b.count() - 2;
  const double pooled = (((a.count() - 1) * a.variance()) + ((b.count() - 1) * b.variance())) / df;
  if (!(pooled > 0)) return {};
  const double factor = std::exp(std::lgamma(df / 2) - std::lgamma((df - 1) / 2)) / std::sqrt(df / 2);
  const double g = factor * (a.mean() - b.mean()) / std::sqrt(pooled);
  return {.value = g, .se = std::sqrt((1 / a.count()) + (1 / b.count()) + (g * g / (2 * (df + 2))))};
}

double welch_p(const Sample& a, const Sample& b, double design_effect) {
  const double first = a.variance() / a.count();
  const double second = b.variance() / b.count();
  const double share = first / (first + second);
  const double df = 1 / ((share * share / (a.count() - 1)) + ((1 - share) * (1 - share) / (b.count() - 1)));
  return two_sided_t_p((a.mean() - b.mean()) / std::sqrt(design_effect * (first + second)), df);
}

}  // namespace riskbench
