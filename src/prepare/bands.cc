// The steps that turn a number into ordered levels.
#include <algorithm>
#include <cmath>

#include "base/input_error.h"
#include "base/text.h"
#include "data/make_column.h"
#include "data/numbers.h"
#include "prepare/step.h"

namespace riskbench {
namespace {

using shapes::optional;
using shapes::required;
using shapes::shown;

// Each of `starts` is the least value of a band; the first band has no least value.
std::vector<std::string> band_labels(const std::vector<double>& starts, bool whole) {
  std::vector<std::string> labels = {std::format("under {:.15g}", starts.front())};
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    if (!whole) {
      labels.push_back(std::format("{:.15g} to under {:.15g}", starts[i], starts[i + 1]));
    } else if (starts[i] + 1 == starts[i + 1]) {
      labels.push_back(std::format("{:.15g}", starts[i]));
    } else {
      labels.push_back(std::format("{:.15g} to {:.15g}", starts[i], starts[i + 1] - 1));
    }
  }
  labels.push_back(std::format("{:.15g} or more", starts.back()));
  return labels;
}

// Tied values stay together, so each cut falls at the gap between values that is nearest its share of the rows.
std::vector<double> equal_starts(const Column& source, int bins) {
  const std::vector<double> numbers = numbers_of(source);
  const Column sorted = column_from(source.name, numbers);
  const CodeMap<std::uint32_t> counts = count_codes(sorted);
  const auto present = static_cast<double>(numbers.size() - counts[kMissing]);
  std::vector<double> below = {0};
  for (Code code = 0; code + 1 < sorted.level_count(); ++code) below.push_back(below.back() + counts[code]);
  if (below.size() == 1)
    throw InputError("{} has fewer than two values, so it cannot be binned.", in_quotes(source.name));
  std::vector<double> starts;
  for (int bin = 1; bin < bins; ++bin) {
    const auto nearest = std::ranges::min_element(below.begin() + 1, below.end(), {},
                                                  [&](double rows) { return std::abs(rows - (present * bin / bins)); });
    const double start = sorted.values[nearest - below.begin()];
    if (starts.empty() || starts.back() != start) starts.push_back(start);
  }
  return starts;
}

void add_bands(Step& step, const std::vector<double>& starts, std::vector<std::string> labels) {
  if (std::ranges::adjacent_find(starts, std::greater_equal()) != starts.end()) {
    throw InputError("The cut points must rise from each to the next.");
  }
  const Column& source = step.column("column");
  const std::vector<double> numbers = level_numbers(source);

  const std::vector<std::string> ranges = band_labels(starts, are_whole(numbers) && are_whole(starts));
  if (labels.empty()) labels = ranges;
  CodeMap<Code> band_of(source, kMissing);
  for (Code code = 0; code < numbers.size(); ++code)
    band_of[code] = std::ranges::upper_bound(starts, numbers[code]) - starts.begin();
  Column bands{.name = step.options["as"],
               .type = ColumnType::ordered,
               .codes = source.codes,
               .labels = labels,
               .reading = {.scale = labels}};
  for (Code& code : bands.codes) code = band_of[code];
  const Rows rows = first_rows(bands.codes.size());
  const CodeMap<std::uint32_t> counts = count_codes(bands);
  const Column& added = step.add(rows_of(bands, rows), {&source}, source.name + ", in bands");
  step.report.say(std::format("{} puts {} into {}.", added.name, source.name, counted(labels.size(), "level")));
  step.report.show({.id = "levels",
                    .title = "Levels",
                    .columns = {{"level", "Level"},
                                {.key = "range", .label = source.name, .shown = labels != ranges},
                                {"n", "n", Format::count}}});
  for (Code band = 0; band < labels.size(); ++band) {
    step.report.add_row("levels", with({}, {{"level", labels[band]}, {"range", ranges[band]}, {"n", counts[band]}}));
  }
}

void bin(Step& step) {
  if (step.has("at") && step.has("bins"))
    throw InputError("Give either cut points (\"at\") or a number of bins (\"bins\"), not both.");
  if (step.has("at")) {
    add_bands(step, step.options["at"], {});
    return;
  }
  const std::size_t wanted = step.options.value("bins", 4);
  const std::vector<double> starts = equal_starts(step.column("column"), static_cast<int>(wanted));
  add_bands(step, starts, {});
  if (starts.size() + 1 == wanted) return;
  step.report.notice("fewer_bins", std::format("Tied values allow only {} bins, not {}.", starts.size() + 1, wanted));
}

void cut(Step& step) {
  const std::vector<std::string> labels = step.options["labels"];
  const std::vector<double> starts = step.options["at"];
  if (labels.size() != starts.size() + 1) {
    throw InputError("{} need {}, not {}. Give the lowest score of each level but the first.",
                     counted(labels.size(), "level"), counted(labels.size() - 1, "cut point"), starts.size());
  }
  std::set<std::string> distinct = {""};
  for (const std::string& label : labels) {
    if (!distinct.insert(folded(label)).second) throw InputError("Each level needs a label of its own.");
  }
  add_bands(step, starts, labels);
}

Shape cut_points() { return shapes::list(shapes::number(-1e100, 1e100), 1); }

}  // namespace

StepType bin_step() {
  return {.name = "bin",
          .label = "Bin a number",
          .help = "Group a number, such as age, into ranges.",
          .options = {shown(required("column", shapes::column("number")), "Column"),
                      shown(optional("at", cut_points()), "Start new bins at",
                            "Such as 25, 35, 45. If blank, bins hold equal numbers of rows."),
                      shown(optional("bins", shapes::integer(2, 100)), "Or, the number of equal bins", "4 if blank."),
                      as_option()},
          .apply = bin};
}

StepType cut_step() {
  return {.name = "cut",
          .label = "Cut a total into levels",
          .help = "Turn a score into named risk levels.",
          .options = {shown(required("column", shapes::column("number")), "Total"),
                      shown(required("labels", shapes::list(shapes::text(), 1)), "Levels, lowest first",
                            "Such as Low, Medium, High."),
                      shown(required("at", cut_points()), "Each later level starts at",
                            "With 11, 20 a score of 11 is Medium and 20 is High."),
                      as_option()},
          .apply = cut};
}

}  // namespace riskbench
