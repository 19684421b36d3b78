#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace riskbench {

enum class DateOrder : std::uint8_t { dmy, mdy, ymd };
inline constexpr std::array<std::string_view, 3> kDateOrderNames = {"dmy", "mdy", "ymd"};

// A date's three numbers as they are written, before it is known what each one is.
struct SpelledDate {
  std::array<int, 3> parts{};
  std::optional<DateOrder> order;  // where a month's name or a leading four-digit year shows it
  bool short_year = false;
  double time = 0;

  [[nodiscard]] int year(DateOrder assumed) const { return parts[order.value_or(assumed) == DateOrder::ymd ? 0 : 2]; }

  // A two-digit year falls in the hundred years from `earliest_year`.
  [[nodiscard]] std::optional<double> date(DateOrder assumed, int earliest_year = 2000) const;
};

// Reads 2018-07-26, 7/26/18, 26.07.2018, 26JUL2018, "Thursday, July 26th, 2018", 20180726 and the like, each with or
// without a time. A time zone is passed over: the day and time are those written.
std::optional<SpelledDate> spelled_date(std::string_view text);

// A date that can be read in only one way.
std::optional<double> unambiguous_date(std::string_view text);

// Days that databases write where there is no date, such as 1900-01-01 and 9999-12-31.
bool is_placeholder_date(double date);

}  // namespace riskbench
