#include "analysis/leaks.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "data/ids.h"

namespace riskbench {
namespace {

// No honest predictor of reoffending comes near this alone: whole instruments reach about 0.75.
constexpr double kTellingAuc = 0.95;

// With fewer cases of either kind, a sound predictor can separate them by chance.
constexpr double kLeastOfEachKind = 25;

struct Tally {
  double events = 0;
  double others = 0;
  double score = 0;

  [[nodiscard]] double rows() const { return events + others; }
};

// Of groups in rising order of score.
double auc_of(std::span<const Tally> groups, const Tally& all) {
  double others_below = 0;
  double pairs = 0;
  for (std::size_t next = 0; next < groups.size();) {
    Tally tied;
    for (const double score = groups[next].score; next < groups.size() && groups[next].score == score; ++next) {
      tied.events += groups[next].events;
      tied.others += groups[next].others;
    }
    pairs += tied.events * (others_below + (tied.others / 2));
    others_below += tied.others;
  }
  return pairs / (all.events * all.others);
}

// As a score, running either way, with its blanks at whichever end suits.
double auc_by_order(std::span<const Tally> levels, const Tally& blank, const Tally& all) {
  const double among_present = auc_of(levels, all);
  const double present_pairs = (all.events - blank.events) * (all.others - blank.others) / (all.events * all.others);
  const double with_blanks =
      std::max(blank.events * (all.others - blank.others), blank.others * (all.events - blank.events)) +
      (blank.events * blank.others / 2);
  return std::max(among_present, present_pairs - among_present) + (with_blanks / (all.events * all.others));
}

// As a look-up table in which each row gets the rate of the other rows with its value, so that rare values tell
// nothing.
double auc_by_look_up(std::span<const Tally> levels, const Tally& all) {
  const double rate = all.events / all.rows();
  Tally lone{.score = rate};
  std::vector<Tally> groups;
  for (const Tally& level : levels) {
    if (level.rows() <= 1) {
      lone.events += level.events;
      lone.others += level.others;
      continue;
    }
    groups.push_back({.events = level.events, .score = (level.events - 1 + rate) / level.rows()});
    groups.push_back({.others = level.others, .score = (level.events + rate) / level.rows()});
  }
  groups.push_back(lone);
  std::ranges::sort(groups, {}, &Tally::score);
  return auc_of(groups, all);
}

// A value that a twentieth of the rows hold, with under a hundredth of the events (or non-events) that chance would
// give.
bool settles_outcome(const Tally& level, const Tally& all) {
  constexpr double kLeastExpected = 60;
  const auto lacks = [&](double seen, double total) {
    const double expected = total * level.rows() / all.rows();
    return expected >= kLeastExpected && seen * 100 <= expected;
  };
  return level.rows() * 20 >= all.rows() && (lacks(level.events, all.events) || lacks(level.others, all.others));
}

}  // namespace

std::string why_no_predictor(const Table& table, const Column& column) {
  if (const std::string source = table.lineage.later_source(column.name); !source.empty()) {
    return source == column.name
               ? "was not known at the start date"
               : std::format("is made from {}, which was not known at the start date", in_quotes(source));
  }
  if (column.name == table.person) return "names the person";
  if (column.type == ColumnType::date) return "is a date; compute an age or a number of days from it";
  if (column.type == ColumnType::text) return "holds ids or free text";
  return is_id(column) ? "is an id" : "";
}

std::string why_kin_of_outcome(const Table& table, const Column& column, const Column& outcome) {
  const std::set<std::string> ours = table.lineage.ancestry(column.name);
  const std::set<std::string> outcomes = table.lineage.ancestry(outcome.name);
  if (outcomes.contains(column.name)) return "is what the outcome was made from";
  if (ours.contains(outcome.name)) return "is made from the outcome";
  const auto shared = std::ranges::find_first_of(ours, outcomes);
  return shared == ours.end() ? "" : std::format("is made from {}, as the outcome is", in_quotes(*shared));
}

std::string why_it_gives_away(const Column& column, const Rows& rows, const Events& events) {
  const std::size_t blank_place = column.level_count();
  std::vector<std::uint32_t> counts(2 * (blank_place + 1));
  for (std::size_t i = 0; i < rows.size(); ++i)
    ++counts[(2 * std::min<std::size_t>(column.codes[rows[i]], blank_place)) + events[i]];
  std::vector<Tally> levels;
  Tally all;
  for (std::size_t place = 0; place <= blank_place; ++place) {
    levels.push_back({.events = 1.0 * counts[(2 * place) + 1],
                      .others = 1.0 * counts[2 * place],
                      .score = static_cast<double>(place)});
    all.events += levels.back().events;
    all.others += levels.back().others;
  }
  if (std::min(all.events, all.others) < kLeastOfEachKind) return "";
  const auto rate_where = [](const Tally& some, const std::string& which) {
    return std::format("nearly gives the outcome away: {} of the {} where it is {} had the event",
                       with_commas(std::llround(some.events)), counted(std::llround(some.rows()), "row"), which);
  };
  const Tally blank = levels.back();
  const Tally filled{.events = all.events - blank.events, .others = all.others - blank.others};
  if (settles_outcome(blank, all) || auc_by_order({{filled}}, blank, all) >= kTellingAuc)
    return rate_where(blank, "blank");
  if (settles_outcome(filled, all)) return rate_where(filled, "not blank");
  const auto settling = std::ranges::find_if(levels, [&](const Tally& level) { return settles_outcome(level, all); });
  if (settling != levels.end()) return rate_where(*settling, in_quotes(column.label(settling - levels.begin())));
  double auc = auc_by_look_up(levels, all);
  if (column.type != ColumnType::category)
    auc = std::max(auc, auc_by_order(std::span(levels).first(blank_place), blank, all));
  return auc < kTellingAuc ? "" : std::format("nearly gives the outcome away: alone it has an AUC of {:.3f}", auc);
}

}  // namespace riskbench
