"""What a drill is: a story with gaps for numbers, the steps of its working, and the usual slips."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

TOLERANCE = 0.0011  # forgives the third decimal being cut off instead of rounded
APART = 0.04  # how far, relatively, an answer must be from a slip for the two to be told apart


@dataclass(frozen=True)
class Step:
    """In `working`, {name} stands for a given number or for an earlier step's answer."""

    name: str
    label: str
    how: str
    working: str


@dataclass(frozen=True)
class Problem:
    given: dict[str, float]
    answers: dict[str, float]  # by step
    slips: dict[str, dict[str, float]]  # by step, what each slip would give

    @property
    def is_clear(self) -> bool:
        """Whether every answer and slip is a number of its own."""
        return not any(
            math.isclose(one, other, rel_tol=APART, abs_tol=3 * TOLERANCE)
            for step, slips in self.slips.items()
            for one, other in combinations([self.answers[step], *slips.values()], 2)
        )


@dataclass(frozen=True)
class Drill:
    """A half-filled problem works the first two steps for the student."""

    title: str
    story: str  # Markdown, with {name} for each given number
    steps: list[Step]
    advice: dict[str, str]  # by slip
    invent: Callable[[Random], Problem]

    def problems(self, seed: str) -> Iterator[Problem]:
        random, seen = Random(seed), set()
        while True:
            problem = self.invent(random)
            if problem.is_clear and (numbers := tuple(problem.given.values())) not in seen:
                seen.add(numbers)
                yield problem
