"""Times pandas and scikit-learn on the jobs of jobs.mjs, reading apart. Prints JSON.

usage: job_peers.py CASELOAD.csv
"""
import json
import sys

import pandas
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from timing import timed

read_seconds, table = timed(lambda: pandas.read_csv(sys.argv[1]))
table["failed"] = table["failed"] == "Yes"


def auc_grid():
    """The areas alone, with no intervals, tests or cut-offs."""
    for rows in [table] + [rows for column in ("sex", "region") for _, rows in table.groupby(column)]:
        for score in ("decile", "rating", "priors"):
            for outcome in ("rearrest", "failed"):
                complete = rows[[score, outcome]].dropna()
                roc_auc_score(complete[outcome], complete[score])


def regression():
    complete = table[["rearrest", "age", "priors", "offense", "sex", "region", "rating"]].dropna()
    terms = pandas.get_dummies(complete.drop(columns="rearrest"), drop_first=True, dtype=float)
    LogisticRegression(C=1e12, solver="newton-cholesky").fit(terms, complete["rearrest"])


print(json.dumps({
    "reading": {"peer": "pandas", "peer seconds": round(read_seconds, 3)},
    "AUC grid": {"peer": "scikit-learn", "peer seconds": round(timed(auc_grid)[0], 3)},
    "regression": {"peer": "scikit-learn", "peer seconds": round(timed(regression)[0], 3)},
}))
