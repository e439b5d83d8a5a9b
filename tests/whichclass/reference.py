"""R's answers, from tests/reference."""

import json
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent.parent / "reference"


@cache
def load(name):
    """The whole of one file, such as load("lm")."""
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def cases(name):
    return load(name)["cases"]


def assert_close(got, expected, tolerance=1e-9):
    """Equal within the tolerance (relative above 1). R's null must be NaN."""
    got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    assert got.shape == expected.shape
    np.testing.assert_allclose(got, expected, rtol=tolerance, atol=tolerance)
