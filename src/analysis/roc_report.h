#pragma once

#include <span>
#include <string>

#include "analysis/outcome.h"
#include "analysis/score.h"
#include "report/cells.h"
#include "stats/people.h"
#include "stats/roc.h"

namespace riskbench {

// The curve of those of `rows` that have the score, with the score's risk at each of its ranks.
struct ScoreRoc {
  std::vector<std::uint32_t> risks;
  Roc roc;
  std::vector<std::uint32_t> people;  // of its cases, if errors are clustered

  [[nodiscard]] Estimate auc() const { return roc.auc(people); }
};
ScoreRoc score_roc(const Score& score, const Outcome& outcome, std::span<const Row> rows, const People& people);

// `row` with n, events, auc, se and the interval, which is held to [0, 1].
Json with_auc(Json row, const Roc& roc, Estimate auc);

// Why an AUC or its interval is not estimable; empty if both are.
std::string why_no_auc(const Roc& roc, Estimate auc);

// Small, Medium or Large, by Rice and Harris's (2005) AUCs for a d of 0.2, 0.5 and 0.8.
const char* band_of(double auc);

// Adds to the table "effect_sizes": Cohen's d and the average precision. `keys` name the curve.
void add_effect_row(Result& result, const Json& keys, const Roc& roc, Estimate auc);
TableLayout effect_layout(const TableColumns& key_columns, const std::string& note);

// `row` with a paired difference, its error, interval, z and p; and why those are not estimable, if so.
Json with_difference(Json row, Estimate difference);
std::string why_no_difference(const Roc& roc, Estimate difference);

// A line for a figure, with the AUC in its label. It keeps as many corners as a screen can show.
Json roc_series(const std::string& label, const Roc& roc, double auc);

// `panels` are objects with a label and series; the reader chooses among them.
Json roc_figure(const std::string& title, Json panels);

}  // namespace riskbench
