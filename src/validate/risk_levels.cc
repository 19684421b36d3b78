#include "validate/risk_levels.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"
#include "data/bands.h"
#include "data/levels.h"
#include "data/make_column.h"
#include "data/rows_by_key.h"
#include "stats/spearman.h"

namespace riskbench {
namespace {

Column least_risk_first(Column levels, const Score& score) {
  return score.reversed ? upside_down(std::move(levels)) : std::move(levels);
}

Column own_values(const Score& score) {
  const Column& column = *score.column;
  Column levels{.name = column.name, .type = ColumnType::ordered, .codes = column.codes};
  const std::vector<LabelMatch> matches =
      column.is_number() ? std::vector<LabelMatch>() : match_labels(column, column.reading.scale);
  if (matches.size() == column.level_count()) {
    levels.labels = column.reading.scale;
    CodeMap<Code> place_of(column, kMissing);
    for (const auto [code, place] : matches) place_of[code] = place;
    for (Code& code : levels.codes) code = place_of[code];
  } else {
    for (Code code = 0; code < column.level_count(); ++code) levels.labels.push_back(column.label(code));
  }
  return least_risk_first(std::move(levels), score);
}

void require_same_direction(const Score& score, const Column& levels) {
  constexpr double kClearlyOpposed = -0.3;
  if (!(spearman(*score.column, levels).rho * (score.reversed ? -1 : 1) < kClearlyOpposed)) return;
  throw InputError(
      "{} and {} run in opposite directions: the riskiest by one are the least risky by the other. Mark each in which "
      "a lower value means higher risk (\"lower_is_riskier\").",
      in_quotes(score.column->name), in_quotes(levels.name));
}

}  // namespace

double roundest_between(double excluded, double included) {
  for (int places = 0; places < 15; ++places) {
    const double scale = std::pow(10, places);
    const double rounded = (excluded < included ? std::floor(included * scale) : std::ceil(included * scale)) / scale;
    if (rounded != excluded && rounded >= std::min(excluded, included) && rounded <= std::max(excluded, included))
      return rounded;
  }
  return included;
}

std::vector<double> round_starts(const Column& score, int bands) {
  const std::vector<double> values = rank_values(level_numbers(score)).distinct;
  std::vector<double> starts = equal_starts(score, bands);
  const auto leeway = static_cast<std::ptrdiff_t>(1 + (values.size() / 50 / bands));  // in values
  for (double& start : starts)
    start = roundest_between(
        *(std::max(std::ranges::lower_bound(values, start) - values.begin(), leeway) - leeway + values.begin()), start);
  return rank_values(starts).distinct;
}

Column recorded_levels(const Score& levels) {
  if (levels.column->level_count() <= kMostRiskLevels) return own_values(levels);
  throw InputError("{} has {} values, too many to be risk levels. Choose a column with at most {}.",
                   in_quotes(levels.column->name), with_commas(levels.column->level_count()), kMostRiskLevels);
}

Column cut_levels(const Score& score, const std::vector<double>& cut_points) {
  if (cut_points.size() >= kMostRiskLevels) throw InputError("Give at most {} cut points.", kMostRiskLevels - 1);
  return least_risk_first(in_bands(with_numbers(*score.column, score.numbers()), cut_points), score);
}

Column score_steps(const Score& score, std::size_t most, int bands) {
  if (score.column->level_count() <= most || !score.is_numeric()) return own_values(score);
  return cut_levels(score, round_starts(*score.column, bands));
}

std::optional<Column> stated_levels(const Json& options, const Table& table) {
  if (options.contains("levels")) {
    Column levels = recorded_levels(Score(options["levels"], options, table));
    if (options.contains("score")) require_same_direction(Score(options["score"], options, table), levels);
    return levels;
  }
  if (!options.contains("cut_points")) return std::nullopt;
  if (!options.contains("score")) throw InputError("Cut points need a score to cut (\"score\").");
  Column levels = cut_levels(Score(options["score"], options, table), options["cut_points"]);
  levels.name += " level";
  return levels;
}

// Going up the scores, `best` holds the most rows that can be right so far if the last score is in each band.
std::vector<double> evident_cut_points(const Score& score, const Column& levels) {
  const Column numbers = with_numbers(*score.column, score.numbers());
  const std::size_t width = levels.level_count();
  const RowsByKey rows(numbers.codes, numbers.level_count(),
                       complete_rows(first_rows(numbers.codes.size()), {&numbers, &levels}));
  std::vector<std::uint32_t> best(width);
  std::vector<std::uint8_t> band_before(numbers.level_count() * width);
  for (Code code = 0; code < numbers.level_count(); ++code) {
    std::uint8_t* before = &band_before[code * width];
    for (std::size_t band = 1; band < width; ++band) {
      before[band] = best[band] > best[band - 1] ? band : before[band - 1];
      best[band] = std::max(best[band], best[band - 1]);
    }
    for (const Row row : rows.of(code)) ++best[score.reversed ? width - 1 - levels.codes[row] : levels.codes[row]];
  }
  std::vector<double> cut_points(width - 1, HUGE_VAL);
  std::size_t band = std::ranges::max_element(best) - best.begin();
  for (Code code = numbers.level_count(); code-- > 0; band = band_before[(code * width) + band])
    std::fill_n(cut_points.begin(), band,
                roundest_between(numbers.values[code == 0 ? 0 : code - 1], numbers.values[code]));
  return cut_points;
}

Column risk_points(const Score& score) {
  std::vector<double> points(score.column->level_count());
  std::iota(points.begin(), points.end(), 0);
  if (score.is_numeric() || score.column->type == ColumnType::ordered) points = level_points(*score.column);
  for (double& point : points) point = score.reversed ? -point : point;
  return with_numbers(*score.column, points);
}

}  // namespace riskbench
