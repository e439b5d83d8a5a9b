"""Code that no lesson contains gives the same answer in the packed runtime as in stock Pyodide."""

from pathlib import Path

import pytest

from whichclass_site.runtime.wheels import fetch_runtime_wheels
from whichclass_site.web import run_node

HEADER = """
import hashlib, io, matplotlib.pyplot as plt, numpy as np, pandas as pd
plt.rcdefaults()
frame = pd.DataFrame({"a": [1, 2, 3, 4], "b": list("xyxy"), "c": [0.5, 1.5, None, 4.0]})
def picture(format="png"):
    file = io.BytesIO()
    plt.savefig(file, format=format)
    plt.close()
    print(hashlib.md5(file.getvalue()).hexdigest() if format in "png jpg" else file.tell() > 999)
"""
SNIPPETS = [
    "print(np.fft.rfft([1, 2, 3, 4]), np.polynomial.Polynomial.fit([0, 1, 2], [1, 3, 7], 2))",
    "print(np.linalg.svd([[1, 2], [3, 4]])[1], np.ma.masked_less([1, 2], 2).mean())",
    "np.testing.assert_allclose(1, 1); print(np.strings.upper(['a']), np.datetime64('2024-02'))",
    "np.savez_compressed('a.npz', x=[1]); print(np.load('a.npz')['x'])",
    "import pydoc; print(pydoc.plain(pydoc.render_doc(np.mean))[:2000])",
    "import inspect; print(inspect.getsource(pd.DataFrame.head), pd.read_csv.__doc__[:300])",
    "print(pd.pivot_table(frame, 'c', 'b', margins=True), frame.melt('b'), frame.to_json())",
    "print(frame[['a', 'c']].rolling(2).mean(), frame.c.interpolate(), frame.b.str.extract('(x)'))",
    "print(pd.Timestamp('2024-07-01', tz='Europe/Paris').tz_convert('Asia/Kolkata'))",
    "import zoneinfo; print(len(zoneinfo.available_timezones()))",
    "print(pd.Series(1, pd.date_range('2024-01-30', periods=4)).resample('ME').sum())",
    "frame.to_excel('f.xlsx'); frame.to_csv('f.csv.gz'); print(pd.read_excel('f.xlsx'))",
    "import sqlite3; db = sqlite3.connect(':memory:'); print(frame.to_sql('t', db))",
    "plt.contourf([[1, 2], [3, 5]]); plt.colorbar(); picture()",
    r"plt.title(r'$\sum_i \alpha_i^2$', style='italic', family='serif'); picture()",
    "plt.subplot(projection='3d').plot([1, 2], [1, 2], [1, 2]); picture()",
    "plt.triplot([0, 1, 0, 1], [0, 0, 1, 2]); plt.semilogy([1, 9]); picture('jpg')",
    "plt.style.use('ggplot'); frame.plot.box(); picture()",
    "frame.c.plot.kde(); picture('svg'); frame.plot(); picture('pdf')",
    "from scipy import optimize, stats; print(stats.ttest_ind([1, 2, 4], [2, 5, 9]).pvalue)",
    "from scipy import cluster, ndimage, signal; print(signal.convolve([1, 2], [1, 1]))",
    """
from sklearn import datasets, ensemble, svm
X, y = datasets.load_wine(return_X_y=True)
for model in ensemble.RandomForestClassifier(5, random_state=1), svm.SVC():
    print(model.fit(X, y).score(X, y))
""",
    "from importlib.metadata import version; print(version('pandas'), version('scipy'))",
    "print('é'.encode('cp1252'), '日本'.encode('shift_jis'), 'é'.encode('idna'))",
    "import ctypes; print(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(abs)(-3))",
    "import js, time; print(js.Math.max(1, 2), abs(time.time() * 1000 - js.Date.now()) < 5000)",
    """
import importlib, sys
for name in sorted(sys.stdlib_module_names - {"antigravity", "this"}):
    try:
        print(importlib.import_module(name).__name__, end=" ")
    except ImportError:
        print("no", name, end=" ")
print()
""",
]


@pytest.fixture(scope="module")
def stock(project):
    snippets = [HEADER + snippet for snippet in SNIPPETS]
    wheels = [str(path) for path in fetch_runtime_wheels(project.bundle.pyodide)]
    request = {"wheels": wheels, "snippets": snippets}
    return run_node(Path(__file__).with_name("stock.mjs"), request)


@pytest.mark.parametrize("restored", [False, True], ids=["first visit", "from a snapshot"])
def test_untraced_code_behaves_as_on_stock_pyodide(project, stock, restored):
    jobs = [{"method": "run", "args": {"code": HEADER + snippet}} for snippet in SNIPPETS]
    results = project.runner.execute(jobs, seconds=900, restored=restored)

    for snippet, expected, result in zip(SNIPPETS, stock, results, strict=True):
        printed = "".join(part["content"] for part in result["outputs"] if part["kind"] == "stdout")
        assert (result["value"]["error"], printed.strip()) == (None, expected.strip()), snippet
    assert any(pack.startswith("more") for result in results for pack in result["packs"])
