#include "analysis/cutoffs.h"

#include <algorithm>
#include <utility>

namespace riskbench {
namespace {

std::string why_no_rate(const ScoreRoc& curve, Confusion counts) {
  if (curve.roc.event_count() == 0 || curve.roc.non_event_count() == 0) return why_no_auc(curve.roc, {});
  if (counts.tp + counts.fp == 0) return "Nobody is flagged at this cut-off.";
  return counts.tn + counts.fn == 0 ? "Everybody is flagged at this cut-off." : "";
}

}  // namespace

std::vector<std::uint32_t> choose_cutoffs(const ScoreRoc& curve, std::size_t most) {
  if (curve.risks.size() <= most) return curve.risks;
  const std::uint64_t steps = std::min<std::size_t>(most, 200);
  std::vector<std::uint32_t> chosen;
  std::uint64_t next_step = 0;
  for (std::size_t rank = 0; rank < curve.risks.size(); ++rank) {
    const Confusion counts = curve.roc.confusion(rank);
    const std::uint64_t step = (counts.tn + counts.fn) * steps / curve.roc.case_count();
    if (step < next_step) continue;
    chosen.push_back(curve.risks[rank]);
    next_step = step + 1;
  }
  return chosen;
}

void add_cutoff_rows(Result& result, const Json& keys, const Score& score, const ScoreRoc& curve,
                     std::span<const std::uint32_t> cutoffs) {
  const auto share = [](double part, double rest) { return part + rest > 0 ? part / (part + rest) : kNotEstimable; };
  for (const std::uint32_t cutoff : cutoffs) {
    const Confusion counts = curve.roc.confusion(std::ranges::lower_bound(curve.risks, cutoff) - curve.risks.begin());
    const auto [tp, fp, tn, fn] = counts;
    result.add_row("cutoffs",
                   with(keys, {{"flags", score.reversed ? "≤" : "≥"},
                               {"cutoff", score.value_at(cutoff)},
                               {"tp", tp},
                               {"fp", fp},
                               {"tn", tn},
                               {"fn", fn},
                               {"flagged", share(tp + fp, tn + fn)},
                               {"sensitivity", share(tp, fn)},
                               {"specificity", share(tn, fp)},
                               {"ppv", share(tp, fp)},
                               {"npv", share(tn, fn)},
                               {"accuracy", share(tp + tn, fp + fn)}}),
                   why_no_rate(curve, counts));
  }
}

TableLayout cutoff_layout(std::vector<TableColumn> key_columns, const std::string& note) {
  key_columns.insert(key_columns.end(), {{"flags", "Flags"},
                                         {"cutoff", "Cut-off", Format::value},
                                         {"tp", "TP", Format::count},
                                         {"fp", "FP", Format::count},
                                         {"tn", "TN", Format::count},
                                         {"fn", "FN", Format::count},
                                         {"flagged", "Flagged", Format::percent},
                                         {"sensitivity", "Sensitivity", Format::percent},
                                         {"specificity", "Specificity", Format::percent},
                                         {"ppv", "PPV", Format::percent},
                                         {"npv", "NPV", Format::percent},
                                         {"accuracy", "Correct", Format::percent}});
  return {
      .id = "cutoffs",
      .title = "Cut-offs",
      .note =
          note +
          " TP and FP are flagged cases with and without the event; FN and TN are unflagged cases with and without it.",
      .columns = std::move(key_columns),
      .has_threshold_slider = true};
}

}  // namespace riskbench
