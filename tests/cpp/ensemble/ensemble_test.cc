#include <gtest/gtest.h>

#include <cmath>

#include "ensemble/boosting.h"
#include "ensemble/forest.h"
#include "support.h"

namespace riskbench {
namespace {

class EnsembleTest : public testing::Test {
 protected:
  [[nodiscard]] double brier_on_new_cases(const std::unique_ptr<Training>& training) const {
    const std::vector<double> predictions = fitted(training)->predict(new_table, first_rows(new_table.row_count));
    double sum = 0;
    for (std::size_t i = 0; i < predictions.size(); ++i) sum += std::pow(predictions[i] - new_events[i], 2);
    return sum / static_cast<double>(predictions.size());
  }

  Random random{16};
  Table table = mixed_table(2000, random);
  TrainingSet set = training_set_of(table, signal_events(table, random));
  Table new_table = mixed_table(3000, random);
  Events new_events = signal_events(new_table, random);
  GrowthOptions forest_growth{.split = {.min_leaf = 10}, .features_per_split = 6};
};

}  // namespace

// With one predictor of three levels and three leaves, each leaf is a level, and boosting is plain arithmetic.
TEST(Boosting, AgreesWithNewtonStepsInDoublePrecision) {
  const std::array<double, 3> sizes = {200, 300, 500};
  const std::array<double, 3> events = {10, 120, 400};
  Cells cells;
  Events outcomes;
  for (int level = 0; level < 3; ++level) {
    for (int i = 0; i < sizes[level]; ++i) {
      cells.push_back(std::to_string(level));
      outcomes.push_back(i < events[level] ? 1 : 0);
    }
  }
  const Table table = table_of({{"x", cells}});
  TrainingSet set = training_set_of(table, outcomes);
  const auto model =
      fitted(start_boosting(set, {.growth = {.max_leaves = 3}, .rounds = 8, .learning_rate = 0.1, .l2 = 2}, Random(1)));
  const std::vector<double> fast = model->predict(table, Rows{0, 200, 500});
  for (int level = 0; level < 3; ++level) {
    double rate = 0.53;
    for (int round = 0; round < 8; ++round) {
      const double step = (events[level] - (sizes[level] * rate)) / ((sizes[level] * rate * (1 - rate)) + 2);
      rate = 1 / (1 + std::exp(-std::log(rate / (1 - rate)) - (0.1 * step)));
    }
    EXPECT_NEAR(fast[level], rate, 1e-6);
  }
}

TEST(Boosting, StaysFiniteOnSeparableCases) {
  const Table table = table_of({{"x", {"1", "2", "3", "4"}}});
  TrainingSet set = training_set_of(table, {0, 0, 1, 1});
  const auto rates =
      fitted(start_boosting(set, {.growth = {.max_leaves = 4}, .rounds = 3000}, Random(1)))->predict(table, Rows{0, 3});
  EXPECT_NEAR(rates[0], 0, 1e-4);
  EXPECT_NEAR(rates[1], 1, 1e-4);
}

// The true rates score about 0.176 and the base rate about 0.23.
TEST_F(EnsembleTest, EarlyStoppingPreventsOverfitting) {
  BoostingOptions options{
      .growth = {.split = {.min_leaf = 10}, .max_leaves = 8}, .rounds = 300, .learning_rate = 0.2, .l2 = 1};
  EXPECT_GT(brier_on_new_cases(start_boosting(set, options, random)), 0.195);
  options.early_stopping = true;
  EXPECT_LT(brier_on_new_cases(start_boosting(set, options, random)), 0.187);
}

TEST_F(EnsembleTest, AForestBeatsOneOfItsTrees) {
  EXPECT_GT(brier_on_new_cases(start_forest(set, forest_growth, 0, 1, random)), 0.2);
  EXPECT_LT(brier_on_new_cases(start_forest(set, forest_growth, 0, 60, random)), 0.187);
}

TEST_F(EnsembleTest, AForestIsTheSameHoweverItIsSharedOut) {
  const auto part = [&](std::uint32_t first, std::uint32_t count) {
    return fitted(start_forest(set, forest_growth, first, count, random))->predict(table, set.rows);
  };
  const auto whole = part(0, 5);
  const auto head = part(0, 2);
  const auto tail = part(2, 3);
  for (const Row row : set.rows) ASSERT_NEAR(whole[row], (0.4 * head[row]) + (0.6 * tail[row]), 1e-12);
}

TEST_F(EnsembleTest, ARowScoresTheSameAloneAsInABatch) {
  const auto model = fitted(start_forest(set, forest_growth, 0, 5, random));
  const std::vector<double> batch = model->predict(new_table, first_rows(3000));
  for (const Row row : {0, 1023, 1024, 2999}) EXPECT_EQ(model->predict(new_table, Rows{row})[0], batch[row]);
}

}  // namespace riskbench
