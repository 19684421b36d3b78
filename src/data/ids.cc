#include "data/ids.h"

#include <algorithm>

#include "base/text.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

// Each is a list of words with a space on either side.
constexpr std::string_view kPeople =
    " person offender client subject inmate defendant youth juvenile child prisoner parolee probationer participant "
    "individual respondent patient subj usubj doc dc sid fbi pin ssn pid ";
constexpr std::string_view kIds = " id uid uuid guid identifier ";
constexpr std::string_view kNumbers = " no nr nbr num number key ref code ";
constexpr std::string_view kRecords = " case record row booking docket serial study ";

// Their ids are groups, and may be predictors.
constexpr std::string_view kGroups =
    " zip postal post county tract block area beat district region site unit facility office city court judge officer "
    "agent agency staff rater assessor program programme school statute offense offence charge crime ncic ucr ";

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
  if (!are_whole(column.values)) return false;
  const CodeMap<std::uint32_t> counts = count_codes(column);
  const std::size_t present = column.codes.size() - counts[kMissing];
  const std::size_t most = std::max<std::size_t>(present / 10, present / distinct * 3);
  return (distinct >= 10 || distinct * 3 > present) &&
         std::ranges::all_of(first_rows(distinct), [&](Code code) { return counts[code] <= most; });
}

// 3 if the name and values say "person", 2 for a bare "id", 1 for the id of anything else but a group, and otherwise 0.
int id_likeness(const Column& column) {
  const std::vector<std::string> parts = parts_of(column.name);
  const auto count = [&](std::string_view list) {
    return std::ranges::count_if(parts, [&](const std::string& part) { return is_among(part, list); });
  };
  if (parts.empty()) return 0;
  // "Number" alone may be a count, and "code" a category.
  const bool is_long =
      column.type == ColumnType::text ||
      (column.is_number() ? !column.values.empty() && column.values.front() >= 1000 : column.level_count() >= 100);
  const auto says_id = [&](const std::string& part) {
    return is_among(part, kIds) || (is_among(part, kNumbers) && is_long) || (part == "name" && !column.is_number());
  };
  const auto is_made_of = [&](std::string_view list) {
    return count(list) + count(kIds) + count(kNumbers) == std::ssize(parts);
  };
  const bool ends_as_id = says_id(parts.back());
  if (count(kPeople) > 0 && (ends_as_id || is_made_of(kPeople))) return could_be_ids(column, 100) ? 3 : 0;
  if (count(kIds) > 0 && is_made_of("")) return could_be_ids(column, 100) ? 2 : 0;
  if (count(kGroups) > 0 || (parts.back() == "name" && parts.size() > 1 && parts[0] != "full")) return 0;
  return (ends_as_id || (count(kRecords) > 0 && is_made_of(kRecords))) && could_be_ids(column, 20) ? 1 : 0;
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
  int best_rank = 0;
  for (const auto& column : table.columns) {
    const int likeness = id_likeness(*column);
    if (likeness == 0) continue;
    const std::size_t blanks = std::ranges::count(column->codes, kMissing);
    const bool repeats = has_repeats(*column);
    if (likeness == 1 && !repeats) continue;
    const int rank = (2 * likeness) + (repeats ? 3 : 0) + (blanks * 10 <= table.row_count ? 10 : 0);
    if (rank <= best_rank) continue;
    best = column.get();
    best_rank = rank;
  }
  return best;
}

}  // namespace riskbench
