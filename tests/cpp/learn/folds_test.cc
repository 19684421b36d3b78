#include "learn/folds.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "base/ranks.h"
#include "support.h"

namespace riskbench {
namespace {

double events_in(const Events& events, const Rows& cases) {
  return static_cast<double>(std::ranges::count(picked(events, cases), 1));
}

}  // namespace

TEST(Folds, ShareOutEachClassInProportion) {
  Random random(9);
  for (const std::vector<double>& sizes : {std::vector<double>{0.3, 0.7}, std::vector<double>(5, 0.2)}) {
    const Events events = random_events(1003, random);
    const Folds folds = stratified_folds(events, {}, sizes, random);
    for (std::size_t fold = 0; fold < sizes.size(); ++fold) {
      EXPECT_NEAR(events_in(events, cases_in(folds, fold)), sizes[fold] * events_in(events, first_rows(1003)), 1);
      EXPECT_NEAR(cases_in(folds, fold).size(), sizes[fold] * 1003, 2);
    }
    EXPECT_NE(folds, stratified_folds(events, {}, sizes, Random(1)));
  }
}

TEST(Folds, KeepEachPersonTogetherAndStayBalanced) {
  Random random(10);
  const Events events = random_events(3000, random);
  Rows codes(events.size());
  for (Row& code : codes) code = random.below(1 + random.below(900));
  const Rows people = rank_codes(codes, 900).ranks;
  const Folds folds = stratified_folds(events, people, std::array{1.0, 1.0, 1.0}, random);
  for (std::size_t i = 0; i < people.size(); ++i)
    EXPECT_EQ(folds[i], folds[std::ranges::find(people, people[i]) - people.begin()]);
  for (std::size_t fold = 0; fold < 3; ++fold) {
    EXPECT_NEAR(cases_in(folds, fold).size(), 1000, 10);
    EXPECT_NEAR(events_in(events, cases_in(folds, fold)), events_in(events, first_rows(3000)) / 3, 5);
  }
}

}  // namespace riskbench
