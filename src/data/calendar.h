#pragma once

#include <optional>
#include <string>

namespace riskbench {

// A date is a count of days since 1970-01-01, and a time of day is its fraction. NaN is missing, in and out.

inline constexpr double kDaysPerMonth = 365.25 / 12;
inline constexpr double kSecondsPerDay = 86'400;

struct CalendarDay {
  int year;
  int month;
  int day;
};

// Nothing for a day that does not exist, or that lies outside the years 1 to 9999.
std::optional<double> date_of(CalendarDay day);
bool is_in_calendar(double date);

// `date` must be in the calendar.
CalendarDay calendar_day(double date);

// "2018-07-26", or "2018-07-26 14:30:00"
std::string written_date(double date);

// The same day of a later month, or that month's last day if it is shorter. The time is dropped.
double add_months(double date, double months);

// Completed calendar months and years. Someone born on 29 February turns a year older on the 28th.
double whole_months(double from, double to);
double whole_years(double from, double to);

}  // namespace riskbench
