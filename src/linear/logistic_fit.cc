#include "linear/logistic_fit.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>

#include "linear/cross_products.h"

namespace riskbench {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t kBlockRows = 256;
constexpr int kMostPasses = 200;

// The fit is one step from done when that step promises less than this gain in log likelihood. A tighter
// bound would make the information singular under separation.
constexpr double kSmallGain = 1e-7;

std::span<const Row> block_at(std::span<const Row> rows, std::size_t start) {
  return rows.subspan(start, std::min(kBlockRows, rows.size() - start));
}

// Term by term, so that equal rows get equal sums wherever they fall in a block.
double logit_of(const Design& design, const TermBlock& block, std::size_t row, const double* coefficients) {
  const double* values = &block.dense[row * design.dense_terms().size()];
  double logit = 0;
  for (const int term : design.dense_terms()) logit += coefficients[term] * *values++;
  for (const std::uint32_t term : block.indicators_of(row)) logit += coefficients[term];
  return logit;
}

// The terms that are not linear combinations of earlier ones: a Cholesky factoring that skips empty pivots.
std::vector<Index> independent_terms(MatrixXd lower) {
  std::vector<Index> kept;
  for (Index term = 0; term < lower.rows(); ++term) {
    const Index rest = lower.rows() - term;
    const double own = lower(term, term);
    lower.col(term).tail(rest) -= lower.bottomLeftCorner(rest, term) * lower.row(term).head(term).transpose();
    const double pivot = lower(term, term);
    const bool independent = pivot > 1e-10 * own;
    lower.col(term).tail(rest) *= independent ? 1 / std::sqrt(pivot) : 0;
    if (independent) kept.push_back(term);
  }
  return kept;
}

}  // namespace

class LogisticFit::Solver {
 public:
  Solver(Design design, Rows rows, Events events, double ridge)
      : design_(std::move(design)), rows_(std::move(rows)), events_(std::move(events)), ridge_(ridge), sums_(design_) {
    const auto event_count = static_cast<double>(std::ranges::count(events_, 1));
    beta = VectorXd::Zero(static_cast<Index>(design_.term_count()));
    beta[0] = std::log((event_count + 0.5) / (static_cast<double>(rows_.size()) - event_count + 0.5));
  }

  double step() {
    const std::size_t blocks = 1 + (1000 / design_.term_count());
    for (std::size_t block = 0; block < blocks && next_row_ < rows_.size(); ++block) add_block();
    if (next_row_ == rows_.size() && finish_pass()) return 1;
    const double passes = passes_ + (static_cast<double>(next_row_) / static_cast<double>(rows_.size()));
    return passes / (passes + 2);
  }

  // The variance of a weighted sum of the coefficients, at the last estimate or the one before.
  [[nodiscard]] double variance(const VectorXd& weights, bool before) const {
    return (before ? earlier_factor_ : factor_).matrixL().solve(VectorXd(weights(kept))).squaredNorm();
  }

  VectorXd beta;
  std::vector<Index> kept;
  double log_likelihood = 0;
  bool converged = false;

 private:
  void start_pass() {
    sums_ = CrossProducts(design_);
    log_likelihood = 0;
    next_row_ = 0;
  }

  void add_block() {
    const std::span rows = block_at(rows_, next_row_);
    design_.fill(rows, block_);
    VectorXd residuals(rows.size());
    VectorXd weights(rows.size());
    for (Index i = 0; i < weights.size(); ++i) {
      const double sign = events_[next_row_++] != 0 ? 1 : -1;
      const double margin = sign * logit_of(design_, block_, i, beta.data());
      const double small_odds = std::exp(-std::abs(margin));
      residuals[i] = sign * (margin > 0 ? small_odds : 1) / (1 + small_odds);
      weights[i] = small_odds / ((1 + small_odds) * (1 + small_odds));
      log_likelihood += std::min(margin, 0.0) - std::log1p(small_odds);
    }
    sums_.add(block_, weights, residuals);
  }

  // Takes the next step, and returns whether the fit has ended.
  bool finish_pass() {
    const Index slopes = beta.size() - 1;
    const double objective = log_likelihood - (ridge_ / 2 * beta.tail(slopes).squaredNorm());
    VectorXd gradient = sums_.gradient();
    MatrixXd information = sums_.information();
    gradient.tail(slopes) -= ridge_ * beta.tail(slopes);
    information.diagonal().tail(slopes).array() += ridge_;
    if (passes_++ == 0) kept = independent_terms(information);
    if (passes_ == kMostPasses) return true;
    Eigen::LLT<MatrixXd> factor(information(kept, kept));
    if (objective < best_objective_ - (1e-10 * (1 + std::abs(objective))) || factor.info() != Eigen::Success) {
      change_ /= 2;
      beta(kept) -= change_;
      last_step_ = false;
    } else {
      best_objective_ = objective;
      earlier_factor_ = std::exchange(factor_, std::move(factor));
      converged = last_step_;
      if (converged) return true;
      change_ = factor_.solve(VectorXd(gradient(kept)));
      last_step_ = change_.dot(gradient(kept)) < kSmallGain;
      beta(kept) += change_;
    }
    start_pass();
    return false;
  }

  Design design_;
  Rows rows_;
  Events events_;
  double ridge_;
  CrossProducts sums_;
  std::size_t next_row_ = 0;
  int passes_ = 0;
  bool last_step_ = false;
  double best_objective_ = -HUGE_VAL;
  TermBlock block_;
  VectorXd change_;
  Eigen::LLT<MatrixXd> factor_{MatrixXd()};
  Eigen::LLT<MatrixXd> earlier_factor_{MatrixXd()};
};

LogisticFit::LogisticFit(Design design, Rows rows, Events events, double ridge)
    : solver_(std::make_unique<Solver>(std::move(design), std::move(rows), std::move(events), ridge)) {}
LogisticFit::~LogisticFit() = default;

double LogisticFit::step() { return solver_->step(); }
bool LogisticFit::converged() const { return solver_->converged; }
double LogisticFit::log_likelihood() const { return solver_->log_likelihood; }
std::vector<double> LogisticFit::coefficients() const { return {solver_->beta.begin(), solver_->beta.end()}; }

std::vector<TermEstimate> LogisticFit::estimates(const std::vector<Coding>& codings) const {
  const Index size = solver_->beta.size();
  MatrixXd own_units = MatrixXd::Identity(size, size);  // a column of weights for each coefficient
  Index first = 1;
  for (const Coding& coding : codings) {
    if (coding.is_number) {
      own_units(first, first) = 1 / coding.sd;
      own_units(first, 0) = -coding.mean / coding.sd;
    }
    first += static_cast<Index>(coding.term_count());
  }
  std::vector<TermEstimate> terms(size, {.state = TermState::redundant});
  for (const Index term : solver_->kept) {
    // At a maximum the last step leaves a variance as it was. Under separation each multiplies it by about e.
    const double variance = solver_->variance(own_units.col(term), false);
    if (variance > 1.1 * solver_->variance(own_units.col(term), true)) {
      terms[term].state = TermState::separated;
    } else {
      terms[term] = {.estimate = {.value = own_units.col(term).dot(solver_->beta), .se = std::sqrt(variance)}};
    }
  }
  return terms;
}

std::vector<double> logistic_probabilities(const Design& design, std::span<const double> coefficients,
                                           std::span<const Row> rows) {
  std::vector<double> probabilities;
  TermBlock block;
  for (std::size_t start = 0; start < rows.size(); start += kBlockRows) {
    design.fill(block_at(rows, start), block);
    for (std::size_t i = 0; i < block.indicator_counts.size(); ++i) {
      probabilities.push_back(1 / (1 + std::exp(-logit_of(design, block, i, coefficients.data()))));
    }
  }
  return probabilities;
}

}  // namespace riskbench
