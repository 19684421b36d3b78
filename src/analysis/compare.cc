#include <algorithm>
#include <chrono>
#include <set>

#include "analysis/analysis.h"
#include "analysis/leaderboard.h"
#include "analysis/leaks.h"
#include "analysis/predictors.h"
#include "analysis/tree_figure.h"
#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {
namespace {

using Kind = Contender::Kind;

// Fits one part of one model, and predicts the held-out rows.
class FitTask : public Job {
 public:
  FitTask(std::function<std::unique_ptr<Training>()> start, const Table& table, Rows held_out, bool describes_tree)
      : start_(std::move(start)), table_(table), held_out_(std::move(held_out)), describes_tree_(describes_tree) {}

  double step() override {
    constexpr double kFittingShare = 0.9;
    constexpr std::size_t kRowsPerStep = 50'000;
    if (!model_) return kFittingShare * fit();
    const std::size_t done = predictions_.size();
    const auto more =
        model_->predict(table_, std::span(held_out_).subspan(done, std::min(kRowsPerStep, held_out_.size() - done)));
    predictions_.insert(predictions_.end(), more.begin(), more.end());
    return predictions_.size() == held_out_.size() ? 1 : kFittingShare;
  }

  Output take_output() override {
    Json details = {{"seconds", seconds_.count()}};
    const auto* tree = dynamic_cast<const DecisionTree*>(model_.get());
    if (describes_tree_ && tree != nullptr) details["tree"] = tree_nodes(*tree);
    return {.json = details.dump(), .values = std::move(predictions_)};
  }

 private:
  double fit() {
    const auto began = std::chrono::steady_clock::now();
    if (!training_) training_ = start_();
    const double done = training_->step();
    if (done == 1) model_ = std::exchange(training_, nullptr)->take_model();
    seconds_ += std::chrono::steady_clock::now() - began;
    return done;
  }

  std::function<std::unique_ptr<Training>()> start_;
  const Table& table_;
  Rows held_out_;
  bool describes_tree_;
  std::unique_ptr<Training> training_;
  std::unique_ptr<Model> model_;
  std::vector<double> predictions_;
  std::chrono::duration<double> seconds_{};
};

// Models, existing scores and the base rate, each fitted to the same training rows and tested on the rest.
class Comparison : public Analysis {
 public:
  Comparison(const Json& options, const Table& table, Random random)
      : table_(table),
        outcome_(options["outcome"], table),
        predictors_(options, table, *outcome_.column, outcome_),
        validation_(options["validation"], table, outcome_, random),
        groupings_(grouping_columns(options["groups"], table)),
        random_(random) {
    enter_contenders(options);
    plan_tasks();
  }

  [[nodiscard]] std::size_t task_count() const override { return tasks_.size(); }

  [[nodiscard]] Json for_other_workers(Json options) const override {
    if (validation_.person != nullptr) options["validation"]["person"] = validation_.person->name;
    return predictors_.settled(std::move(options));
  }

  std::unique_ptr<Job> start_task(std::size_t index) override {
    const Task& task = tasks_[index];
    const auto start = [&, this] {
      const Contender& contender = *task.contender;
      if (set_of_ == nullptr || set_of_->contender != task.contender || set_of_->round != task.round) {
        set_ = validation_.training_set(task.round, contender.predictors, contender.needed());
        set_of_ = &task;
      }
      return contender.learner->start(set_, contender.params, random_.stream(Purpose::fit, task.round), task.part);
    };
    const bool is_shown = validation_.round_count() == 1 || task.round == validation_.round_count();
    return std::make_unique<FitTask>(start, table_, validation_.held_out_rows(task.round), is_shown);
  }

  void accept(std::size_t index, const Output& output) override {
    const Task& task = tasks_[index];
    Contender& contender = *task.contender;
    const Rows rows = validation_.held_out_rows(task.round);
    contender.predictions.resize(table_.row_count);
    for (std::size_t i = 0; i < rows.size(); ++i) contender.predictions[rows[i]] += task.weight * output.values[i];
    const Json details = Json::parse(output.json);
    contender.fit_seconds += details["seconds"].get<double>();
    if (details.contains("tree")) contender.tree_nodes = details["tree"];
  }

  std::unique_ptr<Job> start_report() override {
    set_ = {};
    return std::make_unique<Leaderboard>(table_, outcome_, predictors_, validation_, groupings_, contenders_);
  }

 private:
  struct Task {
    Contender* contender;
    std::size_t round;
    std::size_t part;
    double weight;
  };

  void enter_contenders(const Json& options) {
    const Columns& predictors = predictors_.kept;
    for (const Column* column : {validation_.person, validation_.split}) {
      if (std::ranges::count(predictors, column) == 0) continue;
      throw InputError("{} decides which rows are held out. Remove it from the predictors.", in_quotes(column->name));
    }
    for (const Json& model : options["models"]) {
      contenders_.push_back({.id = model["id"],
                             .learner = &learner_named(model["learner"]),
                             .params = model["params"],
                             .predictors = predictors});
    }
    const Learner* logistic = &learner_named("logistic");
    const Json plain = {{"ridge", 1e-6}};
    for (const Score& score : scores_of(options, table_)) {
      refuse_if_fitted(table_, *score.column, "it has seen the test rows. Add a logistic model instead");
      contenders_.push_back({.id = score.column->name,
                             .kind = Kind::score,
                             .learner = logistic,
                             .params = plain,
                             .predictors = {score.column},
                             .score = score});
    }
    contenders_.push_back({.id = "(base rate)", .kind = Kind::base_rate, .learner = logistic, .params = plain});
    std::set<std::string> ids;
    for (const Contender& contender : contenders_) {
      if (ids.insert(contender.id).second) continue;
      throw InputError("Two rows of the leaderboard would be called {}. Give each model its own \"id\".",
                       in_quotes(contender.id));
    }
  }

  // Whole models go first and parts last, so that the short tasks fill the workers' last gaps.
  void plan_tasks() {
    for (Contender& contender : contenders_) {
      if (contender.score && !validation_.can_train(contender.needed())) continue;
      const std::vector<double> weights = contender.learner->part_weights(contender.params);
      const bool refits_to_draw = contender.learner->name == "tree" && validation_.round_count() > 1;
      for (std::size_t round = 0; round < validation_.round_count() + (refits_to_draw ? 1 : 0); ++round) {
        for (std::size_t part = 0; part < weights.size(); ++part)
          tasks_.push_back({&contender, round, part, weights[part]});
      }
    }
    std::ranges::stable_partition(tasks_, [](const Task& task) { return task.weight == 1; });
  }

  const Table& table_;
  Outcome outcome_;
  Predictors predictors_;
  Validation validation_;
  Columns groupings_;
  Random random_;
  std::vector<Contender> contenders_;
  std::vector<Task> tasks_;
  TrainingSet set_;  // kept, with its bins, for the next part of the same model
  const Task* set_of_ = nullptr;
};

}  // namespace

AnalysisType compare_analysis() {
  using shapes::column;
  using shapes::list;
  return {
      .name = "compare",
      .options = {shapes::required("outcome", binary_outcome_shape()),
                  shapes::required("predictors", list(column(), 1)), shapes::required("models", list(model_shape(), 1)),
                  confirmed_option(), validation_option(), shapes::optional("scores", list(column()), Json::array()),
                  lower_is_riskier_option(), groups_option()},
      .open = [](const Json& options, const Table& table, Random random) -> std::unique_ptr<Analysis> {
        return std::make_unique<Comparison>(options, table, random);
      }};
}

}  // namespace riskbench
