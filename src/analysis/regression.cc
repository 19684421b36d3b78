#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/analysis.h"
#include "analysis/flow.h"
#include "analysis/predictors.h"
#include "base/input_error.h"
#include "base/text.h"
#include "linear/logistic_fit.h"
#include "stats/p_values.h"

namespace riskbench {
namespace {

// A logistic regression on the rows that are complete for the outcome and every predictor.
class Regression : public Job {
 public:
  Regression(const Json& options, const Table& table)
      : table_(table), outcome_(options["outcome"], table), predictors_(options, table, outcome_) {
    predictors_.report(result_);
    Columns used = predictors_.kept;
    used.push_back(outcome_.column);
    const Rows rows = complete_rows(first_rows(table.row_count), used);
    const Events events = outcome_.events_at(rows);
    case_count_ = rows.size();
    event_count_ = std::ranges::count(events, 1);
    if (event_count_ == 0 || event_count_ == case_count_) {
      throw InputError(
          "{} no missing predictor, and {} has only one value there. Remove the predictors that are most often "
          "missing.",
          case_count_ == 1 ? "1 row has" : with_commas(case_count_) + " rows have", in_quotes(outcome_.column->name));
    }
    notice_rows_left_out(result_, table, case_count_, used);
    outcome_.add_notices(result_);
    std::map<const Column*, std::string> references;
    for (const auto& [name, level] : options["reference"].items()) references[&table.column(name)] = level;
    if (references.contains(outcome_.column) && outcome_.column->find(references[outcome_.column]) == outcome_.event) {
      throw InputError("The reference level of {} is its event. Choose another, or none.",
                       in_quotes(outcome_.column->name));
    }
    for (const Column* column : predictors_.kept) {
      const auto stated = references.find(column);
      if (stated != references.end()) {
        codings_.push_back(level_coding(*column, rows, reference_code(*column, stated->second, rows), SIZE_MAX));
      } else {
        codings_.push_back(column->is_number() ? number_coding(*column, rows)
                                               : level_coding(*column, rows, std::nullopt, SIZE_MAX));
      }
    }
    fit_ = std::make_unique<LogisticFit>(Design(codings_, predictors_.kept), rows, events, 0);
  }

  double step() override { return fit_->step(); }

  Output take_output() override {
    if (!fit_->converged()) {
      throw InputError(
          "The regression of {} did not converge. Remove predictors that nearly repeat each other or the outcome.",
          in_quotes(outcome_.column->name));
    }
    add_coefficients();
    add_fit();
    lay_out();
    notice_repeated_people(result_, table_);
    return result_.take_output();
  }

 private:
  static Code reference_code(const Column& column, const std::string& label, const Rows& rows) {
    const std::optional<Code> code = column.find(label);
    if (code && count_codes(column, rows)[*code] > 0) return *code;
    throw InputError("No row in this regression has {} = {}. Choose another reference level; the column has {}.",
                     in_quotes(column.name), in_quotes(label), column.listed_labels());
  }

  void add_coefficients() {
    const std::vector<TermEstimate> terms = fit_->estimates(codings_);
    auto next = terms.begin();
    add_term("(intercept)", nullptr, nullptr, *next++);
    for (const Coding& coding : codings_) {
      if (coding.is_number) {
        add_term(coding.column, nullptr, nullptr, *next++);
      } else if (coding.levels.empty()) {
        add_term(coding.column, nullptr, coding.reference, {.state = TermState::redundant});
      }
      const std::size_t separated_before = separated_.size();
      for (const std::string& level : coding.levels) add_term(coding.column, level, coding.reference, *next++);
      if (coding.levels.size() > 1 && separated_.size() - separated_before == coding.levels.size()) {
        separated_.resize(separated_before);
        separated_.push_back(std::format("any level of {} against its reference {} (try another reference)",
                                         coding.column, in_quotes(coding.reference)));
      }
    }
    if (!separated_.empty()) {
      result_.notice(
          "separation",
          std::format("The outcome is predicted perfectly for some cases, so there is no finite estimate for {}. "
                      "Merge or leave out rare levels, and check that no predictor records the outcome.",
                      listed(separated_)));
    }
    if (!redundant_.empty()) {
      result_.notice(
          "redundant",
          std::format("The model was fitted without {}: constant in these rows, or determined by earlier predictors. A "
                      "code for missing, such as 99999999, in several columns can also cause this.",
                      listed(redundant_)));
    }
  }

  void add_term(const std::string& name, const Json& level, const Json& reference, const TermEstimate& term) {
    const std::string phrase =
        level.is_null() ? name : std::format("{} = {}", name, in_quotes(level.get<std::string>()));
    const Estimate& b = term.estimate;
    std::string note;
    if (term.state == TermState::separated) {
      separated_.push_back(phrase);
      note = "The outcome is predicted perfectly for some of the cases compared (separation).";
    } else if (term.state == TermState::redundant) {
      redundant_.push_back(phrase);
      note = "Constant, or determined by earlier predictors.";
    } else if (std::isinf(std::exp(b.high()))) {
      note = "The odds ratio for one unit is too large to write. Rescale the predictor.";
    }
    if (term.state != TermState::redundant) ++term_count_;
    result_.add_row("coefficients",
                    with({}, {{"term", name},
                              {"level", level},
                              {"reference", reference},
                              {"estimate", b.value},
                              {"se", b.se},
                              {"wald", b.z() * b.z()},
                              {"p", two_sided_normal_p(b.z())},
                              {"odds_ratio", std::exp(b.value)},
                              {"ci_low", std::exp(b.low())},
                              {"ci_high", std::exp(b.high())}}),
                    note);
  }

  void add_fit() {
    const auto n = static_cast<double>(case_count_);
    const double rate = static_cast<double>(event_count_) / n;
    const double null_likelihood = n * ((rate * std::log(rate)) + ((1 - rate) * std::log(1 - rate)));
    const ChiSquareTest test{.chi2 = std::max(2 * (fit_->log_likelihood() - null_likelihood), 0.0),
                             .df = term_count_ - 1};
    const double cox_snell = -std::expm1(-test.chi2 / n);
    const double nagelkerke = cox_snell / -std::expm1(2 * null_likelihood / n);
    const double p = chi_square_p(test);
    result_.add_row("fit",
                    with({}, {{"n", case_count_},
                              {"events", event_count_},
                              {"log_likelihood", fit_->log_likelihood()},
                              {"chi2", test.chi2},
                              {"df", test.df},
                              {"p", p},
                              {"cox_snell_r2", cox_snell},
                              {"nagelkerke_r2", nagelkerke}}),
                    test.df == 0 ? "No predictor varies in these rows." : "");
    if (test.df == 0) {
      result_.say("No predictor varies in these rows, so the model is the event rate alone.");
      return;
    }
    result_.say(
        std::format("Taken together, the predictors {} {} (chi-square {:.1f} on {} df, {}; Nagelkerke R² {:.3f}).",
                    p < 0.05 ? "are related to" : "show no clear relation to", outcome_.phrase(), test.chi2, test.df,
                    p_phrase(p), nagelkerke));
    result_.say(
        "An odds ratio above 1 means higher odds of the event, for one more unit or against the reference level, with "
        "the other predictors held fixed.");
  }

  void lay_out() {
    const std::string note = sample_note(outcome_, table_, case_count_);
    const bool has_levels = !std::ranges::all_of(codings_, &Coding::is_number);
    result_.show({.id = "coefficients",
                  .title = "Coefficients",
                  .note = note,
                  .columns = {{"term", "Predictor"},
                              {.key = "level", .label = "Level", .shown = has_levels},
                              {.key = "reference", .label = "Reference", .shown = has_levels},
                              {"estimate", "B", Format::estimate},
                              {"se", "SE", Format::estimate},
                              {"wald", "Wald", Format::two_places},
                              {"p", "p", Format::p},
                              {"odds_ratio", "Odds ratio", Format::estimate},
                              {"ci_low", "95% CI", Format::estimate, "ci_high"}}});
    result_.show({.id = "fit",
                  .title = "Model fit",
                  .note = note + " These describe the rows that the model was fitted to, not new cases.",
                  .columns = {{"n", "n", Format::count},
                              {"events", "Events", Format::count},
                              {"log_likelihood", "Log likelihood", Format::two_places},
                              {"chi2", "Chi-square", Format::two_places},
                              {"df", "df", Format::count},
                              {"p", "p", Format::p},
                              {"cox_snell_r2", "Cox-Snell R²", Format::three_places},
                              {"nagelkerke_r2", "Nagelkerke R²", Format::three_places}}});
    result_.explain(
        "Maximum likelihood, on the rows with no missing value in the outcome or any predictor. Each row is treated as "
        "a different person. A category or ordered column has a term for each level but its reference, which is the "
        "first level unless one is chosen (SPSS uses the last). Wald is (B / SE)² on 1 df, and the interval is "
        "exp(B ± 1.96 SE). The model's chi-square is the likelihood ratio against the intercept alone.");
  }

  const Table& table_;
  Outcome outcome_;
  Predictors predictors_;
  std::vector<Coding> codings_;
  std::unique_ptr<LogisticFit> fit_;
  std::size_t case_count_ = 0;
  std::size_t event_count_ = 0;
  int term_count_ = 0;
  std::vector<std::string> separated_;
  std::vector<std::string> redundant_;
  Result result_;
};

}  // namespace

AnalysisType regression_analysis() {
  return {.name = "regression",
          .options = {shapes::required("outcome", binary_outcome_shape()),
                      shapes::required("predictors", shapes::list(shapes::column(), 1)), confirmed_option(),
                      shapes::optional("reference", shapes::map(shapes::text()), Json::object())},
          .open = open_report<Regression>};
}

}  // namespace riskbench
