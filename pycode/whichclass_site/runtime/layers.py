"""What each library usually loads. Those files travel together, ahead of need, as bytecode.

Only speed depends on these samples: any other file is fetched at the moment Python opens it.
They are fixed, not taken from the lessons, so that editing a lesson never changes the runtime.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layer:
    name: str
    title: str  # as the loading message names it
    needs: tuple[str, ...]
    cue: str  # a regular expression: code that matches it will probably need this layer
    imports: str  # run as soon as the layer arrives, while the next one downloads
    sample: str = ""


PYTHON_SAMPLE = """
import ast, base64, collections, contextlib, copy, csv, dataclasses, difflib, html, json
import keyword, linecache, math, pathlib, random, textwrap, tomllib, traceback, typing, warnings
import decimal, importlib.util, numbers
import encodings.ascii, encodings.latin_1, encodings.utf_8_sig, pyodide.ffi, unicodedata
"""
NUMPY_SAMPLE = """
import numpy.typing
values = numpy.random.default_rng(1).normal(size=(9, 2))
numpy.unique(values), numpy.median(values), numpy.percentile(values, 25), repr(values)
"""
PANDAS_SAMPLE = """
import io
frame = pandas.read_csv(io.StringIO("a,b,c\\n1,x,2.5\\n2,y,\\n"), dtype={"b": "category"})
frame.describe().to_html(), repr(frame.groupby("b")["a"].mean()), frame.info(buf=io.StringIO())
pandas.crosstab(frame["a"], frame["b"], margins=True), pandas.cut(frame["a"], 2), frame.to_csv()
repr(frame), frame.pivot_table("a", "b"), frame.corr(numeric_only=True), frame.sample(1)
frame.merge(frame, on="a").query("a > 1").to_dict(), pandas.get_dummies(frame)
"""
MATPLOTLIB_SAMPLE = """
import io, matplotlib.style
figure, axes = matplotlib.pyplot.subplots(layout="constrained")
axes.plot([1, 2], label="a"), axes.scatter([1], [2]), axes.bar(["a"], [1]), axes.hist([1, 2])
axes.set_title("a"), axes.legend()
figure.savefig(io.BytesIO(), format="png")
"""
SKLEARN_SAMPLE = """
import sklearn.calibration, sklearn.compose, sklearn.dummy, sklearn.feature_extraction.text
import sklearn.impute, sklearn.linear_model, sklearn.metrics, sklearn.model_selection
import sklearn.naive_bayes, sklearn.neighbors, sklearn.pipeline, sklearn.preprocessing
"""
TABLES_SAMPLE = """
import charset_normalizer, encodings.cp1252, encodings.utf_16, io, openpyxl, pandas
str(charset_normalizer.from_bytes("caf\u00e9;1".encode("cp1252")).best())
book = io.BytesIO()
openpyxl.Workbook().save(book)
openpyxl.load_workbook(book, read_only=True), pandas.read_excel(book)
"""

# Linking its compiled modules and reading the time zones is much of `import pandas`, and can be
# done while its bytecode is downloading.
LINK_PANDAS = """
import ctypes, dateutil.parser, dateutil.tz, glob, numpy.ma, numpy.random, sysconfig
dateutil.tz.gettz("UTC")
for path in glob.glob(sysconfig.get_path("purelib") + "/pandas/_libs/**/*.so", recursive=True):
    ctypes.CDLL(path)
"""
# matplotlib tidies the same few docstrings thousands of times as it is imported.
IMPORT_MATPLOTLIB = """
import functools, inspect
cleandoc, inspect.cleandoc = inspect.cleandoc, functools.cache(inspect.cleandoc)
import matplotlib.pyplot
inspect.cleandoc = cleandoc
"""
PANDAS = ("python", "numpy", "compiled", "pandas")
NO_CUE = "(?!)"

LAYERS = [
    Layer("python", "Python", (), "", "", PYTHON_SAMPLE),
    Layer("numpy", "NumPy", ("python",), r"\b(numpy|whichclass)\b", "import numpy", NUMPY_SAMPLE),
    Layer("compiled", "pandas", ("python", "numpy"), NO_CUE, LINK_PANDAS),
    Layer(
        "pandas",
        "pandas",
        ("python", "numpy", "compiled"),
        r"\b(pandas|wc\.load)\b",
        "import pandas",
        PANDAS_SAMPLE,
    ),
    Layer(
        "matplotlib",
        "matplotlib",
        ("python", "numpy"),
        r"\bmatplotlib\b|\.plot\b",
        IMPORT_MATPLOTLIB,
        MATPLOTLIB_SAMPLE,
    ),
    Layer(
        "charts",
        "pandas' charts",
        (*PANDAS, "matplotlib"),
        NO_CUE,  # only the build can tell a data frame's `.plot` from a result's
        "",
        "import pandas; pandas.Series([1]).plot()",
    ),
    Layer(
        "tables",
        "the file readers",
        PANDAS,
        r"\b(read_table|sheet_names|write_table|openpyxl|read_excel|to_excel)\b",
        "",
        TABLES_SAMPLE,
    ),
    Layer(
        "sklearn",
        "scikit-learn",
        PANDAS,
        r"\bsklearn\b",
        "import sklearn",
        SKLEARN_SAMPLE,
    ),
]

# What a browser may keep a snapshot of: enough for a theory lesson, and for a lab.
SNAPSHOTS = [("python", "numpy"), (*PANDAS, "matplotlib")]
