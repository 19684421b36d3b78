#include "validate/logistic_line.h"

#include <algorithm>
#include <cmath>

#include "regression/terms.h"

namespace riskbench {
namespace {

bool has_both(const Events& events) { return std::ranges::count(events, 0) > 0 && std::ranges::count(events, 1) > 0; }

}  // namespace

LogisticLine::LogisticLine(const Column& numbers, const Outcome& outcome, const Rows& rows, const People& people)
    : numbers_(numbers), outcome_(outcome), rows_(rows) {
  const Events events = outcome.events_at(rows);
  if (!has_both(events)) return;
  const std::vector<TermEstimate> terms =
      Terms({&numbers}, rows).fit(yes_no_response(rows, events), {.people = people.at(rows)}).estimates();
  intercept = terms[0].estimate;
  slope = terms[1].estimate;
}

bool LogisticLine::is_estimable() const { return !std::isnan(intercept.value + slope.value); }

double LogisticLine::rate_at(double number) const {
  return 1 / (1 + std::exp(-intercept.value - (slope.value * number)));
}

// A row sways the result through its own residual if it is among `rows`, and through the line if it was fitted.
Estimate LogisticLine::over_prediction(const Rows& rows, const People& people) const {
  if (!is_estimable() || rows.empty()) return {};
  std::vector<double> rates(numbers_.level_count());
  std::ranges::transform(numbers_.values, rates.begin(), [this](double number) { return rate_at(number); });
  const auto number_of = [&](Row row) { return numbers_.values[numbers_.codes[row]]; };
  const auto miss_of = [&](Row row) { return rates[numbers_.codes[row]] - (outcome_.had_event(row) ? 1 : 0); };
  const auto weighted_moments = [&](const Rows& some) {
    Moments moments;
    const CodeMap<std::uint32_t> counts = count_codes(numbers_, some);
    for (Code code = 0; code < rates.size(); ++code) {
      if (const double weight = counts[code] * rates[code] * (1 - rates[code]); weight > 0)
        moments.add(numbers_.values[code], weight);
    }
    return moments;
  };
  const Moments fitted = weighted_moments(rows_);
  const Moments own = weighted_moments(rows);
  const auto count = static_cast<double>(rows.size());
  double mean = 0;
  for (const Row row : rows) mean += miss_of(row) / count;
  std::vector<double> by_row(numbers_.codes.size());
  for (const Row row : rows) by_row[row] = (miss_of(row) - mean) / count;
  for (const Row row : rows_) {
    const double pull =
        (1 / fitted.count) + ((own.mean - fitted.mean) * (number_of(row) - fitted.mean) / fitted.squares);
    by_row[row] -= own.count / count * pull * miss_of(row);
  }
  Rows both;
  std::ranges::set_union(rows, rows_, std::back_inserter(both));
  const std::vector<double> influences = picked(by_row, both);
  double variance = 0;
  for (const double influence : influences) variance += influence * influence;
  return {.value = mean, .se = std::sqrt(variance * people.design_effect(both, influences))};
}

Estimate intercept_with_offset(const Column& numbers, const Outcome& outcome, const Rows& rows, const People& people) {
  const Events events = outcome.events_at(rows);
  if (!has_both(events)) return {};
  Response response = yes_no_response(rows, events);
  response.offset = &numbers;
  return Terms({}, rows).fit(std::move(response), {.people = people.at(rows)}).estimates()[0].estimate;
}

}  // namespace riskbench
