# Freezes R's values for the analyses that explore data.
# Run from this folder: Rscript make_explored.R     Needs metafor, survey and jsonlite.
suppressMessages({ library(metafor); library(survey) })
source("cases.R")

d <- read.csv("synthetic-caseload.csv", na.strings = "")
d$level <- factor(d$level, c("Low", "Medium", "High"))
rearrest <- list(kind = "binary", column = "rearrest", event = "1")
wilson <- function(events, n) prop.test(events, n, correct = FALSE)$conf.int
pearson <- function(counts) suppressWarnings(chisq.test(counts, correct = FALSE))

begin("rates", type = "rates", outcomes = list(rearrest), groups = list("region", "sex"))
for (by in c("region", "sex")) {
  for (level in na.omit(unique(d[[by]]))) {
    y <- na.omit(d$rearrest[which(d[[by]] == level)])
    row("rates", list(group = level), n = length(y), rate = mean(y), ci_low = wilson(sum(y), length(y))[1], ci_high = wilson(sum(y), length(y))[2])
  }
  test <- pearson(table(d[[by]], d$rearrest))
  row("tests", list(group_by = by), chi2 = test$statistic, df = test$parameter, p = test$p.value)
}
row("tests", list(group_by = "sex"), fisher_p = fisher.test(d$sex, d$rearrest)$p.value)

begin("crosstab", type = "crosstab", rows = "region", columns = "offense")
counts <- table(d$region, d$offense); test <- pearson(counts)
row("tests", list(df = 6), n = sum(counts), chi2 = test$statistic, p = test$p.value, cramers_v = sqrt(test$statistic / sum(counts) / 2))
for (a in rownames(counts)) {
  row("counts", list(row = a), n_2 = counts[a, 2], share_2 = prop.table(counts, 1)[a, 2], total = sum(counts[a, ]))
  for (b in colnames(counts)) row("cells", list(row = a, column = b), n = counts[a, b], expected = test$expected[a, b], residual = test$stdres[a, b])
}

begin("distribution", type = "distribution", columns = list("age", "rating"), group = "sex")
for (name in c("age", "rating")) for (sex in c("F", "M")) {
  x <- na.omit(d[[name]][d$sex == sex]); q <- quantile(x)
  row("summary", list(column = name, group = sex), n = length(x), mean = mean(x), sd = sd(x), min = q[1], q1 = q[2], median = q[3], q3 = q[4], max = q[5])
}

g_of <- function(a, b) escalc("SMD", m1i = mean(a), sd1i = sd(a), n1i = length(a), m2i = mean(b), sd2i = sd(b), n2i = length(b))
begin("cohorts", type = "cohorts", cohort = "region", reference = "North", columns = list("rating"), outcomes = list(rearrest), groups = list("sex"))
for (sex in c(NA, "F")) for (cohort in c("East", "West")) {
  of <- function(name, region) na.omit(d[[name]][which(d$region == region & (is.na(sex) | d$sex == sex))])
  a <- of("rating", cohort); b <- of("rating", "North"); g <- summary(g_of(a, b))
  row("means", list(cohort = cohort, group = sex), median = median(a), g = g$yi[1], ci_low = g$ci.lb, ci_high = g$ci.ub, p = t.test(a, b)$p.value)
  a <- of("rearrest", cohort); b <- of("rearrest", "North")
  h <- summary(escalc("AS", ai = sum(a), n1i = length(a), ci = sum(b), n2i = length(b))) # Half of Cohen's h.
  row("rates", list(cohort = cohort, group = sex), h = 2 * h$yi[1], ci_low = 2 * h$ci.lb,
      p = prop.test(c(sum(a), sum(b)), c(length(a), length(b)), correct = FALSE)$p.value)
}

ranked <- c("age", "rating", "level", "rearrest")
begin("correlations", type = "correlations", columns = as.list(ranked))
for (pair in combn(ranked, 2, simplify = FALSE)) {
  test <- cor.test(as.numeric(d[[pair[1]]]), as.numeric(d[[pair[2]]]), method = "spearman", exact = FALSE)
  row("correlations", list(a = pair[1], b = pair[2]), n = sum(complete.cases(d[pair])), rho = test$estimate, p = test$p.value)
}

begin("rules", type = "rules", columns = list("offense", "level"), outcome = rearrest)
known <- d[!is.na(d$rearrest), ]
for (rule in list(list("level = High", known$level == "High"), list("offense = Property and level = High", known$level == "High" & known$offense == "Property"))) {
  y <- known$rearrest[rule[[2]]]
  row("rules", list(`if` = rule[[1]]), n = length(y), support = sum(y) / nrow(known), confidence = mean(y), lift = mean(y) / mean(known$rearrest))
}

# A court log has many rows for each person.
log <- read.csv("synthetic-court-log.csv")
log$detained <- as.numeric(log$order == "Detention")
by_person <- svydesign(~youth_id, probs = ~1, data = log); by_row <- svydesign(~1, probs = ~1, data = log)
logged <- list(file = "synthetic-court-log.csv")
detained <- list(kind = "binary", column = "order", event = "Detention")

begin("rates of repeated people", type = "rates", outcomes = list(detained), groups = list("sex"), data = logged)
few <- function(ids) (qt(0.975, length(unique(ids)) - 1) / qnorm(0.975))^2
n <- nrow(log) / few(log$youth_id) / as.numeric(vcov(svymean(~detained, by_person)) / vcov(svymean(~detained, by_row)))
interval <- wilson(mean(log$detained) * n, n)
row("rates", list(group = NA), ci_low = interval[1], ci_high = interval[2])

begin("a cross-table of repeated people", type = "crosstab", rows = "offence", columns = "sex", data = logged)
counts <- table(log$offence, log$sex); shares <- prop.table(counts)
inflation <- function(formula, expected) sum(diag(vcov(svymean(formula, by_person))) * (nrow(log) - 1) / expected)
effect <- (inflation(~interaction(offence, sex), as.vector(outer(rowSums(shares), colSums(shares)))) -
  inflation(~offence, rowSums(shares)) - inflation(~sex, colSums(shares))) / 3
row("tests", list(df = 3), design_effect = effect, p = pchisq(pearson(counts)$statistic / effect, 3, lower.tail = FALSE))

begin("cohorts of repeated people", type = "cohorts", cohort = "sex", outcomes = list(detained), data = logged)
effect <- vcov(svyglm(detained ~ sex, by_person))[2, 2] / vcov(svyglm(detained ~ sex, by_row))[2, 2]
h <- diff(2 * asin(sqrt(tapply(log$detained, log$sex, mean))))
row("rates", list(cohort = "M"), ci_high = h + qnorm(0.975) * sqrt(effect * few(log$youth_id[log$sex == "F"]) * sum(1 / table(log$sex))))

freeze("expected-explored.json", c("metafor", "survey"))
