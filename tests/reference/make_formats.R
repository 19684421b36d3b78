# Saves one small synthetic table as SPSS, Stata and Excel files, for formats.test.js.
# Run from this folder: Rscript make_formats.R     Needs haven and openxlsx.
suppressMessages({ library(haven); library(openxlsx) })
dir.create("formats", showWarnings = FALSE)
saved <- function(name) file.path("formats", name)

plain <- data.frame(
  id = c("001", "002", "003", "004", "005"), county = c("Doña Ana", "Cibola", "", "Doña Ana", "Río Arriba"),
  score = c(41, -300, NA, 70000, 0.266), released = as.Date(c("2018-07-26", "1955-02-28", NA, "2020-02-29", "2019-12-31")),
  seen = as.POSIXct(c("2018-07-26 14:30:05", NA, "2019-01-01 00:00:00", "2019-01-01 23:59:59", "2021-03-04 05:06:07"), tz = "UTC"))
remark <- c(strrep("long ", 60), "short", "", "short", "x")
levels <- c(Standard = 1, Intensive = 2, Special = 3)

spss <- cbind(plain, remark)
spss$score <- labelled_spss(c(41, -300, 99999, 70000, 0.266), c(Refused = 99999), na_range = c(99998, Inf), label = "Total score")
spss$supervision_level <- labelled_spss(c(2, 1, 9, 3, 2), c(levels, Unknown = 9), na_values = 9)
spss$recid <- labelled(c("Y", "N", "N", "Y", "N"), c(Yes = "Y", No = "N"))
spss$drugs <- labelled(c(1, 2, 2, 2, 1), c(Yes = 1, No = 2))
spss$priors <- labelled(c(0, 3, 99, 1, 7), c(None = 0, DK = 99))
write_sav(spss, saved("plain.sav"), compress = "none")
write_sav(spss, saved("compressed.sav"), compress = "byte")
write_sav(spss, saved("deflated.zsav"), compress = "zsav")

stata <- cbind(plain, remark = trimws(substr(remark, 1, 200)))
stata$score <- labelled(c(41, -300, tagged_na("z"), 70000, 0.266), label = "Total score")
stata$supervision_level <- labelled(c(2, 1, tagged_na("a"), 3, 2), c(levels, Unknown = tagged_na("a")))
for (version in c(12, 13, 14, 15)) write_dta(stata, saved(sprintf("stata-%d.dta", version)), version = version, strl_threshold = if (version > 12) 100 else 2045)

book <- createWorkbook(creator = "")
for (name in c("About", "Releases", "Counts")) addWorksheet(book, name)
writeData(book, "About", "Synthetic data")
writeData(book, "Releases", "Releases by county")
writeData(book, "Releases", plain, startRow = 3)
writeData(book, "Counts", data.frame(year = 2018:2020, n = c(0.1 + 0.2, 0.3, 1.234)))
saveWorkbook(book, saved("workbook.xlsx"), overwrite = TRUE)

# A synthetic instrument whose codes and labels do not always run the same way.
risk <- rep(1:3, each = 20); job <- rep(1:2, 30)
write_sav(data.frame(
  level = labelled(risk, c(Low = 1, Medium = 2, High = 3)), level_backwards = labelled(4 - risk, c(High = 1, Medium = 2, Low = 3)),
  support = labelled(risk - 1, c(High = 0, Moderate = 1, Low = 2)), job = labelled(job, c(Yes = 1, No = 2)), job_points = labelled(job - 1, c(Yes = 0, No = 1)),
  asked = labelled(replace(job, 1:3, 3), c(Yes = 1, No = 2, "Don't know" = 3)), rearrest = as.numeric(rep(1:20, 3) <= 5 * risk)
), "synthetic-instrument.sav")
