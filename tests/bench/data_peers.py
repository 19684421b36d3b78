"""Saves a table in other formats, or times pandas on the jobs of data.mjs and prints JSON.

usage: data_peers.py save TABLE.csv OUT.{sav,dta,xlsx} | read FILE | jobs LOG.csv CASELOAD.csv RELEASES.csv ARRESTS.csv
"""
import json
import sys

import pandas
import pyreadstat

from timing import timed


def save(source, target):
    table = pandas.read_csv(source)
    if target.endswith(".sav"):
        pyreadstat.write_sav(table, target, row_compress=True)
    elif target.endswith(".dta"):
        table.fillna({"region": ""}).to_stata(target, version=118, write_index=False)
    else:
        table.to_excel(target, index=False)


def read(path):
    readers = {"csv": pandas.read_csv, "sav": pandas.read_spss, "dta": pandas.read_stata,
               "xlsx": lambda each: pandas.read_excel(each, engine="calamine")}
    print(round(timed(lambda: readers[path.rsplit(".", 1)[1]](path))[0], 3))


def history(log):
    """Counts, gaps, shares and the next event; no ages, orders or ageing out."""
    keys = ["youth_id", "heard"]
    shares = pandas.get_dummies(log["offence"], dtype=float).groupby([log[key] for key in keys]).mean()
    events = log.groupby(keys).agg(matters=("offence", "size"), offence=("offence", "first")).reset_index()
    people = events.groupby("youth_id")
    number = people.cumcount() + 1
    gap = people["heard"].diff().dt.days
    return [people["matters"].cumsum() / number, gap.groupby(events["youth_id"]).cumsum() / (number - 1),
            shares.groupby(level=0).cumsum().div(number.values, axis=0), people[["heard", "offence"]].shift(-1)]


def follow_up(releases, arrests):
    both = pandas.merge_asof(releases.sort_values("released"), arrests.sort_values("arrested"), by="id",
                             left_on="released", right_on="arrested", direction="forward")
    horizons = [both["released"] + pandas.DateOffset(months=months) for months in (12, 24, 36)]
    return [(both["arrested"] <= horizon).where(horizon <= "2020-12-31") for horizon in horizons]


def jobs(log, caseload, releases, arrests):
    log = pandas.read_csv(log, parse_dates=["heard"])
    table = pandas.read_csv(caseload)
    releases = pandas.read_csv(releases, parse_dates=["released"])
    arrests = pandas.read_csv(arrests, parse_dates=["arrested"])
    numbers = ["age", "priors", "decile", "rating", "months"]
    work = {
        "history": lambda: history(log),
        "follow-up": lambda: follow_up(releases, arrests),
        "join": lambda: releases.merge(arrests.drop_duplicates("id"), on="id", how="left"),
        "formula and filter": lambda: table.assign(x=table.eval("age / 10 + priors * rating")).query("x > 3"),
        "rates": lambda: [table.groupby(by)["rearrest"].agg(["mean", "count"]) for by in ("sex", "region", "offense")],
        "distribution": lambda: table.groupby("region")[numbers].describe(),
        "correlations": lambda: table[numbers].corr("spearman"),
    }
    print(json.dumps({name: round(timed(job)[0], 3) for name, job in work.items()}))


{"save": save, "read": read, "jobs": jobs}[sys.argv[1]](*sys.argv[2:])
