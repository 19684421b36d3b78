#pragma once

#include <string>
#include <vector>

#include "analysis/outcome.h"
#include "base/random.h"
#include "learn/folds.h"
#include "learn/training_set.h"
#include "stats/people.h"

namespace riskbench {

// A comparison's "validation".
Field validation_option();

// Which rows each model is fitted to, and which it is tested on. A "case" is a place in `rows`.
class Validation {
 public:
  Validation(const Json& options, const Table& table, const Outcome& outcome, Random random);

  // Each round holds out the cases whose fold has its number.
  [[nodiscard]] std::size_t round_count() const { return round_count_; }
  [[nodiscard]] Rows held_out_rows(std::size_t round) const { return picked(rows, cases_in(folds_, round)); }
  [[nodiscard]] Rows all_held_out_rows() const { return round_count_ == 1 ? held_out_rows(0) : rows; }

  // The cases that a round does not hold out, less any that lack a column in `needed`. A round past the last
  // holds out nothing.
  [[nodiscard]] TrainingSet training_set(std::size_t round, const Columns& predictors, const Columns& needed) const;

  // Whether each round's training set would have cases both with and without the event.
  [[nodiscard]] bool can_train(const Columns& needed) const;

  // Each value's percentile among these rows of its own fold. Folds' models are on slightly different scales, each
  // leaning against its own held-out rows, so ranking their predictions as they stand would lower the AUC.
  [[nodiscard]] std::vector<double> percentiles_in_folds(const std::vector<double>& values,
                                                         const Rows& some_rows) const;

  void add_notices(Result& result) const;

  Rows rows;  // those with an outcome and, for a split by column, a side
  std::string description;
  const Column* person = nullptr;
  People people;
  const Column* split = nullptr;

 private:
  void split_by_column(const std::string& test_label);
  [[nodiscard]] Rows training_rows(std::size_t round, const Columns& needed) const;

  const Table& table_;
  const Outcome& outcome_;
  Folds folds_;
  std::size_t round_count_ = 1;
  std::size_t overlapping_ = 0;  // training rows left out, since their people are tested
};

}  // namespace riskbench
