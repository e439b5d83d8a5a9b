"""Executes a piece of a student's code with its output, input and warnings captured."""

import ast
import builtins
import linecache
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from itertools import count
from types import ModuleType
from typing import Any

from whichclass_kernel import figures
from whichclass_kernel.display import to_html
from whichclass_kernel.errors import CELL_FILE_PREFIX, Explained, explain, hint_html
from whichclass_kernel.hints import R_ARROW, R_ASSIGNMENT
from whichclass_kernel.outputs import Outputs

Ask = Callable[[str], str]
_runs = count(1)


def new_namespace() -> ModuleType:
    return ModuleType("__main__")


def register(code: str) -> str:
    """Give code a file name under which tracebacks, and `inspect`, can find its lines."""
    file = f"{CELL_FILE_PREFIX}{next(_runs)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    return file


class Executor:
    def __init__(self, outputs: Outputs, ask: Ask) -> None:
        self.outputs, self.ask = outputs, ask
        self.out_of_memory = False

    def run(self, code: str, namespace: ModuleType) -> Explained | None:
        """Run code as a cell: show its figures, its last value, or the error that it raised."""
        file = register(code)
        with self.capturing(namespace):
            try:
                self._show(self._execute(code, file, vars(namespace)))
            except SystemExit as request:
                self.outputs.notice(f"The cell stopped early at exit({request.code or ''}).")
            except BaseException as error:
                if isinstance(error, MemoryError):
                    self.out_of_memory = True
                    vars(namespace).clear()  # make room to say so
                explained = explain(error, file, vars(namespace))
                self.outputs.html(explained.html)
                return explained
        return None

    @contextmanager
    def capturing(self, namespace: ModuleType) -> Iterator[None]:
        replacements: list[tuple[Any, str, Any]] = [
            (sys, "stdout", self.outputs.stdout),
            (sys, "stderr", self.outputs.stderr),
            (builtins, "input", self._input),
            (builtins, "display", self._display),
            (warnings, "showwarning", self._warn),
            (figures, "on_show", lambda: figures.show_open_figures(self.outputs)),
        ]
        before = [(owner, name, getattr(owner, name, None)) for owner, name, _ in replacements]
        main = sys.modules["__main__"]
        sys.modules["__main__"] = namespace  # where pickle and dataclasses look for its classes
        for owner, name, value in replacements:
            setattr(owner, name, value)
        with warnings.catch_warnings():
            pass  # forgets which warnings were shown, so that every run shows its own
        try:
            yield
        finally:
            self.outputs.flush()
            figures.close_all()
            sys.modules["__main__"] = main
            for owner, name, value in before:
                setattr(owner, name, value)

    def _execute(self, code: str, file: str, names: dict[str, Any]) -> Any:
        tree = ast.parse(code, file)
        last = tree.body[-1] if tree.body and not code.rstrip().endswith(";") else None
        lines = code.split("\n")
        arrow = any(re.match(R_ARROW, lines[statement.lineno - 1]) for statement in tree.body)
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, file, "exec"), names)
        value = None
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), names)
        if arrow:  # valid Python, but it compares with a negative number and stores nothing
            self.outputs.html(hint_html(R_ASSIGNMENT))
        return value

    def _show(self, value: Any) -> None:
        shown = figures.show_open_figures(self.outputs)
        if value is not None and not any(value is figure for figure in shown):
            self._display(value)

    def _display(self, *values: Any) -> None:
        for value in values:
            if not figures.is_drawing(value):
                self.outputs.display(partial(to_html, value))
            elif hasattr(value, "savefig"):
                figures.show(value, self.outputs)

    def _input(self, prompt: object = "") -> str:
        self.outputs.flush()
        answer = self.ask(str(prompt))
        self.outputs.write("stdout", f"{prompt}{answer}\n")
        return answer

    def _warn(self, message: Warning | str, *_: object, **__: object) -> None:
        text = escape(str(message)[:2_000])
        self.outputs.display(lambda: f'<p class="wc-warning"><strong>Warning.</strong> {text}</p>')
