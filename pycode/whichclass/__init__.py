"""k-nearest neighbours and Naive Bayes, written to be read."""

from whichclass.calibration_table import calibration
from whichclass.confusion_matrix import confusion
from whichclass.cutoff import best_cutoff
from whichclass.datasets import load, load_columns
from whichclass.gains_table import gains
from whichclass.knn import KNN
from whichclass.linear import LinearRegression
from whichclass.lining_up import line_up
from whichclass.logistic import LogisticRegression
from whichclass.multinomial import MultinomialNB
from whichclass.naive_bayes import NaiveBayes
from whichclass.naive_rule import NaiveRule
from whichclass.reading import TableError, TableNotice, read_table, sheet_names
from whichclass.roc_curve import roc
from whichclass.split import split
from whichclass.tuning import tune
from whichclass.validation import cross_validate
from whichclass.words import WordCounts
from whichclass.writing import write_table

__all__ = [
    "KNN",
    "LinearRegression",
    "LogisticRegression",
    "MultinomialNB",
    "NaiveBayes",
    "NaiveRule",
    "TableError",
    "TableNotice",
    "WordCounts",
    "best_cutoff",
    "calibration",
    "confusion",
    "cross_validate",
    "gains",
    "line_up",
    "load",
    "load_columns",
    "read_table",
    "roc",
    "sheet_names",
    "split",
    "tune",
    "write_table",
]
