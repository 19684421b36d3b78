#include "survival/concordance.h"

#include <cmath>
#include <vector>

namespace riskbench {
namespace {

// A Fenwick tree of the risks added so far.
class RiskTally {
 public:
  explicit RiskTally(std::size_t risk_count) : sums_(risk_count + 1), ties_(risk_count) {}

  void add(std::uint32_t risk) {
    ++total_;
    ++ties_[risk];
    for (std::uint32_t at = risk + 1; at < sums_.size(); at += at & -at) ++sums_[at];
  }

  [[nodiscard]] double total() const { return total_; }

  // Those below this risk, and half of those equal to it.
  [[nodiscard]] double below(std::uint32_t risk) const {
    std::uint32_t count = 0;
    for (std::uint32_t at = risk; at > 0; at &= at - 1) count += sums_[at];
    return count + (ties_[risk] / 2.0);
  }

 private:
  std::vector<std::uint32_t> sums_;
  std::vector<std::uint32_t> ties_;
  std::uint32_t total_ = 0;
};

}  // namespace

Concordance concordance(const FollowUp& follow_up, std::span<const std::uint32_t> risks, std::size_t risk_count) {
  const TimeOrder order(follow_up);
  const std::size_t time_count = follow_up.times.distinct.size();
  const auto each_case = [&](std::size_t time, std::uint8_t event, auto visit) {
    for (const std::uint32_t i : order.at(time)) {
      if (follow_up.events[i] == event) visit(i);
    }
  };
  std::vector<double> agreeing(risks.size());  // for each case, over the pairs that it is in
  std::vector<double> pairs(risks.size());

  RiskTally later(risk_count);
  double all_agreeing = 0;
  Concordance result;
  for (std::size_t time = time_count; time-- > 0;) {
    each_case(time, 0, [&](std::uint32_t i) { later.add(risks[i]); });
    each_case(time, 1, [&](std::uint32_t i) {
      all_agreeing += agreeing[i] = later.below(risks[i]);
      result.pairs += pairs[i] = later.total();
    });
    each_case(time, 1, [&](std::uint32_t i) { later.add(risks[i]); });
  }
  if (result.pairs == 0) return result;

  RiskTally earlier(risk_count);
  const auto meet_earlier_events = [&](std::uint32_t i) {
    agreeing[i] += earlier.total() - earlier.below(risks[i]);
    pairs[i] += earlier.total();
  };
  for (std::size_t time = 0; time < time_count; ++time) {
    each_case(time, 1, meet_earlier_events);
    each_case(time, 1, [&](std::uint32_t i) { earlier.add(risks[i]); });
    each_case(time, 0, meet_earlier_events);
  }
  const double c = all_agreeing / result.pairs;
  double squares = 0;
  for (std::size_t i = 0; i < risks.size(); ++i) squares += std::pow(agreeing[i] - (c * pairs[i]), 2);
  result.c = {.value = c, .se = std::sqrt(squares) / result.pairs};
  return result;
}

}  // namespace riskbench
