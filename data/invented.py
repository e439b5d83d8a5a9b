"""The data sets that describe nobody: one simulation and two tables built to given counts."""

import numpy as np
import pandas as pd

GYM_SEED = 1
GYM_VISITORS = 1000
NEW_VISITORS = 20
FIRST_MEMBER = 1001


def _visitors(random: np.random.RandomState, count: int) -> pd.DataFrame:
    age = np.clip(18 + random.gamma(3.2, 7, count), 18, 75).round()
    typical_income = np.log(58_000) + 0.006 * (np.minimum(age, 55) - 40)
    income = np.clip(random.lognormal(typical_income, 0.36), 15_000, 180_000).round(-2)
    hours = np.clip(random.gamma(3, 1.5, count), 0, 15).round(1)
    return pd.DataFrame({"Age": age.astype(int), "Income": income.astype(int), "Hours": hours})


def gym(seed: int = GYM_SEED) -> dict[str, pd.DataFrame]:
    """Simulate the open-house visitors, and the newcomers who are still to be scored."""
    # NumPy promises that this older generator's stream never changes.
    random = np.random.RandomState(seed)
    past = _visitors(random, GYM_VISITORS)
    # Interest peaks in the mid thirties, a curve that a straight boundary cannot follow.
    log_odds = (
        0.4
        + 3.6 * np.tanh((past["Hours"] - 4.4) / 3)
        + 2.8 * np.tanh((past["Income"] - 58_000) / 26_000)
        - 3.6 * np.minimum(((past["Age"] - 36) / 15) ** 2, 1.6)
    )
    past["Enroll"] = (random.random(GYM_VISITORS) < 1 / (1 + np.exp(-log_odds))).astype(int)
    # Those who enrolled are numbered first, so the number gives away the outcome of past
    # visitors and says nothing about new ones.
    filing_order = (random.random(GYM_VISITORS) - past["Enroll"]).rank().astype(int)
    past.insert(0, "Member", FIRST_MEMBER - 1 + filing_order)
    new = _visitors(random, NEW_VISITORS)
    new.insert(0, "Member", FIRST_MEMBER + GYM_VISITORS + np.arange(NEW_VISITORS))
    return {"gym": past, "gym_new": new}


def tea() -> pd.DataFrame:
    """Ten shoppers, five of whom bought the tea."""
    rows = [
        ("88005", "Yes", 1),
        ("88001", "No", 0),
        ("88003", "Yes", 1),
        ("88005", "No", 0),
        ("88005", "Yes", 1),
        ("88001", "Yes", 0),
        ("88001", "Yes", 1),
        ("88003", "No", 0),
        ("88005", "No", 1),
        ("88005", "No", 0),
    ]
    return pd.DataFrame(rows, columns=["Zip", "Organic", "Tea"])


def trackers() -> pd.DataFrame:
    """Fifteen buyers of a basic or an advanced fitness tracker."""
    rows = [
        ("Health", "Active", "Aggressive", "Yes", "Advanced"),
        ("Appearance", "Sedentary", "Moderate", "No", "Basic"),
        ("Both", "Active", "Aggressive", "Yes", "Advanced"),
        ("Both", "Sedentary", "Moderate", "Yes", "Basic"),
        ("Appearance", "Moderate", "Aggressive", "Yes", "Advanced"),
        ("Health", "Moderate", "Moderate", "No", "Advanced"),
        ("Both", "Active", "Moderate", "No", "Basic"),
        ("Health", "Sedentary", "Aggressive", "Yes", "Advanced"),
        ("Appearance", "Active", "Moderate", "Yes", "Advanced"),
        ("Health", "Sedentary", "Moderate", "No", "Basic"),
        ("Both", "Moderate", "Aggressive", "No", "Advanced"),
        ("Appearance", "Active", "Aggressive", "Yes", "Basic"),
        ("Health", "Active", "Aggressive", "No", "Advanced"),
        ("Both", "Moderate", "Moderate", "No", "Basic"),
        ("Appearance", "Sedentary", "Moderate", "Yes", "Advanced"),
    ]
    columns = ["Interest", "Exercise", "Motivation", "Comfortable", "Model"]
    return pd.DataFrame(rows, columns=columns)
