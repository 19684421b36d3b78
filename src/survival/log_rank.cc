#include "survival/log_rank.h"

#include <Eigen/Eigenvalues>

namespace riskbench {

LogRank log_rank(const FollowUp& follow_up, std::span<const std::uint32_t> groups, std::size_t group_count) {
  const auto size = static_cast<Eigen::Index>(group_count);
  Eigen::VectorXd at_risk = Eigen::VectorXd::Zero(size);
  Eigen::VectorXd observed = at_risk;
  Eigen::VectorXd expected = at_risk;
  Eigen::VectorXd share = at_risk;
  Eigen::MatrixXd variance = Eigen::MatrixXd::Zero(size, size);  // the lower triangle
  const TimeOrder order(follow_up);
  double total = 0;
  for (std::size_t time = follow_up.times.distinct.size(); time-- > 0;) {
    double events = 0;
    for (const std::uint32_t i : order.at(time)) {
      const auto group = static_cast<Eigen::Index>(groups[i]);
      at_risk[group] += 1;
      observed[group] += follow_up.events[i];
      events += follow_up.events[i];
      total += 1;
    }
    if (events == 0) continue;
    share = at_risk / total;
    expected += events * share;
    if (total == 1) continue;
    const double spread = events * (total - events) / (total - 1);
    variance.diagonal() += spread * share;
    variance.selfadjointView<Eigen::Lower>().rankUpdate(share, -spread);
  }
  LogRank result{.expected = {expected.begin(), expected.end()}};
  if (size < 2) return result;

  // The variance is singular, so the statistic uses its generalised inverse.
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> axes(variance);
  const Eigen::VectorXd along = axes.eigenvectors().transpose() * (observed - expected);
  const double negligible = 1e-11 * (1 + observed.sum());
  double chi2 = 0;
  for (Eigen::Index axis = 0; axis < size; ++axis) {
    if (axes.eigenvalues()[axis] <= negligible) continue;
    chi2 += along[axis] * along[axis] / axes.eigenvalues()[axis];
    ++result.test.df;
  }
  if (result.test.df > 0) result.test.chi2 = chi2;
  return result;
}

}  // namespace riskbench
