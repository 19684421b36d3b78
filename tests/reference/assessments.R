# Reads synthetic-assessments.csv, which is assessments(900) of tests/support/synthetic.js, for the scripts that use it.
suppressMessages({ library(pROC); library(sandwich); library(survey) })
source("cases.R")

d <- read.csv("synthetic-assessments.csv", na.strings = "")
risk_levels <- c("Low", "Medium", "High")
for (name in c("level", "level_again")) d[[name]] <- factor(d[[name]], risk_levels)
known <- d[!is.na(d$rearrest), ]
rearrest <- list(kind = "binary", column = "rearrest", event = "1")
z <- qnorm(0.975)

start <- function(name, clustered, ...)
  begin(paste0(name, if (clustered) ", by person"), ..., data = list(file = "synthetic-assessments.csv", person = if (clustered) "person" else ""))
rows_of <- function(within, where, values) do.call(row, c(list(within, where), as.list(values)))
limits <- function(key, values) setNames(unname(values), paste0(key, c("", "_low", "_high")))

logistic <- function(formula, data) glm(formula, binomial, data, control = glm.control(1e-14, 100))
odds <- function(b, se) c(estimate = b, se = se, wald = (b / se)^2, p = 2 * pnorm(-abs(b / se)), odds_ratio = exp(b), ci_low = exp(b - z * se), ci_high = exp(b + z * se))
curve <- function(y, x) roc(y, as.numeric(x), levels = 0:1, direction = "<", quiet = TRUE)
covariance <- function(m, s, clustered) if (clustered) vcovCL(m, s$person, type = "HC0", cadjust = TRUE) else vcov(m)

# Rao and Scott's first-order factor for some coefficients.
rao_scott <- function(plain, used, terms) max(1, mean(diag(solve(plain[terms, terms, drop = FALSE], used[terms, terms, drop = FALSE]))))
tested <- function(chi2, df, effect) c(chi2 = chi2, df = df, design_effect = effect, p = pchisq(chi2 / effect, df, lower.tail = FALSE))

# The variance of a mean by person, over that by row.
design_effect <- function(x, person) {
  s <- data.frame(x, person)
  if (var(x) == 0) return(length(x) / length(unique(person)))
  max(1, vcov(svymean(~x, svydesign(~person, weights = ~1, data = s))) / vcov(svymean(~x, svydesign(~1, weights = ~1, data = s))))
}
