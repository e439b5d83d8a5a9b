"""Answers the jobs that the page, the build and the tests send, each as one JSON value."""

import gc
import json
from collections import defaultdict
from collections.abc import Callable
from types import ModuleType
from typing import Any

from whichclass_kernel import figures
from whichclass_kernel.completion import complete
from whichclass_kernel.errors import Explained
from whichclass_kernel.executor import Ask, Executor, new_namespace
from whichclass_kernel.grading import attempt_exercise, make_key
from whichclass_kernel.outputs import Emit, Outputs
from whichclass_kernel.playground import playground


def _cannot_ask(prompt: str) -> str:
    raise OSError(
        "input() cannot wait for an answer in this browser. "
        'Write the answer into the code instead, as in name = "Ada".'
    )


class Kernel:
    """`emit` receives output as it is made. `ask` waits for a typed line, if that is possible."""

    def __init__(self, emit: Emit, ask: Ask | None = None) -> None:
        figures.configure()
        self.outputs = Outputs(emit)
        self.ask = ask or _cannot_ask
        self.namespaces: dict[str, ModuleType] = defaultdict(new_namespace)
        self.methods: dict[str, Callable[..., Any]] = {
            "run": self.run,
            "facts": self.run,  # the build runs these after the cells
            "set_up": self.set_up,
            "make_key": make_key,
            "attempt": self.attempt,
            "format": self.format,
            "complete": self.complete,
            "playground": playground,
            "preload": self.preload,
            "forget": self.forget,
        }

    def handle(self, request: str) -> str:
        job = json.loads(request)
        self.outputs.begin()
        return json.dumps(self.methods[job["method"]](**job["args"]))

    def run(
        self,
        code: str,
        namespace: str | None = None,
        alt: str = "",
        answers: list[str] | None = None,
        must_fail: bool = False,
    ) -> dict[str, Any]:
        """Run a cell, in a namespace of its own if none is named."""
        self.outputs.alt = alt
        executor = Executor(self.outputs, self.ask if answers is None else _scripted(answers))
        error = executor.run(code, self.namespaces[namespace] if namespace else new_namespace())
        if must_fail:
            error = None if error else Explained("this cell is marked to fail, but ran", 0, "")
        return {
            "error": error and {"message": error.message, "line": error.line},
            "restart": executor.out_of_memory,
        }

    def set_up(self, code: str) -> dict[str, Any]:
        """Show an exercise's set-up. A failure is reported as `make_key` reports its own."""
        error = self.run(code, answers=[])["error"]
        return {
            "fault": error and {"part": "setup", "line": error["line"], "problem": error["message"]}
        }

    def attempt(self, code: str, setup: str, namespace: str, key: str | None) -> dict[str, Any]:
        """Run an exercise, and grade it if given a key. The namespace is kept for completions."""
        executor = Executor(self.outputs, self.ask)
        value, self.namespaces[namespace] = attempt_exercise(executor, code, setup, key)
        return value

    def format(self, field: str, namespace: str) -> dict[str, Any]:
        """The text of an f-string field, such as `accuracy:.1%`."""
        try:
            return {"text": eval(f"f'''{{ {field}}}'''", vars(self.namespaces[namespace]))}
        except Exception as error:
            return {"error": {"message": f"{{{{ {field} }}}}: {type(error).__name__}: {error}"}}

    def complete(self, text: str, namespace: str) -> dict[str, Any]:
        return complete(text, vars(self.namespaces[namespace]))

    def preload(self, code: str) -> None:
        """Import a library. Its objects live for good, so the collector need never visit them."""
        gc.collect()
        gc.disable()
        try:
            exec(code, {})
        finally:
            gc.freeze()
            gc.enable()

    def forget(self, namespaces: list[str]) -> None:
        for name in namespaces:
            self.namespaces.pop(name, None)


def _scripted(answers: list[str]) -> Ask:
    def ask(prompt: str) -> str:
        if not answers:
            raise EOFError('input() needs an answer for the build: add input="…" to the cell')
        return answers.pop(0)

    return ask
