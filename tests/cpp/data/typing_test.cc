#include "data/typing.h"

#include <gtest/gtest.h>

#include "data/column_transfer.h"
#include "support.h"

namespace riskbench {

TEST(Typing, MissingIsNeverZero) {
  const Column column = column_of("x", {"2", "", "NA", " null ", ".", "#N/A", "0", "2.0", "-0"});
  EXPECT_EQ(column.values, (std::vector<double>{0, 2}));
  EXPECT_EQ(column.codes, (std::vector<Code>{1, kMissing, kMissing, kMissing, kMissing, kMissing, 0, 1, 0}));
}

TEST(Typing, MergesLabelsUnderTheirCommonestSpelling) {
  const Column column = column_of("x", {"YES", "no", "Yes", " Yes "});
  EXPECT_EQ(column.type, ColumnType::category);
  EXPECT_EQ(column.labels, (Cells{"no", "Yes"}));
  EXPECT_EQ(column.find("yes"), 1U);
}

TEST(Typing, TakesOnePaddedCountAsASlip) {
  const Column column =
      column_of("priors", cells_of(300, [](std::size_t i) { return i == 0 ? "05" : std::to_string(i % 40); }));
  EXPECT_EQ(column.values.size(), 40U);
}

TEST(Typing, PutsZeroBelowAnOpenRange) {
  EXPECT_EQ(column_of("income", {"400-999", "<400", ">999", "0"}).labels, (Cells{"0", "<400", "400-999", ">999"}));
}

TEST(Typing, KeepsLeadingZeros) {
  const Column column = column_of("id", cells_of(300, [](std::size_t i) { return "00" + std::to_string(i); }));
  EXPECT_EQ(column.type, ColumnType::text);
  EXPECT_EQ(column.label(column.codes[7]), "007");
}

TEST(Typing, AStrayWordMakesAProblemAndNotACategory) {
  const Column column = column_of("score", {"1", "2", "refused", "3", "4"});
  EXPECT_TRUE(column.is_number());
  EXPECT_EQ(column.reading.strays, Cells{"refused"});
  EXPECT_NE(column.reading.problem.find("row 3"), std::string::npos);
}

TEST(Typing, AColumnWithVeryManySpellingsStillMergesEqualValues) {
  constexpr std::size_t kDistinct = 40'000;
  const Column column =
      column_of("x", cells_of(2 * kDistinct, [](std::size_t i) { return std::to_string(i % kDistinct); }));
  ASSERT_EQ(column.level_count(), kDistinct);
  for (Row row = 0; row < 2 * kDistinct; ++row) ASSERT_EQ(column.codes[row], row % kDistinct);
}

TEST(ColumnTransfer, KeepsEverythingThatAnAnalysisUses) {
  Random random(5);
  for (const auto& column : mixed_table(1500, random).columns) {
    const Column copy = unpacked_column(packed_column(*column));
    EXPECT_EQ(std::tie(copy.name, copy.type, copy.codes, copy.values, copy.labels),
              std::tie(column->name, column->type, column->codes, column->values, column->labels));
  }
}

}  // namespace riskbench
