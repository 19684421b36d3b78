#include "validate/forecast.h"

#include <cmath>

#include "base/input_error.h"
#include "base/text.h"
#include "data/make_column.h"
#include "validate/norms.h"

namespace riskbench {
namespace {

Forecast forecast_of(Column probabilities, const Column& source, bool is_from_norms) {
  std::vector<double> logits = probabilities.values;
  for (double& each : logits) each = each > 0 && each < 1 ? std::log(each / (1 - each)) : NAN;
  Column of_logits = with_numbers(probabilities, logits);
  return {std::move(probabilities), std::move(of_logits), &source, is_from_norms};
}

Forecast from_norms(const Json& options, const Table& table) {
  if (!options.contains("score")) throw InputError("Norms need the score that they are for (\"score\").");
  const auto [column, rates] = matched_norms(options["norms"], table.column(options["score"]),
                                             options.contains("levels") ? &table.column(options["levels"]) : nullptr);
  return forecast_of(with_numbers(*column, rates), *column, true);
}

}  // namespace

std::optional<Forecast> stated_forecast(const Json& options, const Table& table) {
  const bool has_norms = options.contains("norms") && !options["norms"].empty();
  if (!options.contains("probability")) return has_norms ? std::optional(from_norms(options, table)) : std::nullopt;
  if (has_norms)
    throw InputError("Give either norms (\"norms\") or a column of probabilities (\"probability\"), not both.");
  const Column& column = table.column(options["probability"]);
  Column probabilities = with_numbers(column, level_numbers(column));
  if (probabilities.values.empty())
    throw InputError("{} is blank in every row. Choose another column.", in_quotes(column.name));
  if (probabilities.values.front() < 0 || probabilities.values.back() > 1) {
    throw InputError(
        "{} runs from {:.6g} to {:.6g}, and a probability runs from 0 to 1. If it holds percentages, divide it by 100 "
        "first.",
        in_quotes(column.name), probabilities.values.front(), probabilities.values.back());
  }
  return forecast_of(std::move(probabilities), column, false);
}

}  // namespace riskbench
