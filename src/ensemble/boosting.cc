#include "ensemble/boosting.h"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "learn/folds.h"

namespace riskbench {
namespace {

constexpr double kLeastL2 = 1e-3;
constexpr double kLargestStep = 5;  // in log odds, before the learning rate
constexpr float kLargestOdds = 1e30F;

struct BoostedTrees : Model {
  std::shared_ptr<const Binning> binning;
  double base_logit = 0;
  std::vector<Tree> trees;

  [[nodiscard]] std::vector<double> predict(const Table& table, std::span<const Row> rows) const override {
    std::vector<double> scores(rows.size(), base_logit);
    add_leaf_values(trees, BinRows(*binning, table, rows), scores);
    for (double& score : scores) score = 1 / (1 + std::exp(-score));
    return scores;
  }
};

// Boosts on some of a training set's cases. It keeps each case's odds and not their log, so that a round
// needs an exponential for each leaf and none for each case.
class Booster {
 public:
  Booster(TrainingSet& set, Rows cases, const BoostingOptions& options)
      : grower_(binned(set)), options_(options), cases_(std::move(cases)), targets_(set.events.size()) {
    const auto size = static_cast<Eigen::Index>(set.events.size());
    events_.setZero(size);
    odds_.setZero(size);  // Cases that are left out keep odds of 0 and no event, and so have no residual.
    double event_count = 0;
    for (const Row each : cases_) event_count += events_[static_cast<Eigen::Index>(each)] = set.events[each];
    base_logit_ =
        std::log(std::max(event_count, 0.5) / std::max(static_cast<double>(cases_.size()) - event_count, 0.5));
    odds_(cases_) = static_cast<float>(std::exp(base_logit_));
  }

  [[nodiscard]] double base_logit() const { return base_logit_; }

  Tree next_tree() {
    const double l2 = std::max(options_.l2, kLeastL2) * set_targets();
    GrowthOptions growth_options = options_.growth;
    growth_options.split.criterion = SquaredError{.l2 = l2};
    Growth growth = grower_.grow(cases_, targets_, growth_options);
    float* odds = odds_.data();
    for (std::uint32_t node = 0; node < growth.tree.size(); ++node) {
      if (!growth.tree.is_leaf(node)) continue;
      const auto& [sums, cases] = growth.nodes[node];
      const double newton_step = std::clamp(sums.gradient() / (sums.weight() + l2), -kLargestStep, kLargestStep);
      growth.tree.set_value(node, static_cast<float>(options_.learning_rate * newton_step));
      const float factor = std::exp(growth.tree.value(node));
      for (const Row each : cases) odds[each] *= factor;
    }
    return std::move(growth.tree);
  }

 private:
  // Sets each case's residual and variance as whole numbers, and returns their scale: the finest at which no
  // sum can overflow.
  double set_targets() {
    odds_ = odds_.min(kLargestOdds);
    residuals_ = (events_ - ((1 - events_) * odds_)) / (1 + odds_);
    const float scale = 0x1p30F / std::max(residuals_.abs().sum(), 1.0F);
    const float* residuals = residuals_.data();
    for (std::size_t i = 0; Target& target : targets_) {
      const float residual = residuals[i++];
      const float size = std::abs(residual);
      target.gradient = static_cast<std::int32_t>(std::nearbyint(residual * scale));
      target.weight = static_cast<std::int32_t>(std::nearbyint(size * (1 - size) * scale));
    }
    return scale;
  }

  Grower grower_;
  BoostingOptions options_;
  Rows cases_;
  std::vector<Target> targets_;
  Eigen::ArrayXf events_;
  Eigen::ArrayXf odds_;
  Eigen::ArrayXf residuals_;
  double base_logit_ = 0;
};

// Follows the log loss of held-out cases, and notes the round at which it is least.
class StoppingWatch {
 public:
  StoppingWatch(const TrainingSet& set, const Rows& cases, double base_logit)
      : rows_(*set.binned->binning, set.predictors, picked(set.rows, cases)),
        events_(picked(set.events, cases)),
        logits_(cases.size(), base_logit) {}

  void add(const Tree& tree) {
    add_leaf_values({&tree, 1}, rows_, logits_);
    double loss = 0;
    for (std::size_t i = 0; i < logits_.size(); ++i)
      loss += std::log(1 + std::exp(events_[i] != 0 ? -logits_[i] : logits_[i]));
    ++rounds;
    if (loss >= least_loss_) return;
    least_loss_ = loss;
    best_round = rounds;
  }

  std::uint32_t rounds = 0;
  std::uint32_t best_round = 1;

 private:
  BinRows rows_;
  Events events_;
  std::vector<double> logits_;
  double least_loss_ = HUGE_VAL;
};

class BoostingTraining : public Training {
 public:
  BoostingTraining(TrainingSet& set, const BoostingOptions& options, Random random)
      : set_(set), options_(options), rounds_(options.rounds) {
    if (options.early_stopping) {
      const Folds folds =
          stratified_folds(set.events, set.people, std::array{4.0, 1.0}, random.stream(Purpose::inner_folds));
      if (Rows cases = cases_in(folds, 0); !cases.empty()) {
        booster_ = std::make_unique<Booster>(set, std::move(cases), options);
        watch_ = std::make_unique<StoppingWatch>(set, cases_in(folds, 1), booster_->base_logit());
        return;
      }
    }
    start_final_fit();
  }

  double step() override {
    if (watch_) return search_for_rounds() / 2;
    model_->trees.push_back(booster_->next_tree());
    const double done = static_cast<double>(model_->trees.size()) / rounds_;
    return options_.early_stopping ? (1 + done) / 2 : done;
  }

  std::unique_ptr<Model> take_model() override { return std::move(model_); }

 private:
  double search_for_rounds() {
    watch_->add(booster_->next_tree());
    const double patience = std::max(10.0, 2 / options_.learning_rate);
    if (watch_->rounds < rounds_ && watch_->rounds - watch_->best_round < patience) {
      return watch_->rounds / (watch_->rounds + (2 * patience));
    }
    rounds_ = watch_->best_round;
    watch_.reset();
    start_final_fit();
    return 1;
  }

  void start_final_fit() {
    booster_ = std::make_unique<Booster>(set_, first_rows(set_.rows.size()), options_);
    model_->binning = set_.binned->binning;
    model_->base_logit = booster_->base_logit();
  }

  TrainingSet& set_;
  BoostingOptions options_;
  std::uint32_t rounds_;
  std::unique_ptr<Booster> booster_;
  std::unique_ptr<StoppingWatch> watch_;
  std::unique_ptr<BoostedTrees> model_ = std::make_unique<BoostedTrees>();
};

}  // namespace

std::unique_ptr<Training> start_boosting(TrainingSet& set, const BoostingOptions& options, Random random) {
  return std::make_unique<BoostingTraining>(set, options, random);
}

}  // namespace riskbench
