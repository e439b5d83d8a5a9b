"""Time whichclass against scikit-learn doing the same work: python -m tests.benchmarks.library

The same file runs on CPython and in Pyodide. Each case first checks that both sides give the same
answer, then times them in turn and keeps each side's best. Both sides get one thread. All the data
is simulated. Add `--all` for every shape of data with both distances, or a word to pick cases.
"""

import gc
import sys
import time
import tracemalloc
import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.model_selection import GridSearchCV, PredefinedSplit, train_test_split
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import whichclass as wc

IN_PYODIDE = sys.platform == "emscripten"
clock = time.perf_counter if IN_PYODIDE else time.process_time
SECONDS_PER_CASE = 2
MOST_MEGABYTES = 200
MOST_GROWTH = 20

SHAPES = {
    "normal": lambda rng, size: rng.normal(size=size),
    "uniform": lambda rng, size: rng.random(size),
    "clustered": lambda rng, size: (
        rng.normal(size=(12, size[1]))[rng.integers(0, 12, size[0])] * 20 + rng.normal(size=size)
    ),
    "skewed": lambda rng, size: rng.lognormal(sigma=1.5, size=size),
    "one yes/no": lambda rng, size: np.column_stack(
        [rng.random(size[0]) < 0.3, rng.normal(size=(size[0], size[1] - 1))]
    ),
    "duplicates": lambda rng, size: rng.normal(size=(200, size[1]))[rng.integers(0, 200, size[0])],
}


def points(shape, n_train, n_new, n_features):
    rng = np.random.default_rng(n_train + n_features)
    X = SHAPES[shape](rng, (n_train + n_new, n_features))
    y = (X[:, 0] + X[:, 1] > np.median(X[:, 0] + X[:, 1])).astype(int)
    if shape != "duplicates":  # scikit-learn picks among tied rows, so those must agree
        y ^= rng.random(len(y)) < 0.1
    return X[:n_train], y[:n_train], X[n_train:]


def scaled_knn(**settings):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(**settings))


def knn(shape, n_train, n_new, n_features, metric="euclidean", as_frames=False):
    X, y, new = points(shape, n_train, n_new, n_features)
    if as_frames:
        X, y, new = pd.DataFrame(X).add_prefix("x"), pd.Series(y), pd.DataFrame(new).add_prefix("x")
    return (
        lambda: wc.KNN(k=5, metric=metric).fit(X, y).predict(new),
        lambda: scaled_knn(n_neighbors=5, metric=metric).fit(X, y).predict(new),
        np.testing.assert_array_equal,
    )


def knn_lab():
    X, y, _ = points("normal", 1000, 0, 3)
    features = ["Age", "Income", "Hours"]
    data = pd.DataFrame(X * [12, 20_000, 2], columns=features).assign(Enroll=y)
    ks, fold = range(1, 26), np.arange(600) % 10
    parts = wc.split(data, stratify="Enroll")

    def ours():
        train, valid = wc.split(data, stratify="Enroll")
        search = wc.tune(wc.KNN(), train[features], train["Enroll"], k=ks, folds=fold)
        scores = search.best_model.probability(valid[features])
        wc.confusion(valid["Enroll"], scores, cutoff=0.5)
        wc.roc(valid["Enroll"], scores)
        return search.scores

    def theirs():
        train_test_split(data, stratify=data["Enroll"], train_size=0.6, random_state=1)
        train, valid = parts  # the same rows as ours, so that the answers can be compared
        grid = {"kneighborsclassifier__n_neighbors": ks}
        search = GridSearchCV(scaled_knn(), grid, cv=PredefinedSplit(fold))
        scores = search.fit(train[features], train["Enroll"]).predict_proba(valid[features])[:, 1]
        metrics.confusion_matrix(valid["Enroll"], scores > 0.5)
        metrics.roc_auc_score(valid["Enroll"], scores)
        return search.cv_results_["mean_test_score"]

    # An even k can tie the vote, and the two libraries settle ties differently.
    return ours, theirs, lambda a, b: np.testing.assert_allclose(a[::2], b[::2])


def naive_bayes(n_rows):
    rng = np.random.default_rng(n_rows)
    y = (rng.random(n_rows) < 0.2).astype(int)
    levels = {"Education": 5, "Sex": 2, "Ethnicity": 6, "Marital": 6}
    X = pd.DataFrame({"Age": rng.normal(50 - 4 * y, 17), "Hours": rng.normal(35 - 6 * y, 9)})
    for name, size in levels.items():
        names = np.array([f"{name} {level}" for level in range(size)])
        X[name] = names[rng.binomial(size - 1, 0.45 + 0.1 * y)]
    text, numbers = list(levels), ["Age", "Hours"]

    def theirs():
        encoder = OrdinalEncoder(dtype=int)
        counted = CategoricalNB(alpha=1).fit(encoder.fit_transform(X[text]), y)
        curves = GaussianNB(var_smoothing=0).fit(X[numbers], y)
        curves.var_ *= (curves.class_count_ / (curves.class_count_ - 1))[:, None]  # n - 1, as in R
        logs = counted.predict_joint_log_proba(encoder.transform(X[text]))
        logs += curves.predict_joint_log_proba(X[numbers]) - counted.class_log_prior_
        products = np.exp(logs - logs.max(axis=1, keepdims=True))
        return products / products.sum(axis=1, keepdims=True)

    agree = partial(np.testing.assert_allclose, atol=1e-9)
    return lambda: wc.NaiveBayes().fit(X, y).predict_proba(X), theirs, agree


def judging(n_rows):
    rng = np.random.default_rng(n_rows)
    actual = (rng.random(n_rows) < 0.3).astype(int)
    scores = 1 / (1 + np.exp(-rng.normal(2 * actual - 1)))
    predicted = (scores > 0.5).astype(int)

    def ours():
        curve = wc.roc(actual, scores)
        table = wc.confusion(actual, predicted).table.T
        return table, 1 - curve.specificity[::-1], curve.sensitivity[::-1], curve.auc

    def theirs():
        x, y, _ = metrics.roc_curve(actual, scores, drop_intermediate=False)
        return metrics.confusion_matrix(actual, predicted), x, y, metrics.auc(x, y)

    def agree(first, second):
        for one, other in zip(first, second, strict=True):
            np.testing.assert_allclose(one, other, atol=1e-12)

    return ours, theirs, agree


def cases(everything):
    """Each case's name, the least speed-up it must reach, and a function that sets it up."""
    yield "kNN lab: split, tune k = 1..25, evaluate", 10, knn_lab
    for n_rows in 5_000, 500_000:
        yield f"Naive Bayes, mixed table, {n_rows:,} rows", 2, partial(naive_bayes, n_rows)
    for n_rows in 1_000, 1_000_000:
        yield f"Confusion, ROC and AUC, {n_rows:,} rows", 2, partial(judging, n_rows)
    lab_size = partial(knn, "normal", 600, 400, 3)
    yield "kNN 600 x 400, 3 features, data frames", 2, partial(lab_size, as_frames=True)
    yield "kNN 600 x 400, 3 features, arrays", 2, lab_size
    for size in (50_000, 20_000, 3), (5_000, 2_000, 8), (5_000, 2_000, 30):
        name = "kNN {:,} x {:,}, {} features".format(*size)
        for metric in ("euclidean", "manhattan") if everything else ("euclidean",):
            for shape in SHAPES if everything else ("normal",):
                detail = f", {shape}, {metric}" if everything else ""
                yield name + detail, 0.5, partial(knn, shape, *size, metric)


def timed(work):
    start = clock()
    answer = work()
    return clock() - start, answer


def race(ours, theirs, agree):
    """Each side's best time, over as many turns as fit the time allowed (at least two)."""
    gc.collect()
    (our_time, our_answer), (their_time, their_answer) = timed(ours), timed(theirs)
    agree(our_answer, their_answer)
    for _ in range(min(max(1, int(SECONDS_PER_CASE / (our_time + their_time))), 200)):
        our_time, their_time = min(our_time, timed(ours)[0]), min(their_time, timed(theirs)[0])
    return our_time, their_time


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def limits():
    """kNN's growth and working memory: each name, its measured figure, and the most allowed."""
    for shape in "normal", "duplicates":
        small, large = knn(shape, 5_000, 2_000, 3)[0], knn(shape, 50_000, 20_000, 3)[0]
        large_time, small_time = race(large, small, lambda *_: None)
        yield f"kNN time for 10 times the rows, {shape}", large_time / small_time, MOST_GROWTH
        yield f"kNN megabytes, 50,000 x 20,000, {shape}", peak_megabytes(large), MOST_MEGABYTES


def main(arguments=()):
    """Print the table, and return how many targets were missed."""
    words = [word for word in arguments if word != "--all"]
    missed = 0
    print(f"{'Pyodide' if IN_PYODIDE else 'CPython'} {sys.version.split()[0]}")
    print(f"{'Work':<60}{'ours, ms':>10}{'theirs, ms':>12}{'speed-up':>10}{'target':>8}")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="threadpoolctl")  # it uses an old Pyodide call
        with threadpool_limits(1):
            for name, target, set_up in cases("--all" in arguments):
                if all(word in name for word in words):
                    ours, theirs = race(*set_up())
                    short = theirs / ours < target
                    missed += short
                    times = f"{ours * 1e3:>10.1f}{theirs * 1e3:>12.1f}{theirs / ours:>9.2f}x"
                    print(f"{name:<60}{times}{target:>7}x{'  MISSED' * short}", flush=True)
            for name, figure, most in () if words else limits():
                missed += figure > most
                print(f"{name:<60}{figure:>10.1f}  at most {most}{'  MISSED' * (figure > most)}")
    return missed


if __name__ == "__main__":
    main(sys.argv[1:])
