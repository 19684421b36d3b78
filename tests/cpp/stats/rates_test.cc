#include "stats/rates.h"

#include <gtest/gtest.h>

#include "stats/agreement.h"
#include "support.h"

namespace riskbench {

// Newcombe (1998), table II: the first, fourth and last contrasts, by method 10.
TEST(DifferenceInterval, IsNewcombes) {
  const auto expect = [](Proportion a, Proportion b, double low, double high) {
    const Interval interval = difference_interval({a}, {b});
    EXPECT_NEAR(interval.low, low, 5e-5);
    EXPECT_NEAR(interval.high, high, 5e-5);
  };
  expect({56, 70}, {48, 80}, 0.0524, 0.3339);
  expect({5, 56}, {0, 29}, -0.0381, 0.1926);
  expect({10, 10}, {0, 10}, 0.6075, 1);
}

TEST(FlagRates, SweptOverCutoffsAgreeWithEachWorkedOutAlone) {
  constexpr std::size_t kCount = 300;
  Random random(21);
  const People people(
      column_of("person", cells_of(kCount, [&](std::size_t) { return "p" + std::to_string(random.below(120)); })));
  std::vector<std::uint32_t> ranks;
  for (std::size_t i = 0; i < kCount; ++i) ranks.push_back(random.below(40));
  const Events events = random_events(kCount, random);
  const Rows rows = first_rows(kCount);
  const std::vector<std::size_t> cutoffs = {0, 1, 7, 7, 20, 39, 40};
  const std::vector<FlagRates> found = flag_rates(Roc(ranks, 40, events), people.at(rows), cutoffs);
  for (std::size_t i = 0; i < cutoffs.size(); ++i) {
    const auto is_flagged = [&](Row row) { return ranks[row] >= cutoffs[i]; };
    const auto expect = [&](const Rate& rate, const auto& is_among) {
      const Rows among = rows_with(rows, is_among);
      Events right;
      for (const Row row : among) right.push_back(is_flagged(row) == (events[row] == 1) ? 1 : 0);
      const Rate slow = rate_of(people, among, right);
      EXPECT_EQ(rate.counts.events, slow.counts.events);
      EXPECT_EQ(rate.counts.count, slow.counts.count);
      EXPECT_NEAR(rate.inflation, slow.inflation, 1e-9);
    };
    expect(found[i].sensitivity, [&](Row row) { return events[row] == 1; });
    expect(found[i].specificity, [&](Row row) { return events[row] == 0; });
    expect(found[i].ppv, is_flagged);
    expect(found[i].npv, [&](Row row) { return !is_flagged(row); });
  }
}

TEST(Agreement, OfRatersWhoDifferByAConstantIsConsistentButNotAbsolute) {
  const Iccs found = intraclass_correlations({{1, 2, 3, 4}}, {{3, 4, 5, 6}});
  EXPECT_DOUBLE_EQ(found.consistency.value, 1);
  EXPECT_DOUBLE_EQ(found.absolute.value, (10.0 / 3) / ((10.0 / 3) + 4));
}

}  // namespace riskbench
