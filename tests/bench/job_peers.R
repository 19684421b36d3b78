# Times R's survival package on the survival job of jobs.mjs, reading apart. Prints JSON.
library(survival)
d <- read.csv(commandArgs(TRUE)[1], na.strings = "")
d$y <- Surv(d$months, d$failed == "Yes")
seconds <- replicate(3, system.time({
  survfit(y ~ region, d)
  survdiff(y ~ region, d)
  for (rows in c(list(d), split(d, d$region))) concordance(y ~ rating, rows, reverse = TRUE)
})[["elapsed"]])
cat(sprintf('{"survival": {"peer": "R survival", "peer seconds": %.3f}}', median(seconds)))
