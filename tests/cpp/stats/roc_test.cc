#include "stats/roc.h"

#include <gtest/gtest.h>

#include <cmath>

#include "stats/p_values.h"
#include "support.h"

namespace riskbench {
namespace {

using Scores = std::vector<std::uint32_t>;

// DeLong's estimate of the AUC of `a`, less that of `b` if given, from every pair.
Estimate slow_auc(const Scores& a, const Scores& b, const Events& events) {
  const auto win = [](std::uint32_t x, std::uint32_t y) { return x == y ? 0.5 : static_cast<double>(x > y); };
  Estimate result{.se = 0};
  for (const std::uint8_t event : Events{0, 1}) {
    std::vector<double> placements;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (events[i] != event) continue;
      double wins = 0;
      double pairs = 0;
      for (std::size_t j = 0; j < a.size(); ++j) {
        if (events[j] == event) continue;
        const auto [with, without] = event == 1 ? std::pair(i, j) : std::pair(j, i);
        wins += win(a[with], a[without]) - (b.empty() ? 0 : win(b[with], b[without]));
        pairs += 1;
      }
      placements.push_back(wins / pairs);
    }
    const auto count = static_cast<double>(placements.size());
    result.value = 0;
    for (const double each : placements) result.value += each / count;
    for (const double each : placements) result.se += std::pow(each - result.value, 2) / (count - 1) / count;
  }
  result.se = std::sqrt(result.se);
  return result;
}

Scores random_scores(std::size_t count, std::uint32_t levels, Random& random) {
  Scores scores(count);
  for (std::uint32_t& score : scores) score = random.below(levels);
  return scores;
}

}  // namespace

TEST(Roc, AgreesWithCountingEveryPair) {
  Random random(6);
  for (int trial = 0; trial < 60; ++trial) {
    const std::uint32_t levels = 1 + random.below(trial % 2 == 0 ? 5 : 500);
    const Events events = random_events(30 + random.below(100), random);
    const Scores a = random_scores(events.size(), levels, random);
    const Scores b = random_scores(events.size(), levels, random);
    const Roc roc(a, levels, events);
    for (const auto& [fast, slow] : {std::pair(roc.auc(), slow_auc(a, {}, events)),
                                     std::pair(roc.auc_minus(Roc(b, levels, events)), slow_auc(a, b, events))}) {
      EXPECT_NEAR(fast.value, slow.value, 1e-12);
      EXPECT_NEAR(fast.se, slow.se, 1e-12);
    }
  }
}

TEST(Roc, DoesNotDependOnRowOrderInAnyDigit) {
  Random random(7);
  const Events events = random_events(2000, random);
  const Scores scores = random_scores(events.size(), 700, random);
  Rows order = first_rows(events.size());
  random.shuffle(std::span(order));
  const Estimate first = Roc(scores, 700, events).auc();
  const Estimate second = Roc(picked(scores, order), 700, picked(events, order)).auc();
  EXPECT_EQ(first.value, second.value);
  EXPECT_EQ(first.se, second.se);
}

TEST(Roc, CountsMorePairsThanThirtyTwoBitsHold) {
  constexpr std::uint32_t kCases = 400'000;
  Events events(kCases);
  for (std::uint32_t i = 0; i < kCases; ++i) events[i] = i % 2;
  EXPECT_DOUBLE_EQ(Roc(first_rows(kCases), kCases, events).auc().value, 0.5 + (1.0 / kCases));
}

TEST(Roc, IsNotEstimableWithoutBothClasses) {
  EXPECT_TRUE(std::isnan(Roc({}, 0, {}).auc().value));
  EXPECT_TRUE(std::isnan(Roc({0, 1}, 2, {1, 1}).auc().value));
  const Estimate one_event = Roc({0, 1, 2}, 3, {0, 1, 0}).auc();
  EXPECT_EQ(one_event.value, 0.5);
  EXPECT_TRUE(std::isnan(one_event.se));
}

// R: pchisq(1400, 3, lower.tail = FALSE); 2 * pnorm(-30); p.adjust(c(.01, NA, .04, .03), "holm")
TEST(PValues, MatchRInTheFarTail) {
  EXPECT_NEAR(chi_square_p({.chi2 = 1400, .df = 3}) / 2.945619361016e-303, 1, 1e-9);
  EXPECT_NEAR(two_sided_normal_p(-30) / 9.813427854296e-198, 1, 1e-9);
  const std::vector<double> adjusted = holm_adjusted(std::vector<double>{0.01, kNotEstimable, 0.04, 0.03});
  EXPECT_TRUE(std::isnan(adjusted[1]));
  EXPECT_EQ(picked(adjusted, Rows{0, 2, 3}), (std::vector<double>{0.03, 0.06, 0.06}));
}

}  // namespace riskbench
