# Freezes R's values for regressions.
# Run from this folder: Rscript make_regressed.R     Needs pROC, sandwich, survey, car, brglm2, logistf, DescTools and jsonlite.
source("assessments.R")

d$race <- relevel(factor(d$race), "B")
predictors <- c("total", "age", "race", "sex")
terms <- list(c("(intercept)", NA), c("total", NA), c("age", NA), c("race", "A"), c("race", "C"), c("sex", "M"))
crossed_terms <- list(c("total × race", "A"), c("total × race", "C"), c("race × sex", "A × M"), c("race × sex", "C × M"), c("total × age", NA))
at <- function(term, ...) list(term = term[1], level = term[2], ...)
regress <- function(name, clustered, outcome, ...)
  start(name, clustered, type = "regression", outcome = outcome, predictors = predictors, reference = list(race = "B", next_offence = "Theft"), ...)
complete <- function(outcome) d[complete.cases(d[c(predictors, outcome)]), ]
wald <- function(b, v, places) drop(b[places] %*% solve(v[places, places], b[places]))

outliers <- function(s, x, residuals, predicted) {
  distances <- mahalanobis(x, colMeans(x), cov(x)); far <- qchisq(0.999, ncol(x))
  row("outlier_counts", list(by = "Standardised residual"), n = sum(abs(residuals) > 3.3))
  row("outlier_counts", list(by = "Mahalanobis distance"), limit = far, n = sum(distances > far))
  for (i in head(which(abs(residuals) > 3.3 | distances > far), 5))
    row("outliers", list(row = as.character(as.integer(rownames(s)[i]) + 1)), predicted = predicted[i], residual = residuals[i], mahalanobis = distances[i])
}

classification <- function(observed, shares) {
  predicted <- factor(levels(observed)[max.col(shares, "last")], levels(observed)); counts <- table(observed, predicted)
  for (i in seq_len(nrow(counts)))
    rows_of("classification", list(observed = levels(observed)[i]),
            c(setNames(counts[i, ], paste0("predicted_", seq_len(ncol(counts)))), n = sum(counts[i, ]), correct = counts[i, i] / sum(counts[i, ]),
              observed_share = mean(as.integer(observed) == i), predicted_share = mean(as.integer(predicted) == i), mean_probability = mean(shares[, i])))
  row("fit", list(n = length(observed)), accuracy = mean(observed == predicted), base_accuracy = max(table(observed)) / length(observed),
      mean_log_likelihood = mean(log(pmin(pmax(shares[cbind(seq_along(observed), as.integer(observed))], 0.05), 0.95))))
}

for (clustered in c(FALSE, TRUE)) {
  regress("logistic regression with interactions", clustered, rearrest, interactions = list(c("total", "race"), c("race", "sex"), c("total", "age")))
  s <- complete("rearrest"); m <- logistic(rearrest ~ total + age + race + sex + total:race + race:sex + total:age, s)
  v <- covariance(m, s, clustered); all <- c(terms, crossed_terms)
  for (i in seq_along(all)) rows_of("coefficients", at(all[[i]]), odds(coef(m)[[i]], sqrt(v[i, i])))
  for (test in list(list("race", 4:5), list("total × race", 7:8)))
    rows_of("term_tests", list(term = test[[1]]), tested(wald(coef(m), vcov(m), test[[2]]), 2, rao_scott(vcov(m), v, test[[2]])))
  r2 <- DescTools::PseudoR2(m, c("CoxSnell", "Nagelkerke", "McFadden"))
  rows_of("fit", list(n = nrow(s)), c(tested(m$null.deviance - m$deviance, 10, rao_scott(vcov(m), v, -1)), events = sum(s$rearrest), deviance = m$deviance, aic = AIC(m),
          cox_snell_r2 = r2[[1]], nagelkerke_r2 = r2[[2]], mcfadden_r2 = r2[[3]], concordance = auc(curve(s$rearrest, fitted(m)))[1]))
  if (clustered) next
  test <- DescTools::HosmerLemeshowTest(fitted(m), s$rearrest)$C
  row("hosmer_lemeshow", list(df = 8), chi2 = test$statistic, p = test$p.value)
  tenth <- cut(fitted(m), quantile(fitted(m), 0:10 / 10), include.lowest = TRUE, labels = FALSE)
  for (i in c(1, 6, 10))
    row("risk_groups", list(group = i), highest = max(fitted(m)[tenth == i]), n = sum(tenth == i), events = sum(s$rearrest[tenth == i]), expected = sum(fitted(m)[tenth == i]))
  classification(factor(s$rearrest), cbind(1 - fitted(m), fitted(m)))
  outliers(s, model.matrix(m)[, -1], residuals(m, "pearson"), fitted(m))
  for (name in c("total", "age")) {
    test <- cor.test(s$rearrest, s[[name]], method = "spearman", exact = FALSE)
    row("correlations", list(term = name), rho = test$estimate, p = test$p.value)
  }
}

regress("Firth's method", FALSE, rearrest, firth = TRUE)
s <- complete("rearrest"); formula <- rearrest ~ total + age + race + sex
m <- glm(formula, binomial, s, method = brglm2::brglmFit, type = "AS_mean", epsilon = 1e-12)
for (i in seq_along(terms)) rows_of("coefficients", at(terms[[i]]), odds(coef(m)[[i]], sqrt(vcov(m)[i, i])))
strict <- logistf::logistf.control(lconv = 1e-10, gconv = 1e-10, xconv = 1e-10, maxit = 200)
test <- logistf::logistftest(logistf::logistf(formula, s, control = strict, pl = FALSE), ~ . - 1, control = strict)
profiled <- logistf::logistf(formula, s, control = strict)
for (i in 3:6) row("coefficients", at(terms[[i]]), penalised_p = profiled$prob[i])
row("fit", list(df = 5), log_likelihood = logLik(m)[1], chi2 = 2 * abs(diff(test$loglik)))

for (clustered in c(FALSE, TRUE)) {
  regress("linear regression", clustered, list(kind = "number", column = "log_gap"))
  s <- complete("log_gap"); m <- lm(log_gap ~ total + age + race + sex, s); x <- model.matrix(m); v <- covariance(m, s, clustered)
  df <- if (clustered) length(unique(s$person)) - 1 else m$df.residual
  tests <- lmtest::coeftest(m, v, df); intervals <- lmtest::coefci(m, vcov. = v, df = df); about <- summary(m)
  standardised <- lm(scale(s$log_gap) ~ scale(x[, -1])); inflation <- car::vif(lm(s$log_gap ~ ., data.frame(x[, -1])))
  for (i in seq_along(terms)) {
    row("coefficients", at(terms[[i]]), estimate = tests[i, 1], se = tests[i, 2], t = tests[i, 3], p = tests[i, 4], ci_low = intervals[i, 1], ci_high = intervals[i, 2])
    if (i > 1) row("coefficients", at(terms[[i]]), beta = coef(standardised)[i], vif = inflation[i - 1],
                   sr2 = about$r.squared - summary(lm(s$log_gap ~ x[, -c(1, i)]))$r.squared)
  }
  f <- drop1(m, test = "F")["race", "F value"]; effect <- rao_scott(vcov(m), v, -1)
  row("term_tests", list(term = "race"), f = f, df = 2, p = pf(f / rao_scott(vcov(m), v, 4:5), 2, df, lower.tail = FALSE))
  row("fit", list(n = nrow(s)), r = sqrt(about$r.squared), r2 = about$r.squared, adjusted_r2 = about$adj.r.squared, residual_se = about$sigma,
      log_likelihood = logLik(m)[1], f = about$fstatistic[1], df = 5, error_df = df, design_effect = effect, p = pf(about$fstatistic[1] / effect, 5, df, lower.tail = FALSE))
  if (clustered) next
  table <- anova(lm(s$log_gap ~ x[, -1]))
  for (i in 1:2) row("anova", list(source = c("Regression", "Residual")[i]), squares = table[i, 2], df = table[i, 1], mean_square = table[i, 3])
  row("residuals", list(mean = 0), sd = sd(resid(m)), min = min(resid(m)), median = median(resid(m)), max = max(resid(m)))
  outliers(s, x[, -1], resid(m) / about$sigma, fitted(m))
}

for (clustered in c(FALSE, TRUE)) {
  regress("multinomial regression", clustered, list(kind = "class", column = "next_offence"))
  s <- complete("next_offence"); s$next_offence <- relevel(factor(s$next_offence), "Theft")
  m <- brglm2::brmultinom(next_offence ~ total + age + race + sex, s, type = "ML", epsilon = 1e-12)
  b <- c(t(coef(m))); plain <- vcov(m); shares <- fitted(m); x <- model.matrix(~ total + age + race + sex, s)
  misses <- model.matrix(~ next_offence - 1, s) - shares; sums <- rowsum(cbind(x * misses[, 2], x * misses[, 3]), s$person)
  v <- if (clustered) plain %*% crossprod(sums) %*% plain * nrow(sums) / (nrow(sums) - 1) else plain
  for (i in seq_along(b)) rows_of("coefficients", at(terms[[(i - 1) %% 6 + 1]], class = c("Drug", "Violence")[(i - 1) %/% 6 + 1]), odds(b[[i]], sqrt(v[i, i])))
  rows_of("term_tests", list(term = "race"), tested(wald(b, plain, c(4:5, 10:11)), 4, rao_scott(plain, v, c(4:5, 10:11))))
  full <- sum(log(shares[cbind(seq_len(nrow(s)), as.integer(s$next_offence))])); null <- sum(table(s$next_offence) * log(proportions(table(s$next_offence))))
  rows_of("fit", list(n = nrow(s)), c(tested(2 * (full - null), 10, rao_scott(plain, v, -c(1, 7))), log_likelihood = full, aic = 24 - 2 * full, mcfadden_r2 = 1 - full / null,
          nagelkerke_r2 = expm1(2 * (null - full) / nrow(s)) / expm1(2 * null / nrow(s))))
  if (!clustered) classification(s$next_offence, shares)
}

s <- complete("rearrest"); predicted <- na.omit(predict(logistic(formula, s), d, "response"))
begin("saved predictions", type = "describe", data = list(file = "synthetic-assessments.csv",
      steps = list(list(step = "predict", outcome = rearrest, predictors = predictors, as = "predicted"))))
row("columns", list(column = "predicted"), n = length(predicted), mean = mean(predicted), sd = sd(predicted), min = min(predicted), max = max(predicted))

freeze("expected-regressed.json", c("pROC", "sandwich", "car", "brglm2", "logistf", "DescTools"))
