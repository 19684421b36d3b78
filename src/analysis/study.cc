#include "analysis/study.h"

#include <algorithm>
#include <tuple>

#include "analysis/learners.h"
#include "analysis/preparing.h"
#include "base/input_error.h"
#include "base/text.h"
#include "explore/explore.h"
#include "validate/validate.h"

namespace riskbench {
namespace {

constexpr int kFormat = 1;
constexpr int kDeepestNesting = 20;

const std::vector<AnalysisType>& analysis_types() {
  static const std::vector<AnalysisType> all = {
      describe_analysis(),    auc_analysis(),          regression_analysis(), compare_analysis(),
      survival_analysis(),    rates_analysis(),        crosstab_analysis(),   distribution_analysis(),
      cohorts_analysis(),     correlations_analysis(), rules_analysis(),      validation_study_analysis(),
      score_rates_analysis(), items_analysis(),        audit_analysis(),      agreement_analysis(),
      added_value_analysis(), calibration_analysis(),  cut_points_analysis(), bias_analysis()};
  return all;
}

Shape analysis_shape() {
  std::vector<Field> cases;
  for (const AnalysisType& type : analysis_types()) {
    cases.push_back({type.name, shapes::object(type.options)});
    cases.back().shape.fields.insert(cases.back().shape.fields.begin(), shapes::required("id", shapes::text()));
  }
  return shapes::variant("type", std::move(cases));
}

Json parsed(const std::string& text) {
  try {
    return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
      if (depth > kDeepestNesting)
        throw InputError("The study nests over {} levels deep, so it is not a study file.", kDeepestNesting);
      return true;
    });
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError("The study is not valid JSON: {}", message.substr(message.find("] ") + 2, 200));
  }
}

}  // namespace

Json checked_study(const std::string& text) {
  const Json given = parsed(text);
  if (given.is_object() && given.contains("format") && given["format"].is_number() && given["format"] > kFormat) {
    throw InputError("The study has format {}, from a later Riskbench. Open it with that version.",
                     given["format"].dump());
  }
  const Shape shape = shapes::object({shapes::required("format", shapes::integer(kFormat, kFormat)),
                                      shapes::optional("seed", shapes::integer(0, UINT32_MAX), 1),
                                      shapes::required("data", data_shape()),
                                      shapes::required("analyses", shapes::list(analysis_shape()))});
  std::vector<std::string> columns;
  Json study = checked(given, shape, "", columns);
  std::set<std::string> ids;
  for (const Json& analysis : study["analyses"]) {
    if (ids.insert(analysis["id"]).second) continue;
    throw InputError("Two analyses have the id {}. Give each its own.", in_quotes(analysis["id"].get<std::string>()));
  }
  return study;
}

Json catalog() {
  Json described = Json::array();
  for (const Learner& learner : learners()) {
    described.push_back(
        {{"name", learner.name}, {"label", learner.label}, {"params", describe_fields(learner.params)}});
  }
  Json steps = Json::array();
  for (const StepType& type : step_types()) {
    steps.push_back(
        {{"name", type.name}, {"label", type.label}, {"help", type.help}, {"options", describe_fields(type.options)}});
  }
  Json analyses = Json::object();
  for (const AnalysisType& type : analysis_types()) analyses[type.name] = describe_fields(type.options);
  Json functions = Json::array();
  for (const Function& each : formula_functions()) {
    if (!each.usage.empty()) functions.push_back({{"usage", each.usage}, {"help", each.help}});
  }
  return {{"learners", std::move(described)},
          {"steps", std::move(steps)},
          {"analyses", std::move(analyses)},
          {"functions", std::move(functions)}};
}

OpenAnalysis open_analysis(const Json& options, const Table& table, std::uint64_t seed) {
  std::vector<std::string> mentioned;
  const Json full = checked(options, analysis_shape(), "analysis", mentioned);
  const AnalysisType& type = *std::ranges::find(analysis_types(), full["type"].get<std::string>(), &AnalysisType::name);
  OpenAnalysis opened{.analysis = type.open(full, table, Random(seed))};
  for (const std::string& name : mentioned) std::ignore = table.column(name);
  mentioned.clear();
  opened.options = checked(opened.analysis->for_other_workers(full), analysis_shape(), "analysis", mentioned);
  for (const std::string& name : mentioned) opened.columns.insert(table.column(name).name);
  return opened;
}

}  // namespace riskbench
