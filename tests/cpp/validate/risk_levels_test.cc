#include "validate/risk_levels.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support.h"

namespace riskbench {

TEST(EvidentCutPoints, AgreeWithAsManyRowsAsTheBestOfAllCutPoints) {
  Random random(31);
  for (int round = 0; round < 200; ++round) {
    Cells scores;
    Cells names;
    for (int row = 0; row < 25; ++row) {
      const std::uint32_t score = random.below(8);
      scores.push_back(std::to_string(score));
      names.push_back(std::to_string(row < 3 ? row : std::min(2U, (score + random.below(1 + (round % 9))) / 4)));
    }
    const Table table = table_of({{"score", scores}, {"level", names}});
    Score score(table.column("score"), table);
    score.reversed = round % 2 == 1;
    const Column levels = recorded_levels(Score(table.column("level"), table));
    const auto agreeing = [&](double first, double second) {
      return std::ranges::count_if(first_rows(25), [&](Row row) {
        const double value = std::stod(scores[row]);
        const Code band = (value >= first ? 1 : 0) + (value >= second ? 1 : 0);
        return levels.codes[row] == (score.reversed ? 2 - band : band);
      });
    };
    std::ptrdiff_t most = 0;
    for (int first = 0; first <= 8; ++first) {
      for (int second = first; second <= 8; ++second) most = std::max(most, agreeing(first, second));
    }
    const std::vector<double> found = evident_cut_points(score, levels);
    EXPECT_EQ(agreeing(found[0], found[1]), most);
  }
}

}  // namespace riskbench
