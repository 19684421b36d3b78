#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/table.h"

namespace riskbench {

inline constexpr std::size_t kMostTerms = 2'000;

// How one predictor becomes terms: a standardised number or an indicator for each listed level, and then
// perhaps an indicator of missing. Any other level is the reference; a missing number is the mean.
// Numbers that are all 0 or 1 are left as they are.
struct Coding {
  std::string column;
  bool is_number = false;
  double mean = 0;
  double sd = 1;
  std::vector<std::string> levels;
  std::string reference;
  bool flags_missing = false;

  [[nodiscard]] std::size_t term_count() const { return (is_number ? 1 : levels.size()) + (flags_missing ? 1 : 0); }
};

Coding number_coding(const Column& column, std::span<const Row> rows);

// Indicators for at most `most_levels` of the levels in these rows, the commonest. The reference is the first
// level unless one is given.
Coding level_coding(const Column& column, std::span<const Row> rows, std::optional<Code> reference,
                    std::size_t most_levels);

// Neighbouring terms, such as those of one predictor.
struct TermRange {
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] bool holds(std::size_t term) const { return term >= first && term < first + count; }
};

// Some rows' terms. Indicators are mostly 0, so only those that are 1 are listed.
struct TermBlock {
  std::span<const int> dense_terms;
  std::vector<double> dense;  // for each row, the design's dense terms
  std::vector<std::uint32_t> indicators;
  std::vector<std::uint32_t> indicator_counts;
  std::size_t most_indicators = 0;

  [[nodiscard]] std::size_t size() const { return indicator_counts.size(); }

  // Ascending.
  [[nodiscard]] std::span<const std::uint32_t> indicators_of(std::size_t row) const {
    return std::span(indicators).subspan(row * most_indicators, indicator_counts[row]);
  }

  // Calls use(term, value) for a row's dense terms, and for its indicators that are 1.
  template <typename Use>
  void for_each_term(std::size_t row, Use use) const {
    const double* values = &dense[row * dense_terms.size()];
    for (const int term : dense_terms) use(term, *values++);
    for (const std::uint32_t term : indicators_of(row)) use(term, 1.0);
  }
};

// As many rows from `start` on as make one block.
inline std::span<const Row> block_at(std::span<const Row> rows, std::size_t start) {
  return rows.subspan(start, std::min<std::size_t>(256, rows.size() - start));
}

// The terms of a linear model, the intercept first, bound to the columns that supply them.
class Design {
 public:
  Design(const std::vector<Coding>& codings, const Columns& columns);

  [[nodiscard]] std::size_t term_count() const { return term_count_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }

  // The intercept, and the numbers other than columns of 0 and 1.
  [[nodiscard]] const std::vector<int>& dense_terms() const { return dense_terms_; }

  void fill(std::span<const Row> rows, TermBlock& block) const;

 private:
  struct Number {
    const Column* column;
    double mean;
    double inverse_sd;
  };
  struct Indicators {
    const Column* column;
    CodeMap<std::uint32_t> term_of;  // 0: none
  };

  Columns columns_;
  std::vector<Number> numbers_;
  std::vector<Indicators> indicators_;
  std::vector<int> dense_terms_ = {0};
  std::size_t term_count_ = 1;
};

}  // namespace riskbench
