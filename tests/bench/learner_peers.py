"""Times native libraries on one table, on one core. Prints JSON.

usage: learner_peers.py TABLE.csv OUTCOME EVENT PREDICTORS_AS_JSON
"""
import json
import sys

import lightgbm
import pandas
import sklearn
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.metrics import roc_auc_score

from timing import timed

path, outcome, event, predictors = sys.argv[1:]
predictors = json.loads(predictors)


def encoded(column, levels):
    """Levels become their places in Riskbench's order, so that both sides see the same columns."""
    if levels is None:
        return column.astype("float32")
    places = {level.lower(): place for place, level in enumerate(levels)}
    return column.astype(str).str.lower().map(places).astype("float32")


table = pandas.read_csv(path)
x = pandas.concat([encoded(table[each["name"]], each.get("levels")) for each in predictors], axis=1).to_numpy()
y = (table[outcome].astype(str).str.lower() == event).to_numpy()
train = (table["split"] == "train").to_numpy()
x_train, y_train = x[train], y[train]
categories = [place for place, each in enumerate(predictors) if each.get("unordered")]


def fit_lightgbm(layout):
    params = {"objective": "binary", "learning_rate": 0.05, "num_leaves": 31, "min_data_in_leaf": 20,
              "lambda_l2": 1, "num_threads": 1, "verbose": -1, layout: True}
    return lightgbm.train(params, lightgbm.Dataset(x_train, y_train, categorical_feature=categories), 300).predict


def fit_sklearn(model):
    model.fit(x_train, y_train)
    return lambda rows: model.predict_proba(rows)[:, 1]


def measured(fit):
    seconds, predict = timed(fit)
    return {"seconds": seconds, "auc": roc_auc_score(y[~train], predict(x[~train]))}


boosting = HistGradientBoostingClassifier(learning_rate=0.05, max_iter=300, max_leaf_nodes=31, min_samples_leaf=20,
                                          l2_regularization=1, early_stopping=False, categorical_features=categories or None)
forest = RandomForestClassifier(n_estimators=200, min_samples_leaf=10, n_jobs=1, random_state=1)
layouts = [measured(lambda: fit_lightgbm(layout)) for layout in ("force_row_wise", "force_col_wise")]
print(json.dumps({
    "boosting": [{"peer": f"LightGBM {lightgbm.__version__}", **min(layouts, key=lambda each: each["seconds"])},
                 {"peer": f"scikit-learn {sklearn.__version__}", **measured(lambda: fit_sklearn(boosting))}],
    "forest": [{"peer": f"scikit-learn {sklearn.__version__}", **measured(lambda: fit_sklearn(forest))}],
}))
