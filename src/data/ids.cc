#include "data/ids.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace riskbench {
namespace {

using Words = std::initializer_list<std::string_view>;

const Words kPeople = {"person",      "offender",   "client",     "subject",  "inmate",  "defendant",
                       "youth",       "juvenile",   "child",      "prisoner", "parolee", "probationer",
                       "participant", "individual", "respondent", "patient",  "doc",     "state",
                       "master",      "unique",     "study",      "p",        "s",       "u"};
const Words kRecords = {"case", "record", "row", "booking", "docket", "assessment", "file", "serial"};
const Words kNumbers = {"id", "no", "nr", "num", "number", "key", "ref", "identifier"};

std::string letters_of(const std::string& name) {
  std::string letters = folded(name);
  std::erase_if(letters, [](char character) { return character < 'a' || character > 'z'; });
  return letters;
}

// One of these words, alone or before "id", "number" or the like.
bool is_number_of(std::string_view letters, Words things) {
  return std::ranges::any_of(things, [&](std::string_view thing) {
    if (!letters.starts_with(thing)) return false;
    const std::string_view rest = letters.substr(thing.size());
    return rest.empty() ? thing.size() > 3 && thing != "state" : std::ranges::count(kNumbers, rest) > 0;
  });
}

bool ends_with_id(const std::string& name) {
  if (name.size() < 3 || !folded(name).ends_with("id")) return false;
  const char before = name[name.size() - 3];
  const bool is_capital = before >= 'A' && before <= 'Z';
  return before >= 'a' && before <= 'z' ? name[name.size() - 2] == 'I' : !is_capital;
}

std::size_t present_in(const Column& column) {
  return column.codes.size() - std::ranges::count(column.codes, kMissing);
}

// Far more values than a group has, and no fractions.
bool could_be_ids(const Column& column) {
  constexpr std::size_t kMostRowsEach = 100;
  return column.type != ColumnType::date && column.level_count() > 5 &&
         column.level_count() * kMostRowsEach >= column.codes.size() &&
         std::ranges::all_of(column.values, [](double value) { return value == std::floor(value); });
}

// 2 for a name that says "person", 1 for a bare "id", else 0.
int person_likeness(const Column& column) {
  const std::string letters = letters_of(column.name);
  if (is_number_of(letters, kPeople) || letters == "ssn") return 2;
  const Words bare = {"id", "idno", "idnum", "idnumber", "identifier", "name", "fullname"};
  return std::ranges::count(bare, letters) > 0 ? 1 : 0;
}

}  // namespace

bool is_id(const Column& column) {
  constexpr std::size_t kLongRun = 30;
  if (column.type == ColumnType::text) return true;
  if (!could_be_ids(column)) return false;
  const std::size_t distinct = column.level_count();
  if (person_likeness(column) > 0) return true;
  if (ends_with_id(column.name) || is_number_of(letters_of(column.name), kRecords))
    return distinct * 10 >= present_in(column);
  return column.is_number() && distinct >= kLongRun && distinct == column.codes.size() &&
         column.values.back() - column.values.front() == static_cast<double>(distinct - 1) &&
         std::ranges::is_sorted(column.codes);
}

const Column* evident_person(const Table& table) {
  const Column* best = nullptr;
  int best_rank = 0;
  for (const auto& column : table.columns) {
    const int likeness = person_likeness(*column);
    if (likeness == 0 || !could_be_ids(*column) || !column->reading.problem.empty()) continue;
    const int rank = likeness + (column->level_count() < present_in(*column) ? 2 : 0);
    if (rank <= best_rank) continue;
    best = column.get();
    best_rank = rank;
  }
  return best;
}

}  // namespace riskbench
