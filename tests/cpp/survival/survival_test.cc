#include <gtest/gtest.h>

#include <cmath>

#include "support.h"
#include "survival/concordance.h"
#include "survival/kaplan_meier.h"
#include "survival/log_rank.h"

namespace riskbench {
namespace {

FollowUp follow_up_of(const std::vector<double>& times, Events events) {
  return {.times = rank_values(times), .events = std::move(events)};
}

}  // namespace

TEST(Concordance, AgreesWithCountingEveryPair) {
  Random random(8);
  for (int trial = 0; trial < 50; ++trial) {
    const Events events = random_events(20 + random.below(80), random);
    const std::uint32_t levels = 1 + random.below(30);
    std::vector<double> times;
    std::vector<std::uint32_t> risks;
    for (std::size_t i = 0; i < events.size(); ++i) {
      times.push_back(random.below(1 + trial));
      risks.push_back(random.below(levels));
    }
    double agreeing = 0;
    double pairs = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
      for (std::size_t j = 0; j < events.size(); ++j) {
        if (events[i] == 0 || times[j] < times[i] || (times[j] == times[i] && events[j] == 1)) continue;
        pairs += 1;
        agreeing += risks[i] == risks[j] ? 0.5 : static_cast<double>(risks[i] > risks[j]);
      }
    }
    const Concordance fast = concordance(follow_up_of(times, events), risks, levels);
    EXPECT_EQ(fast.pairs, pairs);
    EXPECT_DOUBLE_EQ(fast.c.value, agreeing / pairs);
  }
}

TEST(KaplanMeier, CountsDayZeroAndKeepsTheCensoredAtRisk) {
  const KaplanMeier curve(follow_up_of({0, 2, 2, 5}, {1, 1, 0, 0}));
  EXPECT_EQ(curve.at(0).survival, 0.75);
  EXPECT_EQ(curve.at(2).at_risk, 3U);
  EXPECT_DOUBLE_EQ(curve.at(4).survival, 0.5);
  EXPECT_EQ(curve.at(4).at_risk, 1U);
}

TEST(KaplanMeier, IsUnknownPastFollowUpUnlessItReachedZero) {
  EXPECT_TRUE(std::isnan(KaplanMeier(follow_up_of({1, 2}, {1, 0})).at(3).survival));
  EXPECT_EQ(KaplanMeier(follow_up_of({1, 2}, {1, 1})).at(3).survival, 0);
  EXPECT_TRUE(std::isnan(KaplanMeier(follow_up_of({}, {})).at(0).survival));
}

// R: print(survfit(Surv(1:4, status) ~ 1))
TEST(KaplanMeier, MedianOnAFlatHalfIsTheMiddleOfTheStep) {
  EXPECT_EQ(KaplanMeier(follow_up_of({1, 2, 3, 4}, {1, 1, 1, 1})).median(), 2.5);
  EXPECT_EQ(KaplanMeier(follow_up_of({1, 2, 3, 4}, {1, 1, 0, 0})).median(), 2);
}

// R: survdiff(Surv(c(1, 2, 3, 4, 0.5), c(1, 1, 1, 0, 0)) ~ c(0, 1, 0, 1, 2))
TEST(LogRank, LeavesOutGroupsNeverAtRisk) {
  const LogRank result = log_rank(follow_up_of({1, 2, 3, 4, 0.5}, {1, 1, 1, 0, 0}), Rows{0, 1, 0, 1, 2}, 4);
  EXPECT_EQ(result.test.df, 1);
  EXPECT_NEAR(result.test.chi2, 0.6153846153846, 1e-9);
  EXPECT_EQ(log_rank(follow_up_of({1, 2}, {0, 0}), Rows{0, 1}, 2).test.df, 0);
}

}  // namespace riskbench
