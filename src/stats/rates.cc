#include "stats/rates.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "data/rows_by_key.h"

namespace riskbench {
namespace {

// A case's cell of the confusion matrix is 2 × flagged + event.
enum Cell : std::uint8_t { kTn, kFn, kFp, kTp };

// The sums over people that the rates' design effects need, kept current as cases change cell.
class CellsByPerson {
 public:
  explicit CellsByPerson(std::size_t people) : counts_(people) {}

  void change(std::uint32_t person, int cell, int by) {
    std::array<std::int32_t, 4>& own = counts_[person];
    for (int other = 0; other < 4; ++other) {
      if (other == cell) continue;
      products_[cell][other] += std::int64_t{by} * own[other];
      if (own[cell] + own[other] == (by > 0 ? 0 : 1)) people_[cell][other] += by;
    }
    products_[cell][cell] += (2 * std::int64_t{by} * own[cell]) + 1;
    own[cell] += by;
  }

  // For the share of cell `part` in it and `rest`.
  [[nodiscard]] double inflation(Cell part, Cell rest, Proportion counts) const {
    if (counts.count == 0) return 1;
    const auto both_ways = [&](const Sums& sums) { return static_cast<double>(sums[part][rest] + sums[rest][part]); };
    const double rate = counts.rate();
    const Likeness likeness{.rows = counts.count,
                            .people = both_ways(people_),
                            .alone = counts.count * rate * (1 - rate),
                            .together = ((1 - rate) * (1 - rate) * static_cast<double>(products_[part][part])) +
                                        (rate * rate * static_cast<double>(products_[rest][rest])) -
                                        (2 * rate * (1 - rate) * both_ways(products_))};
    return likeness.design_effect() * likeness.few_people_factor();
  }

 private:
  // For two different cells, a sum is held in two parts, one on each side of the diagonal.
  using Sums = std::array<std::array<std::int64_t, 4>, 4>;

  std::vector<std::array<std::int32_t, 4>> counts_;
  Sums products_{};  // of a person's counts in two cells
  Sums people_{};    // who have a case in either of two cells
};

void allow_for_people(std::vector<FlagRates>& all, const Roc& roc, std::span<const std::uint32_t> people,
                      std::span<const std::size_t> ranks) {
  CellsByPerson cells(std::ranges::max(people) + 1);
  for (std::size_t i = 0; i < people.size(); ++i) cells.change(people[i], kFp + roc.events()[i], 1);
  const RowsByKey cases(roc.ranks(), roc.rank_count(), first_rows(people.size()));
  std::size_t rank = 0;
  for (std::size_t place = 0; place < all.size(); ++place) {
    for (; rank < ranks[place]; ++rank) {
      for (const Row i : cases.of(rank)) {
        cells.change(people[i], kFp + roc.events()[i], -1);
        cells.change(people[i], kTn + roc.events()[i], 1);
      }
    }
    auto& [counts, sensitivity, specificity, ppv, npv] = all[place];
    sensitivity.inflation = cells.inflation(kTp, kFn, sensitivity.counts);
    specificity.inflation = cells.inflation(kTn, kFp, specificity.counts);
    ppv.inflation = cells.inflation(kTp, kFp, ppv.counts);
    npv.inflation = cells.inflation(kTn, kFn, npv.counts);
  }
}

}  // namespace

Rate rate_of(const People& people, std::span<const Row> rows, const Events& marks) {
  Rate rate{.counts = {static_cast<double>(std::ranges::count(marks, 1)), static_cast<double>(rows.size())}};
  if (!people.repeat() || rows.empty()) return rate;
  std::vector<double> deviations(marks.size());
  std::ranges::transform(marks, deviations.begin(), [mean = rate.value()](double mark) { return mark - mean; });
  rate.inflation = people.design_effect(rows, deviations) * people.few_people_factor(rows);
  return rate;
}

Interval difference_interval(const Rate& a, const Rate& b) {
  const auto [a_low, a_high] = a.interval();
  const auto [b_low, b_high] = b.interval();
  const double difference = a.value() - b.value();
  return {.low = difference - std::hypot(a.value() - a_low, b_high - b.value()),
          .high = difference + std::hypot(a_high - a.value(), b.value() - b_low)};
}

Interval ratio_interval(const Rate& a, const Rate& b) {
  if (a.counts.events == 0 || b.counts.events == 0) return {};
  const auto variance = [](Proportion each) { return (1 / each.events) - (1 / each.count); };
  const Estimate log_ratio{.value = std::log(a.value() / b.value()),
                           .se = std::sqrt(variance(a.effective()) + variance(b.effective()))};
  return {.low = std::exp(log_ratio.low()), .high = std::exp(log_ratio.high())};
}

double trend_z(const People& people, std::span<const Row> rows, std::span<const double> positions,
               const Events& events) {
  Moments spread;
  for (const double position : positions) spread.add(position, 1);
  const double rate = static_cast<double>(std::ranges::count(events, 1)) / spread.count;
  const double variance = rate * (1 - rate) * spread.squares;
  if (!(variance > 0)) return kNotEstimable;
  std::vector<double> products(rows.size());
  double sum = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) sum += products[i] = (positions[i] - spread.mean) * (events[i] - rate);
  for (double& product : products) product -= sum / spread.count;
  return sum / std::sqrt(variance * people.design_effect(rows, products));
}

std::vector<FlagRates> flag_rates(const Roc& roc, std::span<const std::uint32_t> people,
                                  std::span<const std::size_t> ranks) {
  const auto share = [](double part, double rest) { return Rate{.counts = {part, part + rest}}; };
  std::vector<FlagRates> all;
  for (const std::size_t rank : ranks) {
    const auto [tp, fp, tn, fn] = roc.confusion(rank);
    all.push_back({{tp, fp, tn, fn}, share(tp, fn), share(tn, fp), share(tp, fp), share(tn, fn)});
  }
  if (!people.empty()) allow_for_people(all, roc, people, ranks);
  return all;
}

}  // namespace riskbench
