"""Times scikit-learn on the jobs of validating.mjs, reading apart. It gives no errors or tests. Prints JSON.

usage: validating_peers.py ASSESSMENTS.csv
"""
import json
import sys

import pandas
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score

from timing import timed

table = pandas.read_csv(sys.argv[1])
items = [name for name in table if name.startswith("item")]


def fit(predictors, outcome="rearrest", model=LogisticRegression(C=1e12, solver="newton-cholesky")):
    complete = table[predictors + [outcome]].dropna()
    model.fit(pandas.get_dummies(complete[predictors], drop_first=True, dtype=float), complete[outcome])


def study():
    """Only the AUCs, the item table's fits, and three of the four nested models for each grouping."""
    for name in items + ["total"]:
        complete = table[[name, "rearrest"]].dropna()
        roc_auc_score(complete["rearrest"], complete[name])
        fit([name])
    fit(items)
    for group in ("race", "sex"):
        for predictors in ([group], ["total"], ["total", group]):
            fit(predictors)


JOBS = {
    "whole study": study,
    "logistic": lambda: fit(items),
    "linear": lambda: fit(items, "log_gap", LinearRegression()),
    "multinomial": lambda: fit(items, "next_offence", LogisticRegression(C=1e3, solver="newton-cholesky")),
}
print(json.dumps({name: round(timed(job)[0], 3) for name, job in JOBS.items()}))
