"""Checks a student's choices against their table, and decides what to do about its faults."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

import whichclass as wc
from whichclass.column import listing
from whichclass.design import MOST_TERMS
from whichclass_kernel.playground.describe import (
    MOST_CLASSES,
    MOST_LEVELS,
    classes_of,
    kind_of,
    why_unusable,
)
from whichclass_kernel.playground.sources import Source

MODELS = {"knn": "kNN", "naive-bayes": "Naive Bayes", "logistic": "Logistic regression"}
FEWEST_ROWS = 4  # of a class: two to cross-validate on, and some to validate on
RARE_ROWS = 10
SMALL_TABLE = 100
LARGE_TABLE = 5_000


@dataclass
class Scoring:
    source: Source
    original: Source
    is_large: bool
    has_blank_rows: bool
    headings: dict[str, str]  # of the added columns, none of them among the file's own
    stem: str


class Plan:
    """`notes` holds each decision in words, by topic. The page and the code both show them."""

    def __init__(
        self,
        data: dict[str, Any],
        target: str,
        positive: str,
        features: list[str],
        model: str,
        as_categories: Collection[str] = (),
        scoring: dict[str, Any] | None = None,
        uploads: Collection[str] = (),
    ) -> None:
        self.source, self.target, self.model = Source(**data), target, model
        self.notes: dict[str, str] = {}
        table, _ = self.source.read()
        if unknown := [name for name in [target, *features] if name not in table]:
            raise ValueError(f"The table has no column {listing(unknown)}.")
        if model not in MODELS:
            raise ValueError("Choose a model.")

        labelled = self._settle_classes(table, positive)
        train, valid = wc.split(labelled, stratify=target)
        self._settle_features(train, [name for name in features if name != target], as_categories)
        self._settle_sizes(train, len(valid))
        self._settle_gaps(labelled)
        self.scoring = scoring and self._settle_scoring(Source(**scoring), train, uploads)

    def _settle_classes(self, table: pd.DataFrame, positive: str) -> pd.DataFrame:
        labelled = table.dropna(subset=[self.target])
        if unlabelled := len(table) - len(labelled):
            self.notes["unlabelled"] = (
                f"Rows with no {self.target!r} ({unlabelled:,} of {len(table):,}) are left out, "
                "because a model can neither learn from them nor be marked on them."
            )
        classes = classes_of(labelled[self.target])
        if not 2 <= len(classes) <= MOST_CLASSES:
            raise ValueError(
                f"A target needs 2 to {MOST_CLASSES} classes. {self.target!r} has {len(classes):,}."
            )
        self.positive: Any = next((label for label in classes if str(label) == positive), None)
        if self.positive is None:
            raise ValueError("Choose the positive class: the one that you are looking for.")
        hits = classes[self.positive]
        if min(hits, len(labelled) - hits) < FEWEST_ROWS:
            raise ValueError(
                f"There are too few rows to both train and test a model: {hits:,} of class "
                f"{self.positive!r} and {len(labelled) - hits:,} of any other. "
                f"Each side needs at least {FEWEST_ROWS}."
            )

        self.is_merged = len(classes) > 2 and self.model == "logistic"
        self.has_two_classes = len(classes) == 2 or self.is_merged
        if self.is_merged:
            negative = f"not {self.positive}"
            self.notes["merged"] = (
                "Logistic regression tells two classes apart, so the other "
                f"{len(classes) - 1} classes are joined into one, {negative!r}."
            )
            classes = {self.positive: hits, negative: len(labelled) - hits}
            labelled[self.target] = labelled[self.target] == self.positive
        elif len(classes) > 2:
            self.notes["classes"] = (
                f"The model learns all {len(classes)} classes. The cutoff, gains and ROC set "
                f"{self.positive!r} against all the others."
            )
        if rare := [label for label, rows in classes.items() if rows < RARE_ROWS]:
            self.notes["rare"] = (
                f"Classes with fewer than {RARE_ROWS} rows are kept, but results about them are "
                f"mostly luck: {listing(rare)}."
            )
        return labelled

    def _settle_features(
        self, train: pd.DataFrame, chosen: list[str], as_categories: Collection[str]
    ) -> None:
        levels = {name: train[name].nunique() for name in chosen}
        self.features = [name for name in levels if not why_unusable(train[name], levels[name])]
        if useless := [name for name in levels if name not in self.features]:
            self.notes["useless"] = (
                f"Left out, as dates or as never varying in the training rows: {listing(useless)}."
            )
        if not self.features:
            raise ValueError(
                f"{self.notes.get('useless', '')} Tick a feature to learn from.".strip()
            )
        self.categories = [
            name
            for name in self.features
            if kind_of(train[name]) != "number"
            or name in as_categories
            or (self.model == "naive-bayes" and levels[name] == 2)
        ]
        self.numbers = [name for name in self.features if name not in self.categories]
        self.retyped = [name for name in self.categories if train[name].dtype != "category"]
        self._terms = 1 + len(self.numbers) + sum(levels[name] - 1 for name in self.categories)
        if codes := [name for name in self.categories if kind_of(train[name]) == "number"]:
            self.notes["codes"] = f"Treated as categories, not as amounts: {listing(codes)}."
        if self.model == "naive-bayes" or not self.categories:
            return
        if wide := [name for name in self.categories if levels[name] > MOST_LEVELS]:
            raise ValueError(
                f"{MODELS[self.model]} needs a 0/1 column for each category, and there are more "
                f"than {MOST_LEVELS} in {listing(wide)}. Untick that, or choose Naive Bayes."
            )
        self.notes["categories"] = (
            f"{MODELS[self.model]} needs numbers, so the categories of {listing(self.categories)} "
            "become 0/1 columns."
        )

    def _settle_sizes(self, train: pd.DataFrame, validation_rows: int) -> None:
        hits = int((train[self.target] == (self.is_merged or self.positive)).sum())
        self.is_large = len(train) > LARGE_TABLE
        self.folds = min(5 if self.is_large else 10, hits, len(train) - hits)
        self.smallest_round = len(train) * (self.folds - 1) // self.folds
        if len(train) + validation_rows < SMALL_TABLE:
            self.notes["size"] = (
                f"This is a small table: {len(train)} rows train the model, in {self.folds} folds, "
                f"and only {validation_rows} test it. Another seed may give quite other results."
            )
        elif self.is_large and self.model == "knn":
            self.notes["size"] = (
                f"kNN searches {len(train):,} training rows for every prediction, so it can take "
                "minutes. Naive Bayes is much faster."
            )
        if self.model == "logistic" and self._terms > min(self.smallest_round, MOST_TERMS):
            raise ValueError(
                f"Logistic regression would need {self._terms:,} coefficients, and can fit at most "
                f"{min(self.smallest_round, MOST_TERMS)} here. Untick some features, or choose "
                "Naive Bayes."
            )

    def _settle_gaps(self, table: pd.DataFrame) -> None:
        if gaps := [name for name in self.features if table[name].hasnans]:
            self.notes["gaps"] = f"Values are missing in {listing(gaps)}. {self._gap_rule}"

    @property
    def _gap_rule(self) -> str:
        if self.model == "naive-bayes":
            return "Naive Bayes skips a missing value and uses the rest of the row."
        return (
            f"{MODELS[self.model]} cannot take a gap, so each is filled with the median, or the "
            "commonest category, of the training rows."
        )

    def _settle_scoring(
        self, source: Source, train: pd.DataFrame, uploads: Collection[str]
    ) -> Scoring:
        new, _ = source.read()
        like = train[self.features].astype(dict.fromkeys(self.retyped, "category"))
        rows, notes = wc.line_up(new, like)
        blank = int(rows.isna().all(axis=1).sum())
        if blank == len(new):
            raise ValueError(f"No record to score has a usable value. {' '.join(notes[:1])}")
        wanted = ["Score", "Predicted", "Flagged", "Note"]
        headings = {name: _unused(name, [str(c).lower() for c in new]) for name in wanted}
        if flawed := int((notes != "").sum()):
            self.notes["scoring"] = (
                f"Records to score with a missing or unknown value: {flawed:,} of {len(new):,}. "
                f"The column {headings['Note']!r} names each value."
                + f" {self._gap_rule}" * ("gaps" not in self.notes)
                + f" Those with no usable value at all ({blank:,}) get no score." * bool(blank)
            )
        if skipped := source.options.get("skip_rows"):
            self.notes["skipped"] = f"Rows that you left out get no score: {listing(skipped)}."
        taken = [Path(name).stem.lower() for name in [*uploads, self.source.name, source.name]]
        stem = _unused(f"{Path(source.name).stem}-scored", taken)
        is_large = len(new) > LARGE_TABLE
        return Scoring(source, source.as_written(), is_large, bool(blank), headings, stem)


def _unused(name: str, taken: list[str]) -> str:
    options = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(option for option in options if option.lower() not in taken)
