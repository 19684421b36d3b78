#include "analysis/flow.h"

#include <algorithm>
#include <format>

#include "base/text.h"
#include "data/levels.h"

namespace riskbench {

void report_flow(Result& result, const Table& table) {
  const Column* person = table.person_column();
  const auto add = [&](const std::string& stage, std::size_t before, std::size_t rows,
                       std::optional<std::size_t> people) {
    Json row = with({}, {{"stage", stage}, {"rows", rows}});
    if (rows != before) row[rows < before ? "lost" : "added"] = std::max(rows, before) - std::min(rows, before);
    if (people) row["people"] = *people;
    result.add_row("flow", std::move(row));
  };
  const auto people_in = [&](const Rows& rows) -> std::optional<std::size_t> {
    if (person == nullptr) return std::nullopt;
    return present_codes(*person, count_codes(*person, rows)).size();
  };
  std::size_t before = table.flow.front().rows;
  for (const auto& [label, rows, distinct] : table.flow) {
    add(label, before, rows, distinct.contains(table.person) ? std::optional(distinct.at(table.person)) : std::nullopt);
    before = rows;
  }
  const Rows all = first_rows(table.row_count);
  add("Ready for analysis", before, all.size(), people_in(all));
  for (const std::string& outcome : table.outcomes) {
    const Rows known = complete_rows(all, {table.find(outcome)});
    add("Of these, eligible for " + outcome, before, known.size(), people_in(known));
  }
  const bool appends = std::ranges::adjacent_find(table.flow, std::less(), &FlowStage::rows) != table.flow.end();
  result.show({.id = "flow",
               .title = "From the file to the analysis",
               .note = std::format(
                   "{}Each analysis also states the rows that it leaves out for missing values.",
                   person == nullptr ? "" : std::format("People are the different values of {}. ", person->name)),
               .columns = {{"stage", "Stage"},
                           {"lost", "Rows lost", Format::count},
                           {.key = "added", .label = "Rows added", .format = Format::count, .shown = appends},
                           {"rows", "Rows", Format::count},
                           {.key = "people", .label = "People", .format = Format::count, .shown = person != nullptr}}});
}

void notice_repeated_people(Result& result, const Table& table, std::string_view remedy) {
  const Column* person = table.person_column();
  if (person == nullptr || !has_repeats(*person)) return;
  const std::size_t named = table.row_count - std::ranges::count(person->codes, kMissing);

  result.notice("repeated_people",
                std::format("{} belong to {} people ({}). Intervals and tests here treat each row as a different "
                            "person, so they overstate certainty.{}",
                            counted(named, "row"), with_commas(person->level_count()), person->name, remedy));
}

}  // namespace riskbench
