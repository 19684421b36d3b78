# Freezes the counts and moments of the columns that steps make, worked out again in R. The files are courtLog(500)
# and releasesAndArrests(200) of tests/support/synthetic.js.
# Run from this folder: Rscript make_prepared.R     Needs lubridate, geosphere and jsonlite.
suppressMessages({ library(lubridate); library(geosphere) })
source("cases.R")

described <- function(columns) {
  for (name in names(columns)) {
    x <- na.omit(as.numeric(columns[[name]]))
    row("columns", list(column = name), n = length(x), mean = mean(x), sd = sd(x))
  }
}
age <- function(born, on) floor(interval(born, on) / years(1))
month <- 365.25 / 12

d <- read.csv("synthetic-releases.csv", colClasses = c(born = "Date", released = "Date"))
arrests <- read.csv("synthetic-arrests.csv", colClasses = c(arrested = "Date"))
begin("follow-up and formulas", type = "describe", data = list(file = "synthetic-releases.csv", steps = list(
  list(step = "follow_up", start = "released", from = list(file = "synthetic-arrests.csv"), person = "id", event = "arrested",
       data_end = "2020-06-30", months = c(6, 36), yearly = TRUE, as = "y"),
  list(step = "compute", formula = "years(born, released)", as = "age"),
  list(step = "compute", formula = "haversine(age, item1 * 100, -33.9, age * 3)", as = "km"),
  list(step = "sum", items = c("item3", "item4"), subscales = list(list(as = "part", items = c("item1", "item2", "item3"))), as = "total"),
  list(step = "cap", column = "age", min = 25, max = 50, as = "capped"),
  list(step = "log", column = "total", plus = 1, as = "logged"))))
end <- as.Date("2020-06-30")
first <- do.call(c, lapply(seq_len(nrow(d)), function(i) sort(with(arrests, arrested[id == d$id[i] & arrested >= d$released[i]]))[1]))
within <- function(n) ifelse(d$released %m+% months(n) <= end, !is.na(first) & first <= d$released %m+% months(n), NA)
years_old <- age(d$born, d$released); total <- rowSums(d[paste0("item", 1:4)])
described(list(
  y_6m = within(6), y_36m = within(36), y_year1 = within(12), y_year2 = ifelse(within(12), NA, within(24)), y_year3 = ifelse(within(24), NA, within(36)),
  y_days = pmin(first, end, na.rm = TRUE) - d$released, y_event = !is.na(first) & first <= end,
  age = years_old, km = distHaversine(cbind(d$item1 * 100, years_old), cbind(years_old * 3, -33.9), r = 6371.0088),
  part = d$item1 + d$item2 + d$item3, total = total, capped = pmin(pmax(years_old, 25), 50), logged = log(total + 1)))

log <- read.csv("synthetic-court-log.csv", colClasses = c(born = "Date", heard = "Date"))
begin("history", type = "describe", data = list(file = "synthetic-court-log.csv", steps = list(
  list(step = "filter", where = list(list(column = "verdict", test = "one_of", values = "Guilty"))),
  list(step = "history", person = "youth_id", date = "heard", offence = "offence", offence_levels = c("Public order", "Drug", "Theft", "Violence"),
       birth = "born", data_end = "2021-12-31",
       age_limit = 17, age_limit_months = 1, months = 12))))
log <- log[log$verdict == "Guilty", ]
described(do.call(rbind, lapply(split(log, log$youth_id), function(charges) {
  days <- sort(unique(charges$heard)); born <- charges$born[1]
  number <- seq_along(days); gaps <- as.numeric(diff(days)); to_next <- c(gaps, NA)
  matters <- as.vector(table(charges$heard)); drug <- as.vector(tapply(charges$offence == "Drug", charges$heard, mean))
  end <- min(born %m+% months(17 * 12 + 1), as.Date("2021-12-31")); horizon <- days %m+% months(12)
  data.frame(event_number = number, event_number_capped = pmin(number, 5), mean_matters = cumsum(matters) / number,
             months_since_previous = c(NA, gaps) / month, mean_gap_months = c(NA, cumsum(gaps) / seq_along(gaps)) / month,
             age_at_event = age(born, days), age_at_first = age(born, days[1]), share_Drug = cumsum(drug) / number,
             months_left = as.numeric(end - days) / month, another_event = !is.na(to_next), log_months_to_next = base::log(to_next / month),
             days_observed = ifelse(is.na(to_next), end - days, to_next),
             another_within = ifelse(horizon <= end, !is.na(to_next) & days + to_next <= horizon, NA))
})))

freeze("expected-prepared.json", c("lubridate", "geosphere"))
