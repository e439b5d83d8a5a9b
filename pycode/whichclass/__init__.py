"""k-nearest neighbours and Naive Bayes, written to be read."""

from whichclass.calibration import calibration
from whichclass.confusion import confusion
from whichclass.cutoff import best_cutoff
from whichclass.datasets import load, load_columns
from whichclass.gains import gains
from whichclass.linear import LinearRegression
from whichclass.logistic import LogisticRegression
from whichclass.roc import roc

__all__ = [
    "LinearRegression",
    "LogisticRegression",
    "best_cutoff",
    "calibration",
    "confusion",
    "gains",
    "load",
    "load_columns",
    "roc",
]
