#include "data/date_spelling.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.h"
#include "data/calendar.h"

namespace riskbench {
namespace {

constexpr auto kMonths =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});
constexpr auto kWeekdays =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
constexpr auto kOrdinals = std::to_array<std::string_view>({"st", "nd", "rd", "th"});
constexpr auto kHalves = std::to_array<std::string_view>({"am", "pm", "a", "p"});

char lower(char letter) { return static_cast<char>(letter | 0x20); }
bool is_letter(char character) { return lower(character) >= 'a' && lower(character) <= 'z'; }

struct Part {
  int value = 0;
  std::size_t digits = 0;  // none for a month's name
};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  bool skip(std::string_view characters) {
    const std::size_t before = rest_.size();
    while (!at_end() && std::ranges::count(characters, rest_[0]) > 0) rest_.remove_prefix(1);
    return rest_.size() < before;
  }

  Part number() {
    Part part;
    for (; !at_end() && is_digit(rest_[0]) && part.digits < 9; rest_.remove_prefix(1), ++part.digits) {
      part.value = (10 * part.value) + (rest_[0] - '0');
    }
    return part;
  }

  // Takes the next word if it is one of these, or three or more of its first letters. Returns its place from 1.
  int word(std::span<const std::string_view> words) {
    const std::string_view next = rest_.substr(0, std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
    if (next.empty()) return 0;
    const auto found = std::ranges::find_if(words, [&](std::string_view each) {
      return std::ranges::equal(next, each.substr(0, std::max<std::size_t>(next.size(), 3)), {}, lower);
    });
    if (found == words.end()) return 0;
    rest_.remove_prefix(next.size());
    return static_cast<int>(found - words.begin()) + 1;
  }

  std::optional<Part> date_part() {
    if (const int month = word(kMonths)) return Part{.value = month};
    const Part part = number();
    if (word(kOrdinals) != 0 && rest_.starts_with(" of ")) rest_.remove_prefix(3);
    return part.digits > 0 ? std::optional(part) : std::nullopt;
  }

  // All that is left, as a fraction of a day.
  std::optional<double> time() {
    if (at_end()) return 0;
    if (!skip(" ,T:_")) return std::nullopt;
    skip("at ");
    Part hour = number();
    Part minute = skip(":.") ? number() : Part();
    Part second = skip(":.") ? number() : Part();
    if (hour.digits == 6) {
      second = {hour.value % 100, 2};
      hour = {hour.value / 100, 4};
    }
    if (hour.digits == 4 && minute.digits == 0) {
      minute = {hour.value % 100, 2};
      hour = {hour.value / 100, 2};
    }
    if (skip(".,:")) skip("0123456789");
    skip(" \u202F");
    const int half = word(kHalves);
    if (half != 0) skip(".mM");
    skip(" ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (skip("+-")) skip("0123456789:");
    const bool valid = hour.digits > 0 && (minute.digits == 2 || half != 0) && hour.value <= (half == 0 ? 23 : 12) &&
                       minute.value < 60 && second.value < 60;
    if (!valid || !at_end()) return std::nullopt;
    const int hours = half == 0 ? hour.value : (hour.value % 12) + (12 * (1 - (half % 2)));
    return ((3600 * hours) + (60 * minute.value) + second.value) / kSecondsPerDay;
  }

 private:
  std::string_view rest_;
};

std::optional<SpelledDate> from_parts(Part first, Part second, Part third) {
  SpelledDate spelled{.parts = {first.value, second.value, third.value}};
  if (second.digits > 2 || third.digits == 0 || (first.digits == 0 && second.digits == 0)) return std::nullopt;
  if (first.digits == 4 && third.digits <= 2) {
    spelled.order = DateOrder::ymd;
    return spelled;
  }
  if (first.digits > 2 || (third.digits != 2 && third.digits != 4)) return std::nullopt;
  spelled.short_year = third.digits == 2;
  if (first.digits == 0) spelled.order = DateOrder::mdy;
  if (second.digits == 0) spelled.order = DateOrder::dmy;
  return spelled;
}

}  // namespace

std::optional<double> SpelledDate::date(DateOrder assumed, int earliest_year) const {
  const DateOrder used = order.value_or(assumed);
  if (used == DateOrder::ymd && !order && !short_year) return std::nullopt;
  CalendarDay day{.year = year(used), .month = parts[1], .day = parts[used == DateOrder::ymd ? 2 : 0]};
  if (used == DateOrder::mdy) std::swap(day.month, day.day);
  if (short_year) day.year = earliest_year + ((day.year + 100 - (earliest_year % 100)) % 100);
  const std::optional<double> whole = date_of(day);
  return whole ? std::optional(*whole + time) : std::nullopt;
}

std::optional<SpelledDate> spelled_date(std::string_view text) {
  if (text.size() < 6 || text.size() > 60) return std::nullopt;
  if (text.size() == 10 && text.ends_with(".0")) text.remove_suffix(2);  // 20180726, held as a decimal
  Scanner scanner(text);
  if (scanner.word(kWeekdays) != 0) scanner.skip(" ,.");
  const std::optional<Part> first = scanner.date_part();
  if (!first) return std::nullopt;
  std::optional<SpelledDate> spelled;
  if (first->digits == 8) {
    spelled = from_parts({first->value / 10'000, 4}, {first->value / 100 % 100, 2}, {first->value % 100, 2});
  } else {
    scanner.skip("-/., ");
    const std::optional<Part> second = scanner.date_part();
    scanner.skip("-/., ");
    if (second) spelled = from_parts(*first, *second, scanner.number());
  }
  const std::optional<double> time = scanner.time();
  if (!spelled || !time) return std::nullopt;
  spelled->time = *time;
  return spelled;
}

std::optional<double> unambiguous_date(std::string_view text) {
  const std::optional<SpelledDate> spelled = spelled_date(trimmed(text));
  if (!spelled || !spelled->order || spelled->short_year) return std::nullopt;
  return spelled->date(*spelled->order);
}

bool is_placeholder_date(double date) {
  static constexpr double kFirstOf1900 = -25'567;
  static const auto others = std::to_array({date_of({1, 1, 1}), date_of({1582, 10, 14}), date_of({1753, 1, 1}),
                                            date_of({1800, 1, 1}), date_of({2999, 12, 31}), date_of({4712, 12, 31})});
  if (date != std::floor(date) && calendar_day(date).year < 9999) return false;
  return (date >= kFirstOf1900 - 2 && date <= kFirstOf1900) || calendar_day(date).year == 9999 ||
         std::ranges::count(others, date) > 0;
}

}  // namespace riskbench
