#include "prepare/event_log.h"

#include <algorithm>

#include "data/make_column.h"
#include "data/rows_by_key.h"

namespace riskbench {

EventLog::EventLog(const Column& person, const Column& date) {
  const std::vector<double> day_of = days_of(date);
  const RowsByKey by_date(date.codes, date.level_count(), first_rows(date.codes.size()));
  rows_ = RowsByKey(person.codes, person.level_count(), by_date.all()).all();
  for (std::uint32_t i = 0; i < rows_.size(); ++i) {
    const bool same_person = i > 0 && person.codes[rows_[i]] == person.codes[rows_[i - 1]];
    if (same_person && day_of[rows_[i]] == days.back()) continue;
    starts_.push_back(i);
    days.push_back(day_of[rows_[i]]);
    numbers.push_back(same_person ? numbers.back() + 1 : 1);
  }
  starts_.push_back(rows_.size());
}

Rows EventLog::leading_rows(const Columns& ranking) const {
  const auto is_lower = [&](Row a, Row b) {
    const auto differs =
        std::ranges::find_if(ranking, [&](const Column* column) { return column->codes[a] != column->codes[b]; });
    return differs != ranking.end() &&
           static_cast<Code>((*differs)->codes[a] + 1) < static_cast<Code>((*differs)->codes[b] + 1);
  };
  Rows leading(size());
  for (std::size_t event = 0; event < size(); ++event) leading[event] = std::ranges::max(rows_of(event), is_lower);
  return leading;
}

Rows EventLog::rows_for(const Column& column, Columns ranking) const {
  Column is_filled{.codes = column.codes};
  for (Code& code : is_filled.codes) code = code == kMissing ? kMissing : 0;
  ranking.insert(ranking.begin(), &is_filled);
  ranking.push_back(&column);
  Rows chosen = leading_rows(ranking);
  ranking.pop_back();
  if (!column.values.empty() || column.type == ColumnType::ordered || has_numbers(column)) return chosen;
  for (std::size_t event = 0; event < size(); ++event) {
    const auto rivals = [&](Row row) {
      const auto ties = [&](const Column* each) { return each->codes[row] == each->codes[chosen[event]]; };
      return !ties(&column) && std::ranges::all_of(ranking, ties);
    };
    if (std::ranges::any_of(rows_of(event), rivals)) chosen[event] = kMissing;
  }
  return chosen;
}

bool EventLog::varies_within_events(const Column& column) const {
  for (std::size_t event = 0; event < size(); ++event) {
    const std::span<const Row> rows = rows_of(event);
    if (std::ranges::any_of(rows.subspan(1), [&](Row row) { return column.codes[row] != column.codes[rows[0]]; }))
      return true;
  }
  return false;
}

}  // namespace riskbench
