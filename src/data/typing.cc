#include "data/typing.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>
#include <tuple>
#include <utility>

#include "base/ranks.h"
#include "base/text.h"
#include "data/label_ranks.h"
#include "data/level_order.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

constexpr std::size_t kMostNumberLabels = 1'000;
constexpr std::size_t kMostOrderedLevels = 200;
constexpr std::size_t kMostCategoryLevels = 10'000;
constexpr std::size_t kMostStrays = 20;

// Decides one column's type and codes.
class Typist {
 public:
  Typist(std::string name, RawColumn raw, const ColumnSettings& settings, const FileRows& file_rows)
      : raw_(std::move(raw)), settings_(settings), file_rows_(file_rows), uses_(raw_.spelling_count()) {
    column_.name = std::move(name);
    column_.reading.missing_codes = settings.missing;
    for (const Code code : raw_.codes) ++uses_[code];
  }

  Column type(DecimalMark decimal) {
    const char own_mark = decimal.certain ? '\0' : evident_decimal_mark(raw_);
    if (own_mark != 0) decimal = {.mark = own_mark, .certain = true};
    sort_spellings(decimal.mark == 0 ? '.' : decimal.mark);
    const std::optional<ColumnType> asked = settings_.levels.empty() ? settings_.type : ColumnType::ordered;
    const bool padded = std::ranges::any_of(numeric_, [&](Code each) { return is_zero_padded(raw_.spelling(each)); });
    if (asked ? asked == ColumnType::date : looks_like_dates()) {
      if (std::optional<Column> dates = as_dates(asked.has_value())) return *std::move(dates);
    }
    if (asked ? asked == ColumnType::number : words_.empty() && !padded) return as_numbers(decimal);

    // Numbers among a few words are a number column in need of a decision, unless the words are ranges.
    const bool mostly_numbers = !asked && !padded && !settings_.words_are_labels && has_few_words(numeric_, words_);
    if (mostly_numbers && numeric_.size() > kMostOrderedLevels) return as_numbers(decimal);
    gather_levels();
    auto order = keys_.size() <= kMostOrderedLevels ? natural_order(folded_keys()) : std::nullopt;
    if (mostly_numbers && !order) return as_numbers(decimal);
    // No comes before yes even where they are coded 2 and 1.
    const bool by_code = !order && !settings_.codes.empty() && !std::ranges::all_of(keys_, [](std::string_view key) {
      return yes_or_no(folded(key)).has_value();
    });
    if (by_code) order = coded_order();
    const bool is_ordered = order && keys_.size() > 1 && (!by_code || settings_.codes_are_ordered);
    column_.type = asked.value_or(is_ordered ? ColumnType::ordered : unordered_type());
    if (!settings_.levels.empty()) return as_levels(stated_order());
    if (column_.type == ColumnType::ordered && !order && settings_.codes.empty()) {
      column_.reading.problem =
          std::format("The order of {} is not known. List its levels from lowest to highest (\"levels\").",
                      in_quotes(column_.name));
    }
    return as_levels(order.value_or(first_rows(keys_.size())));
  }

 private:
  // Sorts the spellings into missing, numbers and words.
  void sort_spellings(char mark) {
    std::set<std::string> missing_words;
    std::set<double> missing_numbers;
    for (const std::string& text : settings_.missing) {
      missing_words.insert(folded(text));
      if (const auto number = parse_number(trimmed(text), mark)) missing_numbers.insert(*number);
    }
    numeric_.reserve(raw_.spelling_count());
    numbers_.reserve(raw_.spelling_count());
    std::set<std::string> kept;
    for (const std::string& label : settings_.not_missing) kept.insert(folded(label));
    for (Code code = 0; code < raw_.spelling_count(); ++code) {
      if (raw_.spelling(code).size() == 1 && raw_.spelling(code)[0] == '+') kept.insert("-");
    }
    for (Code code = 0; code < raw_.spelling_count(); ++code) {
      const std::string_view text = raw_.spelling(code);
      if (const std::optional<double> number = parse_number(text, mark)) {
        if (missing_numbers.contains(*number)) continue;
        numeric_.push_back(code);
        numbers_.push_back(*number);
      } else if (!missing_words.empty() && missing_words.contains(folded(text))) {
        continue;
      } else if (!is_missing_marker(text) || kept.contains(folded(text))) {
        words_.push_back(code);
      } else if (!text.empty() && std::ranges::count(column_.reading.markers, text) == 0) {
        column_.reading.markers.emplace_back(text);
      }
    }
    std::ranges::sort(column_.reading.markers);
  }

  [[nodiscard]] std::size_t rows_with(const std::vector<Code>& spellings) const {
    std::size_t rows = 0;
    for (const Code code : spellings) rows += uses_[code];
    return rows;
  }

  [[nodiscard]] bool has_few_words(const std::vector<Code>& values, const std::vector<Code>& words) const {
    const std::size_t word_rows = rows_with(words);
    const std::size_t value_rows = rows_with(values);
    return value_rows >= 9 * word_rows ||
           (value_rows >= word_rows && words.size() <= 3 && values.size() > words.size());
  }

  // A first look, which spares other columns the cost of being read as dates.
  [[nodiscard]] bool looks_like_dates() const {
    constexpr std::size_t kSample = 20;
    const auto is_date = [&](Code code) { return spelled_date(raw_.spelling(code)).has_value(); };
    if (!words_.empty()) return std::ranges::any_of(std::span(words_).first(std::min(kSample, words_.size())), is_date);
    // Whole numbers such as 20180726, beside 0 or 99999999 for none.
    const auto is_compact = [](double number) { return number >= 19'000'101 && number <= 20'991'231; };
    return std::ranges::any_of(numbers_, is_compact) && std::ranges::all_of(numbers_, [&](double each) {
             return is_compact(each) || each == 0 || each >= 99'990'101;
           });
  }

  // Nothing if too few values are dates, unless the user `insists`.
  std::optional<Column> as_dates(bool insists) {
    const std::vector<Code> spellings = present_spellings();
    const std::vector<std::string_view> texts = texts_of(spellings);
    const DateReading read = read_dates(column_.name, texts, settings_.dates);
    std::vector<Code> dated;
    std::vector<Code> others;
    std::vector<double> dates;
    std::set<std::string> placeholders;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (std::isnan(read.dates[i])) {
        others.push_back(spellings[i]);
      } else if (is_placeholder_date(read.dates[i]) && std::ranges::count(settings_.not_missing, texts[i]) == 0) {
        if (placeholders.size() < kMostStrays) placeholders.emplace(texts[i]);
      } else {
        dated.push_back(spellings[i]);
        dates.push_back(read.dates[i]);
      }
    }
    // Among words, a few that are always the same, such as "none", may fill most rows. Among numbers, ids can pass for
    // dates.
    const bool few_others = others.size() <= 3 && dated.size() > others.size();
    if (!insists && !few_others && (words_.empty() || !has_few_words(dated, others))) return std::nullopt;
    ColumnReading& reading = column_.reading;
    reading.markers.insert(reading.markers.end(), placeholders.begin(), placeholders.end());
    reading.problem = read.problem;
    reading.note = words_.empty() && !insists
                       ? std::format("The eight-digit numbers in {} were read as dates.", in_quotes(column_.name))
                       : read.note;
    reading.example = read.ambiguous;
    if (!read.ambiguous.empty()) reading.question = "date_order";
    if (read.order) reading.date_order = kDateOrderNames.at(static_cast<std::size_t>(*read.order));
    if (read.problem.empty() && !others.empty()) report_strays(others, "dates");
    column_.type = ColumnType::date;
    return finished(rank(dated, dates));
  }

  // Sets the column's values, and returns each spelling's place among them.
  std::vector<Code> rank(const std::vector<Code>& spellings, const std::vector<double>& values) {
    Ranked<double> ranked = rank_values(values);
    std::vector<Code> level_of(raw_.spelling_count(), kMissing);
    for (std::size_t i = 0; i < spellings.size(); ++i) level_of[spellings[i]] = ranked.ranks[i];
    column_.values = std::move(ranked.distinct);
    return level_of;
  }

  [[nodiscard]] ColumnType unordered_type() const {
    const bool mostly_unique = keys_.size() > 50 && keys_.size() * 2 > rows_with(words_) + rows_with(numeric_);
    return mostly_unique || keys_.size() > kMostCategoryLevels ? ColumnType::text : ColumnType::category;
  }

  // Each level takes its commonest spelling, and of equally common ones the first in byte order.
  void label_levels(const std::vector<Code>& level_of, std::size_t level_count) {
    std::vector<Code> best(level_count, kMissing);
    for (Code code = 0; code < level_of.size(); ++code) {
      if (level_of[code] == kMissing) continue;
      Code& held = best[level_of[code]];
      if (held == kMissing ||
          std::pair(uses_[held], raw_.spelling(code)) < std::pair(uses_[code], raw_.spelling(held))) {
        held = code;
      }
    }
    column_.labels.reserve(best.size());
    for (const Code code : best) column_.labels.emplace_back(raw_.spelling(code));
  }

  Column finished(const std::vector<Code>& level_of) {
    column_.codes = std::move(raw_.codes);
    for (Code& code : column_.codes) code = level_of[code];
    return std::move(column_);
  }

  Column as_numbers(DecimalMark decimal) {
    const std::vector<Code> level_of = rank(numeric_, numbers_);
    column_.type = ColumnType::number;
    if (column_.values.size() <= kMostNumberLabels) label_levels(level_of, column_.values.size());
    if (words_.empty()) {
      check_number_style(decimal);
    } else {
      report_strays(words_, "numbers");
    }
    return finished(level_of);
  }

  void report_strays(const std::vector<Code>& words, std::string_view kind) {
    std::vector<bool> is_word(raw_.spelling_count());
    for (const Code code : words) {
      is_word[code] = true;
      const std::string_view word = raw_.spelling(code);
      if (column_.reading.strays.size() < kMostStrays && std::ranges::count(column_.reading.strays, word) == 0) {
        column_.reading.strays.emplace_back(word);
      }
    }
    Rows rows = first_rows(raw_.codes.size());
    std::erase_if(rows, [&](Row row) { return !is_word[raw_.codes[row]]; });
    column_.reading.problem = std::format(
        "{} is read as {}, but has {} in {}. Correct the file, mark such values as missing (\"missing\"), or "
        "change the column's type (\"type\").",
        in_quotes(column_.name), kind, listed_in_quotes(column_.reading.strays, 3), file_rows_.listed(rows));
  }

  void check_number_style(DecimalMark decimal) {
    std::string_view percent;
    std::string_view plain;
    for (std::size_t i = 0; i < numeric_.size(); ++i) {
      const std::string_view text = raw_.spelling(numeric_[i]);
      if (numbers_[i] != 0) (text.ends_with('%') ? percent : plain) = text;
      if (!decimal.settles(text)) {
        column_.reading.question = "decimal";
        column_.reading.example = text;
        column_.reading.problem = std::format(
            "In {}, the mark in {} could be a decimal mark or a thousands separator. Set the file's decimal mark "
            "(\"decimal\").",
            in_quotes(column_.name), in_quotes(text));
        return;
      }
    }
    if (percent.empty() || plain.empty()) return;
    column_.reading.problem =
        std::format("{} mixes percentages ({}) with plain numbers ({}). Write them all one way in the file.",
                    in_quotes(column_.name), in_quotes(percent), in_quotes(plain));
  }

  // Merges spellings that differ only in case or spacing, in alphabetical order.
  void gather_levels() {
    const std::vector<Code> spellings = present_spellings();
    const std::vector<std::string_view> texts = texts_of(spellings);
    const Ranked<std::uint32_t> ranked = rank_labels(texts);
    key_of_.assign(raw_.spelling_count(), kMissing);
    for (std::size_t i = 0; i < spellings.size(); ++i) key_of_[spellings[i]] = ranked.ranks[i];
    keys_ = picked(texts, ranked.distinct);
  }

  [[nodiscard]] std::vector<std::string> folded_keys() const {
    std::vector<std::string> keys(keys_.size());
    std::ranges::transform(keys_, keys.begin(), folded);
    return keys;
  }

  [[nodiscard]] std::vector<Code> present_spellings() const {
    std::vector<Code> spellings = numeric_;
    spellings.insert(spellings.end(), words_.begin(), words_.end());
    return spellings;
  }

  [[nodiscard]] std::vector<std::string_view> texts_of(const std::vector<Code>& spellings) const {
    std::vector<std::string_view> texts(spellings.size());
    std::ranges::transform(spellings, texts.begin(), [&](Code code) { return raw_.spelling(code); });
    return texts;
  }

  [[nodiscard]] double code_of(Code key) const {
    const auto found = settings_.codes.find(folded(keys_[key]));
    return found == settings_.codes.end() ? NAN : found->second;
  }

  [[nodiscard]] std::vector<Code> coded_order() const {
    std::vector<Code> order = first_rows(keys_.size());
    std::ranges::stable_sort(order, {}, [&](Code key) { return std::fmin(code_of(key), HUGE_VAL); });
    return order;
  }

  std::vector<Code> stated_order() {
    std::vector<Code> order;
    std::vector<bool> placed(keys_.size());
    for (const std::string& level : settings_.levels) {
      const auto found = std::ranges::equal_range(keys_, folded(level), {}, folded);
      const Code key = found.begin() - keys_.begin();
      if (found.empty() || placed[key]) continue;
      placed[key] = true;
      order.push_back(key);
    }
    std::vector<std::string> unplaced;
    for (Code code = 0; code < key_of_.size(); ++code) {
      const Code key = key_of_[code];
      if (key == kMissing || placed[key]) continue;
      placed[key] = true;
      order.push_back(key);
      unplaced.emplace_back(raw_.spelling(code));
    }
    if (!unplaced.empty()) {
      column_.reading.problem = std::format(
          "The order given for {} leaves out {}. Place them (\"levels\"), or mark them as missing (\"missing\").",
          in_quotes(column_.name), listed_in_quotes(unplaced));
    }
    return order;
  }

  Column as_levels(const std::vector<Code>& order) {
    std::vector<Code> place(order.size());
    for (Code level = 0; level < order.size(); ++level) place[order[level]] = level;
    for (Code& key : key_of_) key = key == kMissing ? kMissing : place[key];
    label_levels(key_of_, order.size());
    if (column_.type == ColumnType::ordered)
      column_.reading.scale = settings_.levels.empty() ? column_.labels : settings_.levels;
    if (std::ranges::none_of(order, [&](Code key) { return std::isnan(code_of(key)); })) {
      for (const Code key : order) column_.coded_as.push_back(code_of(key));
    }
    return finished(key_of_);
  }

  RawColumn raw_;
  const ColumnSettings& settings_;
  const FileRows& file_rows_;
  std::vector<std::uint32_t> uses_;  // rows with each spelling
  std::vector<Code> numeric_;        // spellings that are numbers
  std::vector<double> numbers_;      // and their values
  std::vector<Code> words_;
  std::vector<std::string_view> keys_;  // a spelling of each label
  std::vector<Code> key_of_;            // for each spelling
  Column column_;
};

}  // namespace

char evident_decimal_mark(const RawColumn& raw) {
  constexpr int kEnoughVotes = 200;
  int points = 0;
  int commas = 0;
  int words = 0;
  for (Code code = 0; code < raw.spelling_count() && points + commas + words < kEnoughVotes; ++code) {
    const std::string_view text = raw.spelling(code);
    if (text.find_first_of(",.") == std::string_view::npos || is_missing_marker(text)) continue;
    const bool with_point = parse_number(text, '.').has_value();
    const bool with_comma = parse_number(text, ',').has_value();
    if (with_point != with_comma) ++(with_point ? points : commas);
    if (with_point && with_comma && (text.starts_with('$') || text.starts_with("£"))) ++points;
    if (!with_point && !with_comma) ++words;
  }
  if (points + commas <= words) return 0;
  return points >= commas ? '.' : ',';
}

Column typed_column(std::string name, RawColumn raw, const ColumnSettings& settings, DecimalMark decimal,
                    const FileRows& file_rows) {
  return Typist(std::move(name), std::move(raw), settings, file_rows).type(decimal);
}

}  // namespace riskbench
