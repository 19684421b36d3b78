# Freezes R's values for synthetic-caseload.csv, which is caseload(900) of tests/support/synthetic.js.
# Run from this folder: Rscript make_expected.R     Needs pROC, survival, rpart and jsonlite.
suppressMessages({ library(pROC); library(survival); library(rpart) })
source("cases.R")

d <- read.csv("synthetic-caseload.csv", na.strings = "")
d$level <- factor(d$level, c("Low", "Medium", "High"))
d$ended <- as.integer(d$failed == "Yes")
rearrest <- list(kind = "binary", column = "rearrest", event = "1")

curve <- function(y, x, direction = "<") roc(y, as.numeric(x), levels = 0:1, direction = direction, quiet = TRUE)
within_group <- function(column, level) if (is.na(level)) d else d[which(d[[column]] == level), ]
regions <- c("East", "North", "West")

begin("describe", type = "describe")
for (name in c("age", "rating")) {
  x <- na.omit(d[[name]])
  row("columns", list(column = name), n = length(x), missing = sum(is.na(d[[name]])), distinct = length(unique(x)),
      mean = mean(x), sd = sd(x), min = min(x), max = max(x))
}

scores <- c("decile", "rating", "level", "age")
begin("auc", type = "auc", scores = scores, outcomes = list(rearrest), groups = list("region"), lower_is_riskier = list("age"))
direction <- function(score) if (score == "age") ">" else "<"
curve_of <- function(s, score) curve(s$rearrest, s[[score]], direction(score))
for (group in c(NA, regions)) {
  s <- within_group("region", group)
  for (score in scores) {
    r <- curve_of(s, score); interval <- ci.auc(r)
    row("auc", list(score = score, group = group), n = length(r$response), left_out = nrow(s) - length(r$response),
        events = length(r$cases), auc = interval[2], se = sqrt(var(r)), ci_low = interval[1], ci_high = interval[3])
  }
  for (pair in list(c("decile", "rating"), c("decile", "level"))) {
    both <- s[complete.cases(s[c(pair, "rearrest")]), ]
    test <- roc.test(curve_of(both, pair[1]), curve_of(both, pair[2]), paired = TRUE)
    row("score_differences", list(score_a = pair[1], score_b = pair[2], group = group), n = nrow(both),
        difference = -diff(test$estimate), z = test$statistic, p = test$p.value, ci_low = test$conf.int[1], ci_high = test$conf.int[2])
  }
  for (cut in list(list("decile", 6, 5.5), list("level", "High", 2.5), list("age", 30, 30.5))) {
    at <- coords(curve_of(s, cut[[1]]), cut[[3]], input = "threshold", transpose = FALSE,
                 ret = c("tp", "fp", "tn", "fn", "sensitivity", "specificity", "ppv", "npv", "accuracy"))
    do.call(row, c(list("cutoffs", list(score = cut[[1]], cutoff = cut[[2]], group = group)), as.list(at)))
  }
}
by_region <- sapply(regions, function(g) curve_of(within_group("region", g), "decile"), simplify = FALSE)
pairs <- combn(regions, 2, simplify = FALSE)
tests <- lapply(pairs, function(p) roc.test(by_region[[p[1]]], by_region[[p[2]]], paired = FALSE))
holm <- p.adjust(sapply(tests, `[[`, "p.value"), "holm")
for (i in seq_along(pairs))
  row("group_differences", list(score = "decile", group_a = pairs[[i]][1], group_b = pairs[[i]][2]),
      difference = -diff(tests[[i]]$estimate), t = tests[[i]]$statistic, df = tests[[i]]$parameter, p = tests[[i]]$p.value, p_holm = holm[i])
areas <- sapply(by_region, auc)
q <- deviance(lm(qlogis(areas) ~ 1, weights = (areas * (1 - areas))^2 / sapply(by_region, var)))
row("group_tests", list(score = "decile"), chi2 = q, df = 2, p = pchisq(q, 2, lower.tail = FALSE))

logistic <- function(formula, data) glm(formula, binomial, data, control = glm.control(1e-13, 100))
begin("regression", type = "regression", outcome = rearrest, predictors = c("age", "offense", "rating", "level", "sex"),
      reference = list(offense = "Violent"))
d$offense <- relevel(factor(d$offense), "Violent")
m <- logistic(rearrest ~ age + offense + rating + level + sex, d)
terms <- list(c("(intercept)", NA), c("age", NA), c("offense", "Drug"), c("offense", "Other"), c("offense", "Property"),
              c("rating", NA), c("level", "Medium"), c("level", "High"), c("sex", "M"))
b <- coef(summary(m)); limits <- exp(confint.default(m))
for (i in seq_along(terms))
  row("coefficients", list(term = terms[[i]][1], level = terms[[i]][2]), estimate = b[i, 1], se = b[i, 2], wald = b[i, 3]^2,
      p = b[i, 4], odds_ratio = exp(b[i, 1]), ci_low = limits[i, 1], ci_high = limits[i, 2])
test <- anova(logistic(rearrest ~ 1, m$model), m, test = "Chisq"); cox_snell <- 1 - exp(-test$Deviance[2] / nobs(m))
row("fit", list(n = nobs(m)), log_likelihood = logLik(m)[1], chi2 = test$Deviance[2], df = test$Df[2], p = test[2, 5],
    cox_snell_r2 = cox_snell, nagelkerke_r2 = cox_snell / (1 - exp(-m$null.deviance / nobs(m))))

times <- c(0, 5.5, 12, 30)
begin("survival", type = "survival", outcome = list(kind = "survival", time = "months", column = "failed", event = "Yes"),
      group = "region", score = "rating", times = times)
test <- survdiff(Surv(months, ended) ~ region, d)
row("logrank", list(df = 2), n = sum(test$n), chi2 = test$chisq, p = pchisq(test$chisq, 2, lower.tail = FALSE))
for (group in c(NA, regions)) {
  s <- within_group("region", group); fit <- survfit(Surv(months, ended) ~ 1, s); km <- summary(fit, times)
  for (i in seq_along(times))
    row("at_times", list(group = group, time = times[i]), at_risk = km$n.risk[i], events = cumsum(km$n.event)[i],
        survival = km$surv[i], se = km$std.err[i], ci_low = km$lower[i], ci_high = km$upper[i])
  row("groups", list(group = group), n = fit$n, events = sum(fit$n.event), median = km$table["median"])
  if (!is.na(group)) row("groups", list(group = group), expected = test$exp[match(group, regions)])
  agreement <- concordance(Surv(months, ended) ~ rating, s, reverse = TRUE)
  row("concordance", list(group = group), n = agreement$n, pairs = sum(agreement$count[1:3]), c = agreement$concordance, se = sqrt(agreement$var))
}

known <- d[!is.na(d$rearrest), ]; train <- known[known$split == "train", ]; held <- known[known$split == "test", ]
formula <- rearrest ~ age + priors + offense + sex
tree <- function(id, rule) list(id = id, learner = "tree", params = list(depth = 3, min_leaf = 30, pruning = "none", split_rule = rule))
begin("compare", type = "compare", outcome = rearrest, predictors = all.vars(formula)[-1], scores = list("decile"),
      models = list(list(learner = "logistic", params = list(ridge = 0)), tree("gini", "gini"), tree("entropy", "entropy")),
      validation = list(kind = "column", column = "split", test = "test", person = "person"))
control <- rpart.control(minsplit = 60, minbucket = 30, cp = -1, maxdepth = 3, xval = 0)
trees <- list(gini = rpart(formula, train, method = "anova", control = control),
              entropy = rpart(formula, train, method = "class", parms = list(split = "information"), control = control))
held$logistic <- predict(logistic(formula, train), held, "response")
people <- length(unique(held$person))
clustered <- function(x) concordance(held$rearrest ~ x, cluster = held$person, influence = 1)
row("leaderboard", list(model = "logistic"), n = nrow(held), auc = auc(curve(held$rearrest, held$logistic))[1],
    se = sqrt(clustered(held$logistic)$var * people / (people - 1)), brier = mean((held$logistic - held$rearrest)^2))
row("leaderboard", list(model = "decile"), auc = auc(curve(held$rearrest, held$decile))[1],
    brier = mean((predict(logistic(rearrest ~ decile, train), held, "response") - held$rearrest)^2))
row("leaderboard", list(model = "(base rate)"), auc = 0.5, brier = mean((mean(train$rearrest) - held$rearrest)^2))
gap <- clustered(held$logistic)$dfbeta - clustered(held$decile)$dfbeta
row("differences", list(model = "logistic", against = "decile"), se = sqrt(sum(gap^2) * people / (people - 1)),
    difference = clustered(held$logistic)$concordance - clustered(held$decile)$concordance)
for (id in names(trees)) {
  for (leaf in split(train$rearrest, trees[[id]]$where))
    row("leaves", list(model = id, n = length(leaf), events = sum(leaf)), rate = mean(leaf))
  rates <- predict(trees[[id]], held); if (is.matrix(rates)) rates <- rates[, 2]
  row("leaderboard", list(model = id), auc = auc(curve(held$rearrest, rates))[1], brier = mean((rates - held$rearrest)^2))
}

freeze("expected.json", c("pROC", "survival", "rpart"))
