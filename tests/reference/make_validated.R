# Freezes R's values for the analyses of an instrument.
# Run from this folder: Rscript make_validated.R
# Needs pROC, sandwich, survey, survival, metafor, irr, vcd, DescTools, yardstick and jsonlite.
source("assessments.R")

# A rate's events and cases, each over its design effect and the factor that turns z into t.
effective <- function(x, person, clustered) {
  people <- length(unique(person))
  inflation <- if (clustered && people < length(x)) design_effect(as.numeric(x), person) * (qt(0.975, people - 1) / z)^2 else 1
  c(sum(x), length(x)) / inflation
}
wilson <- function(counts) c(counts[1] / counts[2], suppressWarnings(prop.test(counts[1], counts[2], correct = FALSE))$conf.int)
newcombe <- function(a, b) c(DescTools::BinomDiffCI(a[1], a[2], b[1], b[2], method = "score"))
rate_of <- function(s, clustered) effective(s$rearrest, s$person, clustered)
rate_cells <- function(s, clustered) c(n = nrow(s), events = sum(s$rearrest), setNames(wilson(rate_of(s, clustered)), c("rate", "ci_low", "ci_high")))
share_of <- function(s, holds, among, clustered) effective(holds[among], s$person[among], clustered)
with_error <- function(value, se) c(value, value - z * se, value + z * se)
coefficient <- function(m, s, clustered, i) with_error(coef(m)[[i]], sqrt(covariance(m, s, clustered)[i, i]))
swayed <- function(s, x) survival::concordance(s$rearrest ~ as.numeric(x), cluster = s$person, influence = 1)
by_person <- function(sways) sqrt(sum(sways^2) * length(sways) / (length(sways) - 1))
auc_of <- function(s, x, clustered) {
  r <- curve(s$rearrest, x)
  with_error(auc(r)[1], if (clustered) by_person(swayed(s, x)$dfbeta) else sqrt(var(r)))
}
flag_rates <- function(s, flagged, clustered) {
  y <- s$rearrest == 1
  list(sensitivity = share_of(s, flagged, y, clustered), specificity = share_of(s, !flagged, !y, clustered),
       fnr = share_of(s, !flagged, y, clustered), fpr = share_of(s, flagged, !y, clustered),
       ppv = share_of(s, y, flagged, clustered), npv = share_of(s, !y, !flagged, clustered))
}
each_rate <- function(rates, keys, interval = function(key) wilson(rates[[key]])) unlist(lapply(keys, function(key) limits(key, interval(key))))
compare_groups <- function(s, groups, pair, keys) {
  curves <- lapply(split(s, groups), function(own) curve(own$rearrest, own$total)); areas <- sapply(curves, auc)
  q <- deviance(lm(qlogis(areas) ~ 1, weights = (areas * (1 - areas))^2 / sapply(curves, var)))
  row("group_tests", keys, n = nrow(s), chi2 = q, df = length(curves) - 1, p = pchisq(q, length(curves) - 1, lower.tail = FALSE))
  test <- roc.test(curves[[pair[1]]], curves[[pair[2]]], paired = FALSE)
  all <- combn(curves, 2, function(two) roc.test(two[[1]], two[[2]], paired = FALSE)$p.value)
  row("group_differences", c(keys, group_a = pair[1], group_b = pair[2]), n = sum(groups %in% pair), difference = -diff(test$estimate),
      se = -diff(test$estimate) / test$statistic, t = test$statistic, p = test$p.value, p_holm = p.adjust(all, "holm")[which.min(abs(all - test$p.value))])
}
norms <- list("under 2" = 0.2, "2-3" = 0.35, "4" = 0.5, "5+" = 0.7)
known$norm <- unlist(norms)[findInterval(known$total, c(2, 4, 5)) + 1]

for (clustered in c(FALSE, TRUE)) {
  start("rates by score", clustered, type = "score_rates", score = "total", levels = "level", outcomes = list(rearrest))
  for (by in list(list("level_rates", "level", risk_levels), list("score_rates", "total", 0:5))) {
    for (i in seq_along(by[[3]])) {
      within <- function(i) known[known[[by[[2]]]] == by[[3]][i], ]
      rows_of(by[[1]], list(level = as.character(by[[3]][i])), c(rate_cells(within(i), clustered), share = nrow(within(i)) / nrow(known),
              if (i > 1) limits("rise", newcombe(rate_of(within(i), clustered), rate_of(within(i - 1), clustered)))))
    }
    x <- as.numeric(known[[by[[2]]]]); counts <- table(x, known$rearrest)
    chi2 <- prop.trend.test(counts[, 2], rowSums(counts), sort(unique(x)))$statistic
    if (clustered) chi2 <- chi2 / design_effect((x - mean(x)) * (known$rearrest - mean(known$rearrest)), known$person)
    row("trend", list(by = by[[2]]), n = nrow(known), left_out = nrow(d) - nrow(known), z = sqrt(chi2), p = pchisq(chi2, 1, lower.tail = FALSE))
  }

  items <- paste0("item", 1:6)
  start("items", clustered, type = "items", items = items, outcome = rearrest, lower_is_riskier = list("item6"))
  turned <- transform(known, item6 = 1 - item6); whole <- turned[complete.cases(turned[items]), ]; adjusted <- logistic(reformulate(items, "rearrest"), whole)
  for (i in seq_along(items)) {
    s <- turned[!is.na(turned[[items[i]]]), ]; x <- s[[items[i]]]
    rows_of("items", list(item = items[i]), c(n = nrow(s), prevalence = mean(x > 0), rate_with = mean(s$rearrest[x > 0]), rate_without = mean(s$rearrest[x == 0]),
            auc = auc(curve(s$rearrest, x))[1], limits("odds_ratio", exp(coefficient(logistic(s$rearrest ~ x, s), s, clustered, 2))),
            limits("adjusted", exp(coefficient(adjusted, whole, clustered, i + 1)))))
  }

  start("discrimination", clustered, type = "auc", scores = c("total", "stated_risk"), outcomes = list(rearrest), groups = list("sex"))
  for (group in c(NA, "F")) for (score in c("total", "stated_risk")) {
    s <- if (is.na(group)) known else known[known$sex == group, ]; x <- s[[score]]; where <- list(score = score, group = group); area <- auc_of(s, x, clustered)
    row("auc", where, auc = area[1], ci_low = area[2], ci_high = area[3])
    rows_of("effect_sizes", where, c(limits("d", sqrt(2) * qnorm(area)), base_rate = mean(s$rearrest),
            average_precision = yardstick::average_precision_vec(factor(s$rearrest, 1:0), as.numeric(x))))
    best <- tail(coords(curve(s$rearrest, x), "best", best.method = "youden"), 1); keys <- c("sensitivity", "specificity", "ppv", "npv")
    rows_of("youden", where, c(cutoff = min(x[x > best$threshold]), j = best$sensitivity + best$specificity - 1, each_rate(flag_rates(s, x > best$threshold, clustered), keys)))
    if (score == "total") for (cutoff in c(2, 5)) rows_of("cutoffs", c(where, cutoff = cutoff), c(flagged = mean(x >= cutoff), each_rate(flag_rates(s, x >= cutoff, clustered), keys)))
  }
  if (!clustered) compare_groups(known, known$sex, c("F", "M"), list(score = "total"))
  if (clustered) row("score_differences", list(group = NA), se = by_person(swayed(known, known$total)$dfbeta - swayed(known, known$stated_risk)$dfbeta))

  start("added value", clustered, type = "added_value", outcome = rearrest, base = list("total"), predictors = c("age", "race"))
  for (added in list("age", "race", c("age", "race"))) {
    s <- known[complete.cases(known[added]), ]; without <- logistic(rearrest ~ total, s); with <- logistic(reformulate(c("total", added), "rearrest"), s)
    areas <- sapply(list(without, with), function(m) auc(curve(s$rearrest, fitted(m)))[1]); test <- anova(without, with)
    rows_of("gains", list(added = if (length(added) > 1) "All together" else added), c(n = nrow(s), events = sum(s$rearrest), auc_without = areas[1], auc_with = areas[2],
            gain = diff(areas), tested(test$Deviance[2], test$Df[2], rao_scott(vcov(with), covariance(with, s, clustered), -(1:2)))))
  }

  for (source in c("norm", "stated_risk")) {
    stated <- if (source == "norm") list(norms = norms) else list(probability = source)
    do.call(start, c(list(paste("calibration of", source), clustered, type = "calibration", outcome = rearrest, score = "total", levels = "level", groups = list("sex")), stated))
    known$p <- known[[source]]
    ratio_cells <- function(s) c(rate_cells(s, clustered), expected = sum(s$p), expected_rate = mean(s$p), limits("expected_over_observed", mean(s$p) / wilson(rate_of(s, clustered))[c(1, 3, 2)]))
    for (group in c(NA, "F")) {
      s <- if (is.na(group)) known else known[known$sex == group, ]; brier <- DescTools::BrierScore(s$rearrest, s$p); base <- mean((s$rearrest - mean(s$rearrest))^2)
      rows_of("calibration", list(group = group), c(ratio_cells(s), brier = brier, base_brier = base, brier_skill = DescTools::BrierScore(s$rearrest, s$p, scaled = TRUE),
              limits("intercept", coefficient(logistic(rearrest ~ offset(qlogis(p)), s), s, clustered, 1)), limits("slope", coefficient(logistic(rearrest ~ qlogis(p), s), s, clustered, 2))))
      rows_of("levels", list(group = group, level = "High"), ratio_cells(s[s$level == "High", ]))
    }
    for (threshold in c(0.2, 0.35, 0.6)) {
      benefit <- function(flagged) mean(flagged * ifelse(known$rearrest == 1, 1, -threshold / (1 - threshold)))
      row("decision_curve", list(threshold = threshold), flagged = mean(known$p >= threshold), net_benefit = benefit(known$p >= threshold), flag_everyone = benefit(TRUE))
    }
  }
  common <- logistic(rearrest ~ total, known)
  for (total in c(0, 3, 6))
    rows_of("local_norms", list(score = as.character(total)), c(rate_cells(known[known$total == total, ], clustered),
            percentile = (mean(known$total < total) + mean(known$total <= total)) / 2, smoothed = unname(predict(common, data.frame(total), "response"))))

  start("cut points", clustered, type = "cut_points", score = "total", levels = "level", outcome = rearrest, groups = list("sex"), trial_cut_points = c(3, 4))
  trial <- cut(known$total, c(-Inf, 3, 4, Inf), risk_levels, right = FALSE)
  for (level in risk_levels) {
    s <- known[trial == level, ]; women <- s[s$sex == "F", ]; men <- s[s$sex == "M", ]; share <- nrow(women) / sum(known$sex == "F")
    rows_of("levels", list(level = level), c(rate_cells(s, clustered), share = mean(trial == level), n_now = sum(known$level == level)))
    rows_of("groups", list(level = level, group = "F"), c(rate_cells(women, clustered), share = share, share_gap = share - nrow(men) / sum(known$sex == "M"), rate_gap = mean(women$rearrest) - mean(men$rearrest)))
  }
  row("change", list(n = nrow(known)), moved_up = sum(as.integer(trial) > as.integer(known$level)), moved_down = sum(as.integer(trial) < as.integer(known$level)),
      auc = auc(curve(known$rearrest, trial))[1], auc_now = auc(curve(known$rearrest, known$level))[1], auc_of_score = auc(curve(known$rearrest, known$total))[1])

  for (crossed in c(FALSE, TRUE)) {
    extra <- if (crossed) list(crossed_with = "sex", norms = norms, cutoff = 4)
    do.call(start, c(list(paste0("bias", if (crossed) " at intersections"), clustered, type = "bias", score = "total", levels = "level", outcome = rearrest, group = "race", reference = "B"), extra))
    s <- known[!is.na(known$race), ]; base <- if (crossed) "B, M" else "B"; grouping <- if (crossed) "race and sex" else "race"
    s$g <- relevel(factor(if (crossed) paste(s$race, s$sex, sep = ", ") else s$race), base); reference <- s[s$g == base, ]
    models <- lapply(list("1 Group" = rearrest ~ g, "2 Score" = rearrest ~ total, "3 Both" = rearrest ~ total + g, "4 Interaction" = rearrest ~ total * g), logistic, s)
    effect <- function(m, terms) rao_scott(vcov(m), covariance(m, s, clustered), terms)
    for (name in names(models)) {
      m <- models[[name]]
      rows_of("models", list(model = name), c(deviance = m$deviance, nagelkerke_r2 = DescTools::PseudoR2(m, "Nagelkerke")[[1]], tested(m$null.deviance - m$deviance, m$rank - 1, effect(m, -1))))
    }
    tests <- anova(models[[2]], models[[3]], models[[4]]); last <- models[[4]]$rank
    rows_of("moderation", list(test = "intercept"), tested(tests$Deviance[2], tests$Df[2], effect(models[[3]], -(1:2))))
    rows_of("moderation", list(test = "slope"), tested(tests$Deviance[3], tests$Df[3], effect(models[[4]], -seq_len(models[[3]]$rank))))
    sizes <- table(s$g, s$rearrest); large <- droplevels(s[s$g %in% rownames(sizes)[apply(sizes, 1, min) >= 20], ])
    if (nrow(large) < nrow(s)) {
      fits <- lapply(models[2:4], function(m) logistic(formula(m), large)); tests <- do.call(anova, unname(fits))
      for (i in 2:3) rows_of("moderation_of_large_groups", list(test = c("intercept", "slope")[i - 1]),
                             tested(tests$Deviance[i], tests$Df[i], rao_scott(vcov(fits[[i]]), covariance(fits[[i]], large, clustered), -seq_len(fits[[i - 1]]$rank))))
    }
    rows_of("coefficients", list(model = "4 Interaction", term = paste("total ×", grouping), level = tail(levels(s$g), 1)),
            odds(coef(models[[4]])[[last]], sqrt(covariance(models[[4]], s, clustered)[last, last])))
    if (!clustered && !crossed) compare_groups(s, s$race, c("A", "B"), list(group_by = "race"))

    # Each row's sway is found by nudging its weight, and refitting.
    over_prediction <- function(fitted_rows, own) {
      x <- cbind(1, s$total)
      gap <- function(w) weighted.mean(plogis(x %*% glm.fit(x, s$rearrest, w * fitted_rows, family = quasibinomial(), control = list(epsilon = 1e-15))$coefficients) - s$rearrest, w * own)
      kind <- paste(s$total, s$rearrest, fitted_rows, own); nudged <- function(i, by) gap(replace(rep(1, nrow(s)), i, 1 + by))
      sways <- sapply(match(unique(kind), kind), function(i) (nudged(i, 1e-3) - nudged(i, -1e-3)) / 2e-3)[match(kind, unique(kind))][fitted_rows | own]
      with_error(gap(rep(1, nrow(s))), sqrt(sum(sways^2) * if (clustered) design_effect(sways, s$person[fitted_rows | own]) else 1))
    }
    flag <- if (crossed) "total ≥ 4" else "Medium and riskier"; flagged <- function(some) if (crossed) some$total >= 4 else some$level != "Low"
    for (group in if (crossed) c("A, F", "C, M") else c("A", "C")) {
      own <- s[s$g == group, ]; area <- auc_of(own, own$total, clustered); where <- list(group = group, flag = flag)
      rows_of("groups", list(group = group), c(n = nrow(own), events = sum(own$rearrest), limits("rate", wilson(rate_of(own, clustered))), auc = area[1], ci_low = area[2], ci_high = area[3]))
      rows_of("level_rates", list(group = group, level = "Medium"), c(rate_cells(own[own$level == "Medium", ], clustered), share = mean(own$level == "Medium")))
      rows_of("prediction", list(group = group), c(n = nrow(own), rate = mean(own$rearrest), predicted = mean(fitted(models[[2]])[s$g == group]),
              limits("over_prediction", over_prediction(rep(TRUE, nrow(s)), s$g == group)), limits("against_reference", over_prediction(s$g == base, s$g == group))))
      rates <- flag_rates(own, flagged(own), clustered); base_rates <- flag_rates(reference, flagged(reference), clustered); keys <- c("fpr", "fnr", "ppv", "npv")
      rows_of("error_rates", where, c(n = nrow(own), each_rate(rates, keys)))
      rows_of("error_gaps", where, each_rate(rates, keys, function(key) newcombe(rates[[key]], base_rates[[key]])))
      a <- effective(flagged(own), own$person, clustered); b <- effective(flagged(reference), reference$person, clustered)
      ratio <- metafor::escalc("RR", ai = a[1], n1i = a[2], ci = b[1], n2i = b[2])
      rows_of("impact", where, c(n = nrow(own), limits("flagged", wilson(a)), limits("gap", newcombe(a, b)), limits("ratio", exp(with_error(ratio$yi, sqrt(ratio$vi))))))
      row("mean_scores", list(group = group), n = nrow(own), mean = mean(own$total), sd = sd(own$total), median = median(own$total),
          g = c(metafor::escalc("SMD", m1i = mean(own$total), sd1i = sd(own$total), n1i = nrow(own), m2i = mean(reference$total), sd2i = sd(reference$total), n2i = nrow(reference))$yi))
      s$p <- if (crossed) s$norm else fitted(models[[2]]); against <- sub("^.", "B", group); pair <- s[s$g %in% c(group, against), ]
      fprs <- sapply(c(group, against), function(g) mean(s$p[s$g == g & s$rearrest == 0] >= 0.5)); brier <- mean((pair$p - pair$rearrest)^2)
      row("fair_and_accurate", list(group = group, against = against), n = nrow(pair), brier = brier, fpr = fprs[1], fpr_against = fprs[2], score = (1 - brier) * (1 - abs(diff(fprs))))
    }
  }
}

start("audit", FALSE, type = "audit", score = "total", items = items, levels = "level", cut_points = c(2, 5))
sums <- rowSums(d[items]); due <- function(total) findInterval(total, c(2, 5)) + 1
checks <- list("Total from the items" = d$total - sums, "Level from the recorded total" = as.integer(d$level) - due(d$total), "Level from the items" = as.integer(d$level) - due(sums))
for (check in names(checks)) {
  gaps <- na.omit(checks[[check]])
  row("checks", list(check = check), n = length(gaps), left_out = nrow(d) - length(gaps), agree = mean(gaps == 0), higher = sum(gaps > 0), lower = sum(gaps < 0))
}
row("total_errors", list(difference = 2), n = sum(checks[[1]] == 2, na.rm = TRUE))
row("level_errors", list(check = names(checks)[2], recomputed = "Medium", recorded = "High"), n = sum(due(d$total) == 2 & d$level == "High"))

start("rater agreement", FALSE, type = "agreement", pairs = lapply(c("total", "level"), function(name) list(first = name, second = paste0(name, "_again"))))
for (name in c("total", "level")) {
  ratings <- na.omit(sapply(d[paste0(name, c("", "_again"))], as.numeric)); scale <- min(ratings):max(ratings)
  counts <- table(factor(ratings[, 1], scale), factor(ratings[, 2], scale))
  kappa <- function(weights, kind) do.call(with_error, unname(as.list(vcd::Kappa(counts, weights)[[kind]])))
  rows_of("kappa", list(first = name), c(n = nrow(ratings), exact = mean(ratings[, 1] == ratings[, 2]), limits("kappa", kappa("Equal-Spacing", "Unweighted")),
          limits("linear", kappa("Equal-Spacing", "Weighted")), limits("quadratic", kappa("Fleiss-Cohen", "Weighted"))))
  icc <- function(type) unlist(irr::icc(ratings, "twoway", type)[c("value", "lbound", "ubound")])
  rows_of("icc", list(first = name), c(n = nrow(ratings), mean_difference = mean(ratings[, 1] - ratings[, 2]), limits("absolute", icc("agreement")), limits("consistency", icc("consistency"))))
}

freeze("expected-validated.json", c("pROC", "sandwich", "survey", "survival", "metafor", "irr", "vcd", "DescTools", "yardstick"))
