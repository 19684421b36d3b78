# Gathers cases for against-r.test.js: an analysis, and values that rows of its tables must hold.
cases <- list()

# `data` has the file and any other data options. Rows are different people unless it says otherwise.
begin <- function(name, ..., data = list(file = "synthetic-caseload.csv", person = "")) {
  cases[[length(cases) + 1]] <<- list(name = name, data = data, analysis = list(...), rows = list())
}

row <- function(within, where, ...) {
  last <- length(cases)
  cases[[last]]$rows <<- c(cases[[last]]$rows, list(list(table = within, where = where, values = lapply(list(...), unname))))
}

freeze <- function(path, packages) {
  versions <- sapply(packages, function(p) paste(p, packageVersion(p)))
  jsonlite::write_json(list(made_with = unname(c(R.version.string, versions)), cases = cases), path, auto_unbox = TRUE, digits = 12, na = "null", pretty = TRUE)
}
