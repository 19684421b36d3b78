#include "data/ids.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace riskbench {
namespace {

// Each is a list of words with a space on either side.
constexpr std::string_view kPeople =
    " person offender client subject inmate defendant youth juvenile child prisoner parolee probationer participant "
    "individual respondent patient doc dc sid fbi pin ssn pid ";
constexpr std::string_view kIds = " id uid uuid guid identifier ";
constexpr std::string_view kNumbers = " no nr nbr num number key ref code ";
constexpr std::string_view kRecords = " case record row booking docket serial ";

// Their ids are groups, and may be predictors.
constexpr std::string_view kGroups =
    " zip postal post county tract block area beat district region site unit facility prison court judge officer agent "
    "agency staff rater assessor program programme school statute offense offence charge crime ncic ucr ";

bool is_among(std::string_view word, std::string_view list) {
  return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

// As in "personid" and "docnum".
std::vector<std::string> parts_of(const std::string& name) {
  std::vector<std::string> parts;
  for (const std::string& word : words_in_name(name)) {
    std::size_t cut = 1;
    const auto splits = [&](std::string_view first, std::string_view second) {
      return (is_among(first, kPeople) || is_among(first, kRecords) || is_among(first, kIds)) &&
             (is_among(second, kIds) || is_among(second, kNumbers));
    };
    while (cut < word.size() && !splits(word.substr(0, cut), word.substr(cut))) ++cut;
    parts.push_back(word.substr(0, cut));
    if (cut < word.size()) parts.push_back(word.substr(cut));
  }
  if (name.find('#') != std::string::npos) parts.emplace_back("number");
  return parts;
}

// Ids have no fractions, and none is held by many of the rows, as the low values of a count are.
bool could_be_ids(const Column& column, std::size_t most_rows_each) {
  const std::size_t distinct = column.level_count();
  if (column.type == ColumnType::date || distinct < 3 || distinct * most_rows_each < column.codes.size()) return false;
  if (!std::ranges::all_of(column.values, [](double value) { return value == std::floor(value); })) return false;
  if (distinct >= 100 || column.type == ColumnType::text) return true;
  const CodeMap<std::uint32_t> counts = count_codes(column);
  const std::size_t present = column.codes.size() - counts[kMissing];
  return distinct * 2 > present ||
         std::ranges::all_of(first_rows(distinct), [&](Code code) { return counts[code] * 10 <= present; });
}

// 3 if the name and values say "person", 2 for a bare "id", 1 for the id of anything else but a group, and otherwise 0.
int id_likeness(const Column& column) {
  const std::vector<std::string> parts = parts_of(column.name);
  const auto count = [&](std::string_view list) {
    return std::ranges::count_if(parts, [&](const std::string& part) { return is_among(part, list); });
  };
  if (parts.empty() || count(kGroups) > 0) return 0;
  const auto other_words = std::ssize(parts) - count(kPeople) - count(kIds) - count(kNumbers) - count(kRecords);
  // "Number" alone may be a count, and "code" a category.
  const bool is_long = column.type == ColumnType::text || (!column.values.empty() && column.values.front() >= 1000) ||
                       (!column.is_number() && column.level_count() >= 100);
  const bool says_id = count(kIds) > 0 || (count(kNumbers) > 0 && is_long);
  if (count(kPeople) > 0 && (says_id || other_words == 0)) return could_be_ids(column, 100) ? 3 : 0;
  if (count(kIds) > 0 && other_words + count(kRecords) == 0) return could_be_ids(column, 100) ? 2 : 0;
  const bool is_name = parts.back() == "name" && (parts.size() == 1 || parts[0] == "full") && !column.is_number();
  return (says_id || is_name || (count(kRecords) > 0 && other_words == 0)) && could_be_ids(column, 20) ? 1 : 0;
}

}  // namespace

bool is_id(const Column& column) {
  constexpr std::size_t kLongRun = 30;
  if (column.type == ColumnType::text || id_likeness(column) > 0) return true;
  const std::size_t distinct = column.level_count();
  return column.is_number() && distinct >= kLongRun && distinct == column.codes.size() &&
         column.values.back() - column.values.front() == static_cast<double>(distinct - 1) &&
         std::ranges::is_sorted(column.codes);
}

const Column* evident_person(const Table& table) {
  const Column* best = nullptr;
  int best_rank = 1;
  for (const auto& column : table.columns) {
    const int likeness = id_likeness(*column);
    if (likeness == 0) continue;
    const bool repeats = column->level_count() + std::ranges::count(column->codes, kMissing) < table.row_count;
    const int rank = (2 * likeness) - 1 + (repeats ? 3 : 0);
    if (rank <= best_rank) continue;
    best = column.get();
    best_rank = rank;
  }
  return best;
}

}  // namespace riskbench
