"""k-nearest neighbours and Naive Bayes, written to be read."""

from whichclass.datasets import load, load_columns

__all__ = [
    "load",
    "load_columns",
]
