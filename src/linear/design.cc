#include "linear/design.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"
#include "data/levels.h"

namespace riskbench {

namespace {

bool is_zero_or_one(double value) { return value == 0 || value == 1; }

// Drops the values in the outer 2% at each end. One wild value would otherwise set the scale, and a ridge penalty
// on that scale would flatten the slope.
CodeMap<std::uint32_t> without_tails(const Column& column, CodeMap<std::uint32_t> counts, std::size_t total) {
  const std::size_t tail = (total + 49) / 50;
  std::size_t below = 0;
  for (Code code = 0; code < column.level_count(); ++code) {
    const std::size_t before = std::exchange(below, below + counts[code]);
    if (below <= tail || before + tail >= total) counts[code] = 0;
  }
  return counts;
}

}  // namespace

Coding number_coding(const Column& column, std::span<const Row> rows) {
  const CodeMap<std::uint32_t> counts = count_codes(column, rows);
  Coding coding{.column = column.name, .is_number = true, .flags_missing = counts[kMissing] > 0};
  const auto fits_indicator = [&](Code code) { return counts[code] == 0 || is_zero_or_one(column.values[code]); };
  if (std::ranges::all_of(first_rows(column.level_count()), fits_indicator)) return coding;
  const Moments central = moments_of(column, without_tails(column, counts, rows.size() - counts[kMissing]));
  const auto [count, mean, squares] = central.squares > 0 ? central : moments_of(column, counts);
  coding.mean = mean;
  if (squares > 0) coding.sd = std::sqrt(squares / count);
  return coding;
}

Coding level_coding(const Column& column, std::span<const Row> rows, std::optional<Code> reference,
                    std::size_t most_levels) {
  const CodeMap<std::uint32_t> counts = count_codes(column, rows);
  Coding coding{.column = column.name, .flags_missing = counts[kMissing] > 0};
  std::vector<Code> present = present_codes(column, counts);
  if (present.empty()) return coding;
  const Code base = reference.value_or(present.front());
  coding.reference = column.label(base);
  std::erase(present, base);
  for (const Code code : commonest_codes(std::move(present), counts, most_levels)) {
    coding.levels.push_back(column.label(code));
  }
  return coding;
}

Design::Design(const std::vector<Coding>& codings, const Columns& columns) : columns_(columns) {
  for (std::size_t i = 0; i < codings.size(); ++i) {
    const Coding& coding = codings[i];
    const Column& column = *columns[i];
    const bool is_flag =
        coding.is_number && coding.mean == 0 && coding.sd == 1 && std::ranges::all_of(column.values, is_zero_or_one);
    const bool is_dense = coding.is_number && !is_flag;
    if (is_dense) {
      numbers_.push_back({.column = &column, .mean = coding.mean, .inverse_sd = 1 / coding.sd});
      dense_terms_.push_back(static_cast<int>(term_count_));
    }
    if (!is_dense || coding.flags_missing) {
      CodeMap<std::uint32_t> term_of(column, 0);
      for (const auto [code, place] : match_labels(column, coding.levels)) term_of[code] = term_count_ + place;
      if (const std::optional<Code> one = is_flag ? column.find("1") : std::nullopt) term_of[*one] = term_count_;
      if (coding.flags_missing) term_of[kMissing] = term_count_ + coding.term_count() - 1;
      indicators_.push_back({.column = &column, .term_of = std::move(term_of)});
    }
    term_count_ += coding.term_count();
  }
  if (term_count_ > kMostTerms) {
    throw InputError(
        "These predictors make {} terms, and a regression's limit is {}. Leave out those with many levels.",
        with_commas(term_count_), with_commas(kMostTerms));
  }
}

void Design::fill(std::span<const Row> rows, TermBlock& block) const {
  const std::size_t width = dense_terms_.size();
  block.dense_terms = dense_terms_;
  block.dense.assign(rows.size() * width, 1);
  for (std::size_t term = 1; term < width; ++term) {
    const auto [column, mean, inverse_sd] = numbers_[term - 1];
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Code code = column->codes[rows[i]];
      block.dense[(i * width) + term] = code == kMissing ? 0 : (column->values[code] - mean) * inverse_sd;
    }
  }
  const std::size_t most = block.most_indicators = indicators_.size();
  block.indicators.resize(rows.size() * most);
  block.indicator_counts.assign(rows.size(), 0);
  std::uint32_t* listed = block.indicators.data();
  std::uint32_t* counts = block.indicator_counts.data();
  for (const auto& [column, term_of] : indicators_) {
    const Code* codes = column->codes.data();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::uint32_t term = term_of[codes[rows[i]]];
      listed[(i * most) + counts[i]] = term;
      counts[i] += term != 0 ? 1 : 0;
    }
  }
}

}  // namespace riskbench
