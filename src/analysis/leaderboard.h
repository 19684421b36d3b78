#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/learners.h"
#include "analysis/predictors.h"
#include "analysis/roc_report.h"
#include "analysis/subgroups.h"
#include "analysis/validation.h"

namespace riskbench {

// A model, an existing score or the base rate, and what its tasks have reported.
struct Contender {
  enum class Kind : std::uint8_t { model, score, base_rate };

  std::string id;
  Kind kind = Kind::model;
  const Learner* learner = nullptr;
  Json params;
  Columns predictors;
  std::optional<Score> score;

  std::vector<double> predictions;  // for each held-out row of the table; empty if it could not be fitted
  double fit_seconds = 0;
  Json tree_nodes;  // of a decision tree

  // A row must have these for the contender to use it.
  [[nodiscard]] Columns needed() const { return score ? predictors : Columns(); }
};

// Measures contenders on the held-out rows, and reports a comparison.
class Leaderboard : public StepList {
 public:
  Leaderboard(const Table& table, const Outcome& outcome, const Predictors& predictors, const Validation& validation,
              Columns groupings, const std::vector<Contender>& contenders);

  Output take_output() override;

 private:
  struct Standing {
    const Contender* contender;
    Estimate auc;
    Json series;
    std::vector<std::pair<Json, std::string>> rows;  // with its note, for each subgroup
  };

  // How the contender orders these rows, as a value at each one's place in the table.
  [[nodiscard]] std::vector<double> risks_of(const Contender& contender, const Rows& rows, bool by_fold) const;
  [[nodiscard]] Roc roc_of(const std::vector<double>& risks, const Rows& rows) const;
  void measure(const Contender& contender);
  void rank();
  void compare_with_benchmarks(const Contender& model);
  void show_trees();
  void explain();

  const Table& table_;
  const Outcome& outcome_;
  const Validation& validation_;
  Columns groupings_;
  const std::vector<Contender>& contenders_;
  std::vector<Subgroup> subgroups_;
  std::vector<Standing> standings_;
  std::vector<const Contender*> benchmarks_;  // the scores, best first, and then the first logistic model
  const Contender* best_model_ = nullptr;
  bool has_differences_ = false;
  Result result_;
};

}  // namespace riskbench
