#include "linear/logistic_learner.h"

#include <utility>

#include "linear/newton.h"

namespace riskbench {
namespace {

constexpr std::size_t kMostLevels = 100;

class LogisticModel : public Model {
 public:
  LogisticModel(std::vector<Coding> codings, std::vector<double> coefficients)
      : codings_(std::move(codings)), coefficients_(std::move(coefficients)) {}

  [[nodiscard]] std::vector<double> predict(const Table& table, std::span<const Row> rows) const override {
    Columns columns;
    for (const Coding& coding : codings_) columns.push_back(&table.column(coding.column));
    return predicted_means(Design(codings_, columns), Family::logistic, coefficients_, rows);
  }

 private:
  std::vector<Coding> codings_;
  std::vector<double> coefficients_;
};

// The commonest level is the reference, so that rare and unseen levels are treated as the usual case.
Coding coding_for(const Column& column, std::span<const Row> rows) {
  if (column.is_number()) return number_coding(column, rows);
  const CodeMap<std::uint32_t> counts = count_codes(column, rows);
  Code commonest = 0;
  for (Code code = 1; code < column.level_count(); ++code)
    commonest = counts[code] > counts[commonest] ? code : commonest;
  return level_coding(column, rows, commonest, kMostLevels - 1);
}

std::vector<Coding> codings_for(const TrainingSet& set) {
  std::vector<Coding> codings;
  for (const Column* column : set.predictors) codings.push_back(coding_for(*column, set.rows));
  return codings;
}

class LogisticTraining : public Training {
 public:
  LogisticTraining(const TrainingSet& set, double ridge)
      : codings_(codings_for(set)),
        fit_(Design(codings_, set.predictors), yes_no_response(set.rows, set.events), {.ridge = ridge}) {}

  double step() override { return fit_.step(); }
  std::unique_ptr<Model> take_model() override {
    return std::make_unique<LogisticModel>(std::move(codings_), fit_.coefficients());
  }

 private:
  std::vector<Coding> codings_;
  Newton fit_;
};

}  // namespace

std::unique_ptr<Training> start_logistic(const TrainingSet& set, double ridge) {
  return std::make_unique<LogisticTraining>(set, ridge);
}

}  // namespace riskbench
