#include "analysis/validation.h"

#include <algorithm>
#include <numeric>

#include "base/input_error.h"
#include "base/ranks.h"
#include "base/text.h"

namespace riskbench {

Field validation_option() {
  using shapes::object;
  using shapes::optional;
  using shapes::required;
  const Field person = optional("person", shapes::column());
  return optional(
      "validation",
      shapes::variant(
          "kind",
          {{"kfold", object({optional("folds", shapes::integer(2, 20), 5), person})},
           {"holdout", object({optional("test_share", shapes::number(0.05, 0.95), 0.3), person})},
           {"column", object({required("column", shapes::column()), required("test", shapes::text()), person})}}),
      {{"kind", "kfold"}});
}

Validation::Validation(const Json& options, const Table& table, const Outcome& outcome, Random random)
    : rows(complete_rows(first_rows(table.row_count), {outcome.column})), table_(table), outcome_(outcome) {
  if (options.contains("person")) {
    person = &table.column(options["person"]);
  } else if (!table.person.empty()) {
    const Column& known = table.column(table.person);
    if (has_repeats(known)) person = &known;
  }
  if (person != nullptr) people = People(*person);
  if (options["kind"] == "column") {
    split = &table.column(options["column"]);
    split_by_column(options["test"]);
  } else {
    std::vector<double> sizes;
    if (options["kind"] == "kfold") {
      round_count_ = options["folds"];
      sizes.assign(round_count_, 1);
      description = std::format("stratified {}-fold cross-validation", round_count_);
    } else {
      const double share = options["test_share"];
      sizes = {share, 1 - share};
      description = std::format("a stratified hold-out of {:.3g}% of the rows", 100 * share);
    }
    if (person != nullptr) description += std::format(", with each {}'s rows kept together", person->name);
    folds_ = stratified_folds(outcome.events_at(rows), people.at(rows), sizes, random.stream(Purpose::folds));
  }
  const auto holds_out_some = [&](std::size_t round) { return std::ranges::count(folds_, round) > 0; };
  if (can_train({}) && std::ranges::all_of(first_rows(round_count_), holds_out_some)) return;
  throw InputError("There are too few cases with and without {} for {}. Use more rows, or another kind of validation.",
                   outcome.phrase(), description);
}

void Validation::split_by_column(const std::string& test_label) {
  const std::optional<Code> test = split->find(test_label);
  if (!test) {
    throw InputError("{} has no value {}. Choose the test rows' value from {}.", in_quotes(split->name),
                     in_quotes(test_label), split->listed_labels());
  }
  rows = complete_rows(std::move(rows), {split});
  for (const Row row : rows) folds_.push_back(split->codes[row] == *test ? 0 : 1);
  description = std::format("a test set of the rows where {} = {}", split->name, in_quotes(split->label(*test)));
  if (person == nullptr) return;
  CodeMap<std::uint8_t> sides(*person, 0);
  for (std::size_t i = 0; i < rows.size(); ++i) sides[person->codes[rows[i]]] |= 1U << folds_[i];
  Rows kept;
  for (Row place = 0; place < rows.size(); ++place) {
    const Code code = person->codes[rows[place]];
    if (folds_[place] == 0 || code == kMissing || sides[code] != 3) kept.push_back(place);
  }
  overlapping_ = rows.size() - kept.size();
  rows = picked(rows, kept);
  folds_ = picked(folds_, kept);
  if (std::ranges::count(folds_, 1) > 0 || overlapping_ == 0) return;
  throw InputError(
      "Every {} in the training rows is also in the test rows. Use a hold-out or k-fold split, which keeps them "
      "together.",
      in_quotes(person->name));
}

bool Validation::can_train(const Columns& needed) const {
  return std::ranges::all_of(first_rows(round_count_), [&](std::size_t round) {
    const Events events = outcome_.events_at(training_rows(round, needed));
    return std::ranges::count(events, 0) > 0 && std::ranges::count(events, 1) > 0;
  });
}

Rows Validation::training_rows(std::size_t round, const Columns& needed) const {
  return complete_rows(picked(rows, cases_outside(folds_, round)), needed);
}

TrainingSet Validation::training_set(std::size_t round, const Columns& predictors, const Columns& needed) const {
  const Rows chosen = training_rows(round, needed);
  return {.predictors = predictors, .rows = chosen, .events = outcome_.events_at(chosen), .people = people.at(chosen)};
}

std::vector<double> Validation::percentiles_in_folds(const std::vector<double>& values, const Rows& some_rows) const {
  Folds fold_of_row(table_.row_count);
  for (std::size_t i = 0; i < rows.size(); ++i) fold_of_row[rows[i]] = folds_[i];
  const Folds folds = picked(fold_of_row, some_rows);
  std::vector<double> percentiles(values.size());
  for (std::size_t fold = 0; fold < round_count_; ++fold) {
    const Rows places = cases_in(folds, fold);
    const Ranked<double> ranked = rank_values(picked(values, places));
    std::vector<double> below(ranked.distinct.size() + 1);
    for (const std::uint32_t rank : ranked.ranks) ++below[rank + 1];
    std::partial_sum(below.begin(), below.end(), below.begin());
    for (std::size_t i = 0; i < places.size(); ++i) {
      percentiles[places[i]] = (below[ranked.ranks[i]] + below[ranked.ranks[i] + 1]) / (2 * below.back());
    }
  }
  return percentiles;
}

void Validation::add_notices(Result& result) const {
  if (overlapping_ > 0) {
    result.notice("person_in_both", std::format("Left out {} whose {} is also in the test rows.",
                                                counted(overlapping_, "training row"), in_quotes(person->name)));
  }
  notice_rows_left_out(result, table_, rows.size() + overlapping_,
                       split == nullptr ? Columns{outcome_.column} : Columns{outcome_.column, split});
  if (split != nullptr && split->level_count() > 2) {
    result.notice("several_values",
                  std::format("{} has the values {}. Rows with any but the test value were used for training.",
                              in_quotes(split->name), split->listed_labels()));
  }
  const auto unnamed = person == nullptr ? 0 : rows.size() - complete_rows(rows, {person}).size();
  if (unnamed == 0) return;
  result.notice("person_missing", std::format("{} is missing in {}. Each is treated as a different person.",
                                              in_quotes(person->name), counted(unnamed, "row")));
}

}  // namespace riskbench
