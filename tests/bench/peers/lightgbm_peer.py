"""LightGBM at its defaults on one thread, with the folds and the output of rules_bench.cpp.

usage: lightgbm_peer.py accuracy|auc|r2 TABLE.csv...

Its conditions are its splits, and its time is the CPU time of the fit, without parsing.
"""

import sys
import time
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from sklearn import metrics


def measure_fold(score: str, table: pd.DataFrame, fold: int) -> list[float]:
    features = table.iloc[:, :-1]
    target = table.iloc[:, -1].to_numpy() if score == "r2" else pd.factorize(table.iloc[:, -1], sort=True)[0]
    is_test = np.arange(len(table)) % 10 == fold
    model = (lightgbm.LGBMRegressor if score == "r2" else lightgbm.LGBMClassifier)(n_jobs=1, verbose=-1)
    start = time.process_time()
    model.fit(features[~is_test], target[~is_test])
    seconds = time.process_time() - start

    if score == "auc":
        value = metrics.roc_auc_score(target[is_test], model.predict_proba(features[is_test])[:, 1])
    else:
        value = model.score(features[is_test], target[is_test])
    leaf_counts = [tree["num_leaves"] for tree in model.booster_.dump_model()["tree_info"]]
    return [value, sum(leaf_counts), sum(leaf_counts) - len(leaf_counts), seconds]


def read_table(path: str) -> pd.DataFrame:
    table = pd.read_csv(path, na_values="?", keep_default_na=False)
    table.columns = [f"x{index}" for index in range(table.shape[1])]
    return table.astype(dict.fromkeys(table.select_dtypes(exclude="number").columns, "category"))


def main(score: str, *paths: str) -> None:
    for path in paths:
        table = read_table(path)
        fold_count = 1 if len(table) > 15_000 else 10 if score == "accuracy" else 3
        means = np.mean([measure_fold(score, table, fold) for fold in range(fold_count)], axis=0)
        print(score, Path(path).stem, "LightGBM", *means, sep=",")


if __name__ == "__main__":
    main(*sys.argv[1:])
