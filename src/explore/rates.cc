#include <algorithm>
#include <format>

#include "analysis/outcome.h"
#include "analysis/subgroups.h"
#include "base/text.h"
#include "explore/explore.h"
#include "explore/independence.h"

namespace riskbench {
namespace {

class Rates : public StepList {
 public:
  Rates(const Json& options, const Table& table)
      : table_(table),
        groupings_(grouping_columns(options["groups"], table)),
        subgroups_(subgroups_of(first_rows(table.row_count), groupings_)) {
    for (const Json& each : options["outcomes"]) then([this, outcome = Outcome(each, table)] { measure(outcome); });
  }

  Output take_output() override {
    notice_missing_groups(result_, groupings_);

    const TableColumn outcome{"outcome", "Outcome"};
    if (!groupings_.empty())
      result_.show_figure({{"kind", "intervals"},
                           {"title", "Rates by group"},
                           {"axis_label", "Rate, with its 95% interval"},
                           {"percent", true},
                           {"panels", std::move(panels_)}});
    result_.show({.id = "rates",
                  .title = "Rates",
                  .note = "Rows with no outcome are left out.",
                  .columns = {outcome,
                              {"event", "Event"},
                              group_by_column(groupings_),
                              group_column(groupings_),
                              {"n", "n", Format::count},
                              {"left_out", "Left out", Format::count},
                              {"events", "Events", Format::count},
                              {"rate", "Rate", Format::percent},
                              {"ci_low", "95% CI", Format::percent, "ci_high"}}});
    result_.explain("Intervals are Wilson's score intervals, without continuity correction.");
    if (!groupings_.empty()) show_association_tests(result_, {outcome, {"group_by", "By"}}, people_);
    return result_.take_output();
  }

 private:
  [[nodiscard]] double design_effect(const Outcome& outcome, const Subgroup& group, double rate) const {
    if (!people_.repeat()) return 1;
    const Rows known = complete_rows(group.rows, {outcome.column});
    std::vector<double> deviations;
    for (const std::uint8_t event : outcome.events_at(known)) deviations.push_back(event - rate);
    return people_.design_effect(known, deviations) * people_.few_people_factor(known);
  }

  void measure(const Outcome& outcome) {
    outcome.add_notices(result_);
    const Json named = with({}, {{"outcome", outcome.column->name}, {"event", outcome.column->label(outcome.event)}});

    Json points = Json::array();
    for (const Subgroup& group : subgroups_) {
      const Proportion share = outcome.proportion_in(group.rows);
      const double effect = design_effect(outcome, group, share.rate());
      const auto [low, high] = wilson_interval({share.events / effect, share.count / effect});

      result_.add_row("rates",
                      with(group.mark(named), {{"n", share.count},
                                               {"left_out", static_cast<double>(group.rows.size()) - share.count},
                                               {"events", share.events},
                                               {"rate", share.rate()},
                                               {"ci_low", low},
                                               {"ci_high", high}}),
                      share.count == 0 ? "No row of this group has the outcome." : "");
      points.push_back({{"label", group.by == nullptr ? "All" : group.by->name + ": " + group.label()},
                        {"value", share.rate()},
                        {"low", low},
                        {"high", high}});
      if (group.by != nullptr || panels_.size() >= 3) continue;
      result_.say(std::format("{:.1f}% of {} have {} (95% CI {:.1f}% to {:.1f}%).", 100 * share.rate(),
                              counted(std::llround(share.count), "row"), outcome.phrase(), 100 * low, 100 * high));
    }
    panels_.push_back({{"label", outcome.phrase()}, {"points", std::move(points)}});
    for (const Column* grouping : groupings_) {
      const Rows rows = complete_rows(first_rows(table_.row_count), {outcome.column, grouping});
      const Events events = outcome.events_at(rows);
      const Association association(people_, rows, *grouping, std::vector<Code>(events.begin(), events.end()), 2);
      association.report(result_, with(named, {{"group_by", grouping->name}}),
                         std::format("{} by {}", outcome.column->name, grouping->name));
    }
  }

  const Table& table_;
  Columns groupings_;
  std::vector<Subgroup> subgroups_;
  Json panels_ = Json::array();
  Result result_;
  People people_ = people_of(table_, result_);
};

}  // namespace

AnalysisType rates_analysis() {
  using shapes::shown;
  return {.name = "rates",
          .options = {shown(shapes::required("outcomes", shapes::list(binary_outcome_shape(), 1)), "Outcomes"),
                      groups_option()},
          .open = open_report<Rates>};
}

}  // namespace riskbench
