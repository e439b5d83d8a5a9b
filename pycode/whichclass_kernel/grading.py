"""Grades an exercise by its results, in the same way at build time and in the browser.

The build runs the solution and each mistake once, and keeps their results as the exercise's key.
A check then runs only the student's code, which has no way to change what is expected.
"""

import ast
import json
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from types import ModuleType
from typing import Any

from whichclass_kernel.comparing import Snapshot, difference, kind_of, show, snapshot, within
from whichclass_kernel.errors import CELL_FILE_PREFIX, Explained, explain
from whichclass_kernel.executor import Executor, new_namespace, register
from whichclass_kernel.outputs import Outputs


@dataclass
class Key:
    """A list of results has one for each probe: on the set-up, and then on each variant."""

    setup: str
    variants: list[str]
    probes: list[str]
    tolerance: float | None
    expected: list[Snapshot] = field(default_factory=list)
    mistakes: list[list[Snapshot]] = field(default_factory=list)

    def differences(self, results: list[Snapshot], wanted: list[Snapshot]) -> dict[int, str]:
        pairs = enumerate(zip(results, wanted, strict=True))
        found = {place: difference(got, want, self.tolerance) for place, (got, want) in pairs}
        return {place: problem for place, problem in found.items() if problem}


class Attempt:
    """One piece of code, run in a fresh namespace for each case. `shown` displays the first."""

    def __init__(self, key: Key, code: str, shown: Executor | None = None) -> None:
        self.key, self.code = key, code
        self.results: list[Snapshot] = []
        self.errors: dict[int, Explained] = {}  # by place in `results`
        self.is_error_shown = False
        self.namespace = self._run_case("", shown)
        for variant in key.variants:
            self._run_case(variant, None)

    def _run_case(self, variant: str, shown: Executor | None) -> ModuleType:
        namespace = new_namespace()
        with _same_random_numbers(self.key.setup + variant + self.code):
            error = _quietly(f"{self.key.setup}\n{variant}", "<set-up>", namespace)[1]
            if not error and shown:
                error = shown.run(self.code, namespace)
                self.is_error_shown = error is not None
            elif not error:
                error = _quietly(self.code, register(self.code), namespace)[1]
            for probe in self.key.probes:
                value, raised = (None, error) if error else _quietly(probe, "<probe>", namespace)
                if raised:
                    self.errors[len(self.results)] = raised
                    value = {"kind": "error", "message": raised.message}
                self.results.append(value)
        return namespace


def _quietly(code: str, file: str, namespace: ModuleType) -> tuple[Snapshot, Explained | None]:
    """Run code or evaluate a probe, discarding what it prints."""
    names = vars(namespace)
    with Executor(Outputs(lambda kind, content: None), _no_input).capturing(namespace):
        try:
            compiled = compile(code, file, "eval" if file == "<probe>" else "exec")
            return snapshot(eval(compiled, names)), None
        except BaseException as error:
            if isinstance(error, SystemExit) and file != "<probe>":
                return None, None  # as in a cell
            files = (
                frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)
            )
            own = next((name for name in files if name.startswith(CELL_FILE_PREFIX)), file)
            return None, explain(error, own if own != "<probe>" else "", names)


def _no_input(prompt: str) -> str:
    raise OSError("Check cannot type an answer to input(). Use the values from the set-up.")


@contextmanager
def _same_random_numbers(code: str) -> Iterator[None]:
    """Seed the shared generators for this run, and leave them as the page's cells had them."""
    generators: list[Any] = [(random.getstate, random.setstate, random.seed)]
    if (
        "numpy.random" in sys.modules
        or ("numpy" in code and "random" in code)
        or ".sample(" in code
    ):
        import numpy as np

        generators.append((np.random.get_state, np.random.set_state, np.random.seed))
    states = [get() for get, _, _ in generators]
    for _, _, seed in generators:
        seed(0)
    try:
        yield
    finally:
        for (_, restore, _), state in zip(generators, states, strict=True):
            restore(state)


def judge(attempt: Attempt) -> dict[str, Any]:
    """The verdict. In its `message`, backticks mark code."""
    key = attempt.key
    wrong = key.differences(attempt.results, key.expected)
    if not wrong:
        return {"passed": True}
    place = min(wrong)
    got, (case, probe_number) = attempt.results[place], divmod(place, len(key.probes))
    probe, error = key.probes[probe_number], attempt.errors.get(place)
    verdict: dict[str, Any] = {"passed": False, "place": place}

    is_unfinished = any(kind_of(part) in ("blank", "None", "error") for part in within(got))
    if is_unfinished and (line := _blank_line(attempt.code)):
        message = f"Line {line} still has `...` in it. Put your own code in its place."
        return {"passed": False, "message": message}
    if (mistake := _mistake_made(attempt, wrong)) is not None:
        return verdict | {"mistake": mistake}

    if case:
        verdict["variant"] = key.variants[case - 1]
    if error and (missing := _missing_name(error, probe, attempt.namespace)):
        return {"passed": False, "message": missing}
    if error:
        doing = "Your code" if attempt.is_error_shown else f"Working out `{probe}`"
        return verdict | {"message": f"{doing} ended in an error."}
    message = f"`{probe}` {wrong[place]}"
    if got is None and "(" in probe:
        message = (
            f"`{probe}` gives None. A function must `return` its result: printing is not enough."
        )
    elif got is None:
        message = f"`{probe}` is None. That is what `print`, or a function with no `return`, gives."
    elif case and got == attempt.results[probe_number]:
        message += (
            " It did not change with the data: work from the set-up's names, not typed-in values."
        )
    shown = {"got": show(got), "expected": show(key.expected[place])}
    return verdict | shown | {"message": message}


def _mistake_made(attempt: Attempt, wrong: dict[int, str]) -> int | None:
    """The mistake with the same results or, failing that, one whose wrong results are all here."""
    key = attempt.key
    partly = None
    for index, results in enumerate(key.mistakes):
        unlike = key.differences(attempt.results, results)
        if not unlike:
            return index
        symptoms = key.differences(results, key.expected).keys()
        if partly is None and symptoms <= wrong.keys() and not symptoms & unlike.keys():
            partly = index
    return partly


def _blank_line(code: str) -> int | None:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:
        return None
    # In table[..., 0] and tuple[int, ...] the dots are real Python.
    indexes = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    meant = {part for index in indexes if isinstance(index, ast.Tuple) for part in index.elts}
    dots = [node for node in nodes if isinstance(node, ast.Constant) and node.value is Ellipsis]
    return min((node.lineno for node in dots if node not in meant), default=None)


def _missing_name(error: Explained, probe: str, namespace: ModuleType) -> str | None:
    if error.line or not error.message.startswith("NameError"):
        return None
    used = [node.id for node in ast.walk(ast.parse(probe)) if isinstance(node, ast.Name)]
    for name in (name for name in used if f"'{name}'" in error.message):
        made = {other.casefold(): other for other in vars(namespace)}
        close = get_close_matches(name.casefold(), made, n=1, cutoff=0.75)
        advice = f" You have `{made[close[0]]}`: the spelling must be exact." if close else ""
        return f"The check looks for `{name}`, but your code does not create it.{advice}"
    return None


def attempt_exercise(
    executor: Executor, code: str, setup: str, key: str | None
) -> tuple[dict[str, Any], ModuleType]:
    """Run a student's code on show and, given the key, grade it."""
    # A plain run has one idle probe, whose place records any error.
    settings = Key(**json.loads(key)) if key else Key(setup, [], ["None"], None)
    attempt = Attempt(settings, code, executor)
    verdict = judge(attempt) if key else None
    error = attempt.errors.get(verdict.get("place", -1) if verdict else 0)
    if attempt.is_error_shown:
        error = attempt.errors[0]
    elif error:
        executor.outputs.html(error.html)
    value = {
        "verdict": verdict,
        "error": error and {"message": error.message, "line": error.line},
        "restart": executor.out_of_memory,
    }
    return value, attempt.namespace


def make_key(starter: str, solution: str, mistakes: list[str], **settings: Any) -> dict[str, Any]:
    """The key as JSON text, or the `fault` that makes the exercise unfit to publish."""

    def fault(part: str, problem: str, index: int = 0, line: int = 0) -> dict[str, Any]:
        return {"fault": {"part": part, "index": index, "line": line, "problem": problem}}

    key = Key(**settings)
    for index, variant in enumerate(key.variants):
        if error := _quietly(f"{key.setup}\n{variant}", "<set-up>", new_namespace())[1]:
            return fault("variants", f"this variant fails: {error.message}", index)
    solved = Attempt(key, solution)
    for place, result in enumerate(solved.results):
        case, probe = divmod(place, len(key.probes))
        if error := solved.errors.get(place):
            problem = f"the solution fails{f' on variant {case}' * bool(case)}: {error.message}"
            return (
                fault("solution", problem, 0, error.line)
                if error.line
                else fault("probes", problem, probe)
            )
        for part in within(result):
            if result is None or kind_of(part) in ("object", "function", "blank"):
                problem = f"this probe gives {show(part)}. Probe numbers, text or a table of them."
                return fault("probes", problem, probe)
    key.expected = solved.results
    if key.variants and not key.differences(
        key.expected, key.expected[: len(key.probes)] * (len(key.variants) + 1)
    ):
        return fault("variants", "no variant changes a result. Each runs after the whole set-up.")
    tried = [Attempt(key, mistake) for mistake in mistakes]
    key.mistakes = [attempt.results for attempt in tried]

    if not judge(Attempt(key, solution))["passed"]:
        return fault("solution", "the solution's results change from run to run. Give it a seed.")
    if judge(Attempt(key, starter))["passed"]:
        return fault("starter", "the starter already passes")
    for index, attempt in enumerate(tried):
        verdict = judge(attempt)
        if verdict["passed"]:
            return fault("mistakes", "this mistake passes. Add a probe that catches it.", index)
        if verdict.get("mistake") != index:
            other = verdict.get("message") or f"that of mistake {verdict['mistake'] + 1}"
            return fault("mistakes", f"this mistake draws another message: {other}", index)
    return {"key": json.dumps(asdict(key), separators=(",", ":"))}
