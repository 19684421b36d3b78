#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <tuple>
#include <utility>

#include "analysis/leaks.h"
#include "analysis/predictors.h"
#include "base/input_error.h"
#include "base/text.h"
#include "data/levels.h"
#include "data/make_column.h"
#include "explore/explore.h"
#include "prepare/item_sums.h"
#include "report/cells.h"
#include "validate/bias_sample.h"
#include "validate/risk_levels.h"
#include "validate/validate.h"

namespace riskbench {
namespace {

constexpr std::size_t kMostOutcomes = 10;
constexpr std::size_t kMostGroupings = 6;

// Lists the analyses that an instrument's columns allow, in the order of a report. Its own report is the front page.
class ValidationStudy : public Analysis {
 public:
  ValidationStudy(const Json& options, const Table& table)
      : options_(options),
        table_(table),
        score_(options["score"], options, table),
        sampling_(options, table),
        groupings_(grouping_columns(options["groups"], table)) {
    if (options["outcomes"].size() > kMostOutcomes || groupings_.size() > kMostGroupings) {
      throw InputError(
          "A whole study takes at most {} outcomes and {} columns of groups. Choose fewer, or make a second study.",
          kMostOutcomes, kMostGroupings);
    }
    for (const Json& each : options["outcomes"]) outcomes_.emplace_back(each, table);
    const Json references = options.value("reference", Json::object());
    for (const auto& [name, level] : references.items()) {
      const Column& column = table.column(name);
      references_[&column] = level;
      if (column.find(level.get<std::string>())) continue;
      throw InputError("{} has no value {}. Choose its reference from {}.", in_quotes(name),
                       in_quotes(level.get<std::string>()), column.listed_labels());
    }
    std::ignore = stated_levels(options, table);  // Most sections use them, so a fault is told once.
    if (has("cutoff") || has("trial_cut_points")) std::ignore = score_.numbers();
    std::ignore = weights_of(options, table.columns_named(named({"items"})), table);
    if (options.contains("norms_for") && (has("norms") || has("probability"))) {
      const Column& column = table.column(options["norms_for"]);
      normed_ = std::ranges::find(outcomes_, &column, &Outcome::column) - outcomes_.begin();
      if (normed_ == outcomes_.size())
        throw InputError(
            "The norms or probabilities are for {}, which is not among the outcomes. Add it, or say which they are for "
            "(\"norms_for\").",
            in_quotes(column.name));
    }
    options_["cluster"] = sampling_.is_clustered() ? sampling_.cluster->name : "";
    plan_instrument();
    plan_discrimination();
    plan_calibration();
    is_asked_for_ = false;
    plan_bias();
    plan_regression();
  }

  [[nodiscard]] Json sections() const override { return sections_; }

  std::unique_ptr<Job> start_report() override {
    struct FrontPage : Job {
      Result result;
      double step() override { return 1; }
      Output take_output() override { return result.take_output(); }
    };
    auto page = std::make_unique<FrontPage>();
    for (const Outcome& outcome : outcomes_) {
      const Rows rows = complete_rows(first_rows(table_.row_count), {score_.column, outcome.column});
      sampling_.caution(page->result, outcome, rows, {score_.column});
      const Proportion share = outcome.proportion_in(rows);
      if (rows.empty())
        throw InputError("No row has both {} and {}.", in_quotes(score_.column->name), in_quotes(outcome.column->name));
      page->result.say(std::format("Of {} scored on {}, {} ({}) have {}.", counted(rows.size(), "case"),
                                   score_.column->name, with_commas(std::llround(share.events)), percent(share.rate()),
                                   outcome.phrase()));
    }
    sampling_.report(page->result);
    notice_if_later(page->result, table_, *score_.column);
    if (!left_out_.empty()) page->result.show_text("Not in this study", left_out_);
    return page;
  }

 private:
  [[nodiscard]] bool has(const char* key) const { return options_.contains(key) && !options_[key].empty(); }

  // The section takes its `own` options, and any others that it shares with the study. One that is null is withheld.
  void add(const char* chapter, const std::string& title, const AnalysisType& type, const Json& own,
           int headlines = 0) {
    Json analysis = with({}, {{"id", std::format("{}.{}", options_["id"].get<std::string>(), sections_.size() + 1)},
                              {"type", type.name}});
    for (const Field& field : type.options) {
      const Json value = own.contains(field.name) ? own[field.name] : options_.value(field.name, Json());
      if (!value.is_null()) analysis[field.name] = value;
    }
    sections_.push_back(with({}, {{"chapter", chapter},
                                  {"title", title},
                                  {"headlines", headlines},
                                  {"asked_for", is_asked_for_},
                                  {"analysis", analysis}}));
  }

  // A section for each outcome. Only one outcome has norms, and only one section has headlines.
  void add_for_each(const char* chapter, const std::string& title, const AnalysisType& type, const Json& own,
                    int headlines = 0) {
    for (std::size_t i = 0; i < outcomes_.size(); ++i) {
      Json with_outcome = with(own, {{"outcome", options_["outcomes"][i]}});
      if (i != normed_) with_outcome["norms"] = with_outcome["probability"] = nullptr;
      add(chapter, outcomes_.size() > 1 ? std::format("{}: {}", title, outcomes_[i].phrase()) : title, type,
          with_outcome, i == (type.name == "calibration" ? normed_ : 0) ? headlines : 0);
    }
  }

  // The names under these keys, each column once.
  [[nodiscard]] Json named(std::initializer_list<const char*> keys) const {
    Json names = Json::array();
    for (const char* key : keys) {
      for (const Json& name : options_.value(key, Json())) {
        const Json own = table_.column(name).name;
        if (std::ranges::count(names, own) == 0) names.push_back(own);
      }
    }
    return names;
  }

  [[nodiscard]] Json with_numbers_only(const Json& names) const {
    Json kept = Json::array();
    std::ranges::copy_if(names, std::back_inserter(kept),
                         [&](const Json& name) { return has_numbers(table_.column(name)); });
    return kept;
  }

  void plan_instrument() {
    constexpr const char* kChapter = "Instrument";
    if (const Json numbers =
            with_numbers_only(score_.is_numeric() ? named({"score", "subscales"}) : named({"subscales"}));
        !numbers.empty())
      add(kChapter, "Distribution of scores", distribution_analysis(), with({}, {{"columns", numbers}}));
    add(kChapter, "Rates by score and level", score_rates_analysis(), {}, 1);
    if (has("items")) add_for_each(kChapter, "Items", items_analysis(), {}, 1);
    const bool can_sum = has("items") && with_numbers_only(options_["items"]).size() == options_["items"].size();
    if (score_.is_numeric() && (can_sum || has("levels"))) {
      add(kChapter, "Audit of the scoring", audit_analysis(), can_sum ? Json() : with({}, {{"items", nullptr}}), 2);
    }
    if (!has("items")) {
      left_out_.emplace_back("The item table and the audit of totals need the instrument's items.");
    } else if (!can_sum || !score_.is_numeric()) {
      left_out_.emplace_back("The audit of totals needs a score and items that hold numbers.");
    }
    if (has("pairs")) {
      add(kChapter, "Agreement between raters", agreement_analysis(), {}, 1);
    } else {
      left_out_.emplace_back("Agreement between raters needs cases that were scored twice.");
    }
  }

  void plan_discrimination() {
    constexpr const char* kChapter = "Discrimination";
    add(kChapter, "How well the scores rank cases", auc_analysis(),
        with({}, {{"scores", named({"score", "levels", "subscales"})}}), 1);
    if (has("predictors")) {
      add_for_each(kChapter, "What other variables add", added_value_analysis(), with({}, {{"base", named({"score"})}}),
                   1);
    } else {
      left_out_.emplace_back("The AUC gained needs variables to add to the score.");
    }
  }

  void plan_calibration() {
    add_for_each("Calibration",
                 has("norms") || has("probability") ? "Stated against observed risk" : "Local norms only",
                 calibration_analysis(), {}, 3);
    if (score_.is_numeric() && score_.column->level_count() > 1) {
      add_for_each("Cut points", "Trying other cut points", cut_points_analysis(), {});
    } else {
      left_out_.emplace_back("Cut points need a score of numbers that vary.");
    }
  }

  void plan_bias() {
    try {
      std::ignore = stated_forecast(options_, table_);
    } catch (const InputError&) {
      // The calibration section tells the fault, and bias can do without them.
      options_["norms"] = options_["probability"] = nullptr;
    }
    const auto compare = [&](const Column& first, const Column* second) {
      const Column groups = second == nullptr ? first : crossed(first, *second);
      if (groups.level_count() < 2 || groups.level_count() > kMostBiasGroups) {
        left_out_.push_back(std::format("Bias by {} needs from 2 to {} groups, and it has {}.", groups.name,
                                        kMostBiasGroups, groups.level_count()));
        return false;
      }
      const Json own = with({}, {{"group", first.name},
                                 {"crossed_with", second == nullptr ? Json() : Json(second->name)},
                                 {"reference", references_[&first]}});
      add_for_each("Bias", "By " + groups.name, bias_analysis(), own, second == nullptr ? 3 : 0);
      return true;
    };
    if (groupings_.empty()) left_out_.emplace_back("The chapter on bias needs groups, such as race and sex.");
    std::erase_if(groupings_, [&](const Column* grouping) { return !compare(*grouping, nullptr); });
    // The column with more levels comes first, so that NIJ's score compares races within each sex.
    std::ranges::stable_sort(groupings_, std::greater(), &Column::level_count);
    for (auto first = groupings_.begin(); first != groupings_.end(); ++first) {
      for (auto second = first + 1; second != groupings_.end(); ++second) compare(**first, *second);
    }
  }

  void plan_regression() {
    Json predictors = named({options_.value("subscales", Json()).size() > 1 ? "subscales" : "score", "predictors"});
    for (const Column* grouping : groupings_) {
      if (std::ranges::count(predictors, Json(grouping->name)) == 0) predictors.push_back(grouping->name);
    }
    Columns used = table_.columns_named(predictors);
    for (const Outcome& outcome : outcomes_) used.push_back(outcome.column);
    const Rows rows = complete_rows(first_rows(table_.row_count), used);
    Json references = Json::object();
    for (const Column* grouping : rows.empty() ? Columns() : groupings_)
      references[grouping->name] =
          grouping->label(commonest_codes(first_rows(grouping->level_count()), count_codes(*grouping, rows), 1)[0]);
    for (const Column* column : used) {
      if (!references_[column].is_null()) references[column->name] = references_[column];
    }
    add_for_each("Regression", "Logistic regression", regression_analysis(),
                 with({}, {{"predictors", predictors}, {"reference", references}}));
  }

  Json options_;
  const Table& table_;
  Score score_;
  Sampling sampling_;
  Columns groupings_;
  std::vector<Outcome> outcomes_;
  std::map<const Column*, Json> references_;
  std::size_t normed_ = 0;  // the outcome that the norms or probabilities are for
  Json sections_ = Json::array();
  std::vector<std::string> left_out_;
  bool is_asked_for_ = true;  // whether a fault in the next section would be one in the study's options
};

}  // namespace

AnalysisType validation_study_analysis() {
  using shapes::optional;
  using shapes::shown;
  return {
      .name = "validation_study",
      .options = with_sampling_options(
          {score_option(), levels_option(), outcomes_option(), groups_option(), if_any(items_option()),
           shown(optional("subscales", shapes::list(shapes::column("score"))), "Subscales"), lower_is_riskier_option(),
           norms_option(), probability_option(),
           shown(optional("norms_for", shapes::column()), "They are for the outcome"), cut_points_option(),
           weights_option(), if_any(pairs_option()),
           shown(optional("predictors", shapes::list(shapes::column("predictor"))), "Variables to add to the score"),
           confirmed_option(), bands_option(), trial_cut_points_option(), cutoff_option(),
           optional("reference", shapes::map(shapes::text()))}),
      .open = [](const Json& options, const Table& table, Random) -> std::unique_ptr<Analysis> {
        return std::make_unique<ValidationStudy>(options, table);
      }};
}

}  // namespace riskbench
