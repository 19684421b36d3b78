#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "linear/design.h"

namespace riskbench {

// Sums weight * x * x' and residual * x over rows. Eigen multiplies the dense terms; the indicators that are 1
// are added in where they fall.
class CrossProducts {
 public:
  explicit CrossProducts(const Design& design)
      : dense_terms_(design.dense_terms()),
        dense_(Eigen::MatrixXd::Zero(width(), width())),
        dense_gradient_(Eigen::VectorXd::Zero(width())),
        mixed_(Eigen::MatrixXd::Zero(width(), static_cast<Eigen::Index>(design.term_count()))),
        indicators_(Eigen::MatrixXd::Zero(mixed_.cols(), mixed_.cols())),
        gradient_(Eigen::VectorXd::Zero(mixed_.cols())) {}

  void add(const TermBlock& block, const Eigen::Ref<const Eigen::VectorXd>& weights,
           const Eigen::Ref<const Eigen::VectorXd>& residuals) {
    const Eigen::Map<const Eigen::MatrixXd> values(block.dense.data(), width(), weights.size());
    const Eigen::MatrixXd weighted = values * weights.asDiagonal();
    dense_.triangularView<Eigen::Lower>() += weighted * values.transpose();
    dense_gradient_.noalias() += values * residuals;
    for (Eigen::Index row = 0; row < weights.size(); ++row) {
      const double weight = weights[row];
      const std::span terms = block.indicators_of(row);
      for (std::size_t i = 0; i < terms.size(); ++i) {
        const auto term = static_cast<Eigen::Index>(terms[i]);
        gradient_[term] += residuals[row];
        mixed_.col(term) += weighted.col(row);
        double* column = indicators_.col(term).data();
        for (const std::uint32_t later : terms.subspan(i)) column[later] += weight;
      }
    }
  }

  [[nodiscard]] Eigen::VectorXd gradient() const {
    Eigen::VectorXd all = gradient_;
    all(dense_terms_) = dense_gradient_;
    return all;
  }

  [[nodiscard]] Eigen::MatrixXd information() const {
    Eigen::MatrixXd all = indicators_.selfadjointView<Eigen::Lower>();
    all(dense_terms_, Eigen::placeholders::all) = mixed_;
    all(Eigen::placeholders::all, dense_terms_) = mixed_.transpose();
    all(dense_terms_, dense_terms_) = Eigen::MatrixXd(dense_.selfadjointView<Eigen::Lower>());
    return all;
  }

 private:
  [[nodiscard]] Eigen::Index width() const { return static_cast<Eigen::Index>(dense_terms_.size()); }

  std::vector<int> dense_terms_;
  Eigen::MatrixXd dense_;  // the lower triangle
  Eigen::VectorXd dense_gradient_;
  Eigen::MatrixXd mixed_;
  Eigen::MatrixXd indicators_;  // the lower triangle
  Eigen::VectorXd gradient_;
};

}  // namespace riskbench
