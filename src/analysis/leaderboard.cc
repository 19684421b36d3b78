#include "analysis/leaderboard.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

#include "base/text.h"

namespace riskbench {
namespace {

using Kind = Contender::Kind;

constexpr double kSuspiciousAuc = 0.95;

double brier_score(const std::vector<double>& predictions, const Events& events) {
  double sum = 0;
  for (std::size_t i = 0; i < events.size(); ++i) sum += (predictions[i] - events[i]) * (predictions[i] - events[i]);
  return events.empty() ? kNotEstimable : sum / static_cast<double>(events.size());
}

}  // namespace

Leaderboard::Leaderboard(const Table& table, const Outcome& outcome, const Predictors& predictors,
                         const Validation& validation, Columns groupings, const std::vector<Contender>& contenders)
    : table_(table),
      outcome_(outcome),
      validation_(validation),
      groupings_(std::move(groupings)),
      contenders_(contenders),
      subgroups_(subgroups_of(validation.all_held_out_rows(), groupings_)) {
  predictors.report(result_);
  for (const Contender& contender : contenders) then([&, this] { measure(contender); });
  then([this] { rank(); });
  for (const Contender& contender : contenders) {
    if (contender.kind == Kind::model) then([&, this] { compare_with_benchmarks(contender); });
  }
}

std::vector<double> Leaderboard::risks_of(const Contender& contender, const Rows& rows, bool by_fold) const {
  std::vector<double> risks;
  if (contender.score) {
    const std::vector<std::uint32_t> ranks = contender.score->rank(rows).ranks;
    risks.assign(ranks.begin(), ranks.end());
  } else {
    risks = picked(contender.predictions, rows);
  }
  if (by_fold && validation_.round_count() > 1) risks = validation_.percentiles_in_folds(risks, rows);
  std::vector<double> by_row(table_.row_count);
  for (std::size_t i = 0; i < rows.size(); ++i) by_row[rows[i]] = risks[i];
  return by_row;
}

Roc Leaderboard::roc_of(const std::vector<double>& risks, const Rows& rows) const {
  Ranked<double> ranked = rank_values(picked(risks, rows));
  return {std::move(ranked.ranks), ranked.distinct.size(), outcome_.events_at(rows)};
}

void Leaderboard::measure(const Contender& contender) {
  static constexpr auto kKinds = std::to_array({"model", "existing score", "baseline"});
  Standing& standing = standings_.emplace_back(Standing{.contender = &contender});
  // An existing score has one scale in every fold, and is ranked as it stands.
  const std::vector<double> risks =
      risks_of(contender, complete_rows(subgroups_[0].rows, contender.needed()), !contender.score);
  for (const Subgroup& subgroup : subgroups_) {
    const Rows rows = complete_rows(subgroup.rows, contender.needed());
    const Roc roc = roc_of(risks, rows);
    const Estimate auc = roc.auc(validation_.people.at(rows));
    Json row = subgroup.mark({{"model", contender.id}, {"kind", kKinds.at(static_cast<std::size_t>(contender.kind))}});
    const bool was_fitted = !contender.predictions.empty();
    const double brier =
        was_fitted ? brier_score(picked(contender.predictions, rows), outcome_.events_at(rows)) : kNotEstimable;
    row = with(with_auc(std::move(row), roc, auc), {{"brier", brier}});
    const bool nothing_to_estimate = contender.kind == Kind::base_rate && !std::isnan(auc.value);
    if (nothing_to_estimate) {
      for (const char* key : {"se", "ci_low", "ci_high"}) row.erase(key);
    }
    if (subgroup.by == nullptr) {
      standing.auc = auc;
      standing.series = roc_series(contender.id, roc, auc.value);
      if (contender.kind == Kind::model) row["fit_seconds"] = contender.fit_seconds;
      if (contender.score) contender.score->notice_if_backwards(result_, auc.value, "an AUC", outcome_.phrase());
      if (contender.score && std::ranges::count(contenders_[0].predictors, contender.score->column) > 0) {
        result_.notice("score_is_predictor",
                       std::format("{} is also a predictor, so the models add to it; they do not replace it.",
                                   in_quotes(contender.id)));
      }
      if (rows.size() < subgroup.rows.size()) {
        result_.notice("rows_left_out", std::format("{} is missing in {}, which its own figures leave out. The table "
                                                    "of gains compares it with each model on the same rows.",
                                                    in_quotes(contender.id),
                                                    counted(subgroup.rows.size() - rows.size(), "held-out row")));
      }
    }
    std::string note = nothing_to_estimate ? "" : why_no_auc(roc, auc);
    if (note.empty() && !was_fitted) note = "Too few training rows have this score to turn it into probabilities.";
    standing.rows.emplace_back(std::move(row), std::move(note));
  }
}

void Leaderboard::rank() {
  std::ranges::stable_sort(standings_, std::greater(),
                           [](const Standing& each) { return std::isnan(each.auc.value) ? -1 : each.auc.value; });
  for (std::size_t group = 0; group < subgroups_.size(); ++group) {
    for (Standing& standing : standings_)
      result_.add_row("leaderboard", std::move(standing.rows[group].first), standing.rows[group].second);
  }
  for (const Standing& standing : standings_) {
    if (standing.contender->kind == Kind::score) benchmarks_.push_back(standing.contender);
  }
  const auto logistic = std::ranges::find_if(
      contenders_, [](const Contender& each) { return each.kind == Kind::model && each.learner->name == "logistic"; });
  if (logistic != contenders_.end()) benchmarks_.push_back(&*logistic);

  const Standing& best =
      *std::ranges::find(standings_, Kind::model, [](const Standing& each) { return each.contender->kind; });
  if (std::isnan(best.auc.value)) {
    result_.say("No AUC is estimable: the held-out rows do not include cases both with and without the event.");
    return;
  }
  best_model_ = best.contender;
  const bool several = std::ranges::count(contenders_, Kind::model, &Contender::kind) > 1;
  result_.say(std::format("On rows that it was not fitted to, {} has {} AUC{} {}.", best_model_->id,
                          several ? "the highest" : "an", several ? " of the models," : " of",
                          with_interval(best.auc, 0, 1)));
  if (best.auc.value > kSuspiciousAuc) {
    result_.notice("suspiciously_accurate",
                   "An AUC this high is almost unknown in predicting recidivism. Check that no predictor was recorded "
                   "after the outcome, or is derived from it.");
  }
}

void Leaderboard::compare_with_benchmarks(const Contender& model) {
  for (const Contender* benchmark : benchmarks_) {
    if (benchmark == &model) continue;
    const Rows rows = complete_rows(subgroups_[0].rows, benchmark->needed());
    const Roc roc = roc_of(risks_of(model, rows, true), rows);
    const Estimate gain = roc.auc_minus(roc_of(risks_of(*benchmark, rows, true), rows), validation_.people.at(rows));
    result_.add_row("differences",
                    with_difference({{"model", model.id}, {"against", benchmark->id}, {"n", rows.size()}}, gain),
                    why_no_difference(roc, gain));
    has_differences_ = true;
    if (&model != best_model_ || benchmark != benchmarks_[0] || !(gain.se > 0)) continue;
    const char* verdict = gain.high() < 0 ? "a clear loss" : "too small to tell from chance";
    result_.say(std::format("Its difference from {} is {}: {}.", benchmark->id, with_interval(gain, -1, 1),
                            gain.low() > 0 ? "more than chance would explain" : verdict));
  }
}

void Leaderboard::show_trees() {
  const std::string note = std::format(
      "Event: {}. {} Counts and rates are of the rows that it was fitted to; the leaderboard says how it does on "
      "others.",
      outcome_.phrase(),
      validation_.round_count() > 1
          ? "This tree was fitted to all rows, in the same way as those that were cross-validated."
          : "This is the tree that was tested.");
  std::size_t trees = 0;
  for (const Contender& contender : contenders_) {
    if (contender.tree_nodes.is_null()) continue;
    ++trees;
    result_.show_figure({{"kind", "tree"},
                         {"title", contender.id == "tree" ? "Decision tree" : "Decision tree: " + contender.id},
                         {"note", note},
                         {"nodes", contender.tree_nodes}});
    if (contender.tree_nodes.size() == 1) {
      result_.notice("no_split",
                     std::format("{} has no branches: no split held up on training rows that were set aside.",
                                 in_quotes(contender.id)));
    }
    std::vector<Json> leaves;
    std::ranges::copy_if(contender.tree_nodes, std::back_inserter(leaves),
                         [](const Json& node) { return node["leaf"].get<bool>(); });
    std::ranges::stable_sort(leaves, std::greater(), [](const Json& leaf) { return leaf["rate"].get<double>(); });
    for (const Json& leaf : leaves) {
      result_.add_row("leaves", with({}, {{"model", contender.id},
                                          {"rule", leaf["rule"]},
                                          {"n", leaf["n"]},
                                          {"events", leaf["events"]},
                                          {"rate", leaf["rate"]}}));
    }
  }
  if (trees == 0) return;
  result_.show({.id = "leaves",
                .title = "The tree's leaves",
                .note = std::format("Event: {}. Training rows.", outcome_.phrase()),
                .columns = {{.key = "model", .label = "Model", .shown = trees > 1},
                            {"rule", "Conditions"},
                            {"n", "n", Format::count},
                            {"events", "Events", Format::count},
                            {"rate", "Rate", Format::percent}}});
}

void Leaderboard::explain() {
  result_.explain(std::format(
      "Models were validated by {}. Everything that a model learns, its bins and its size included, comes from its "
      "training rows. The AUC and the Brier score (the mean squared error of the probability; lower is better) are "
      "computed once, on all held-out predictions. Intervals are {}; they allow for the choice of test cases, not of "
      "training cases. The base rate predicts the training rows' event rate for everyone.",
      validation_.description, validation_.person == nullptr ? "DeLong's" : "clustered by person"));
  if (validation_.round_count() > 1) {
    result_.explain(
        "Each fold has its own fitted model, so for the AUC and the ROC curve a prediction is first turned into its "
        "percentile within its fold. The table of gains treats an existing score in the same way, so a gain may differ "
        "slightly from the gap on the leaderboard.");
  }
  for (const Contender& contender : contenders_) {
    if (contender.score) {
      contender.score->explain(result_);
      result_.explain(
          std::format("{}: its AUC is that of the score as it stands. Its Brier score is that of a logistic regression "
                      "on the score alone, fitted to the training rows.",
                      contender.id));
    } else if (contender.kind == Kind::model) {
      std::vector<std::string> settings;
      for (const auto& [name, value] : contender.params.items()) settings.push_back(name + " = " + value.dump());
      result_.explain(std::format("{}: {}. {} Settings: {}.", contender.id, contender.learner->label,
                                  contender.learner->method, listed(settings, settings.size())));
    }
  }
}

Output Leaderboard::take_output() {
  outcome_.add_notices(result_);
  validation_.add_notices(result_);
  notice_missing_groups(result_, groupings_);
  Json series = Json::array();
  for (const Contender& contender : contenders_) {
    if (contender.kind != Kind::base_rate)
      series.push_back(std::ranges::find(standings_, &contender, &Standing::contender)->series);
  }
  const Json panel = {{"label", outcome_.phrase()}, {"series", std::move(series)}};
  result_.show_figure(roc_figure("ROC curves on held-out rows", Json::array({panel})));
  const TableColumn n{"n", "n", Format::count};
  const TableColumn interval{"ci_low", "95% CI", Format::three_places, "ci_high"};
  result_.show({.id = "leaderboard",
                .title = "Leaderboard",
                .note = std::format("{} Figures are for held-out rows, from {}.",
                                    sample_note(outcome_, table_, validation_.rows.size()), validation_.description),
                .columns = {group_by_column(groupings_),
                            group_column(groupings_),
                            {"model", "Model"},
                            {"kind", "Kind"},
                            n,
                            {"events", "Events", Format::count},
                            {"auc", "AUC", Format::three_places},
                            interval,
                            {"brier", "Brier", Format::four_places},
                            {"fit_seconds", "Seconds", Format::two_places}}});
  if (has_differences_) {
    result_.show({.id = "differences",
                  .title = "Gains in AUC",
                  .note = std::format("Event: {}. Paired tests on the held-out rows that both can score; p is not "
                                      "adjusted for the number of tests.",
                                      outcome_.phrase()),
                  .columns = {{"model", "Model"},
                              {"against", "Against"},
                              n,
                              {"difference", "Gain", Format::three_places},
                              interval,
                              {"p", "p", Format::p}}});
  }
  show_trees();
  explain();
  return result_.take_output();
}

}  // namespace riskbench
