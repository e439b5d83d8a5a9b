"""Describes an error in terms of the student's own lines."""

import linecache
import re
import traceback
from html import escape
from typing import Any, NamedTuple

from whichclass_kernel.hints import hint

CELL_FILE_PREFIX = "<cell "
MOST_STEPS = 6
MOST_MESSAGE_CHARACTERS = 2_000


class Step(NamedTuple):
    file: str
    line: int
    function: str

    @property
    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()


class Explained(NamedTuple):
    message: str
    line: int  # in the cell that was run, or 0
    html: str


def explain(error: BaseException, file: str, names: dict[str, Any]) -> Explained:
    steps = [
        Step(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        steps, detail = [Step(file, error.lineno or 1, "<module>")], error.msg
    steps = list(dict.fromkeys(steps))  # a recursion repeats one step a thousand times
    own = [step for step in steps if step.file.startswith(CELL_FILE_PREFIX)][-MOST_STEPS:]
    library = [step for step in steps if re.search(r"/whichclass/[\w/]+\.py$", step.file)]

    name = next(kind.__name__ for kind in type(error).__mro__ if kind.__name__[0] != "_")
    message = f"{name}: {detail[:MOST_MESSAGE_CHARACTERS]}" if detail else name
    advice = hint(error, own[-1].source if own else "", names)
    parts = [f'<p class="wc-error-message">{escape(message)}</p>']
    parts += [_step_html(step, "" if step.file == file else " of another cell") for step in own]
    if advice:
        parts.append(hint_html(advice))
    if library:
        where = [_step_html(step, f" of {step.file.rpartition('/')[2]}") for step in library]
        parts.append(f"<details><summary>Inside whichclass</summary>{''.join(where)}</details>")
    line = next((step.line for step in reversed(own) if step.file == file), 0)
    return Explained(message, line, f'<div class="wc-error">{"".join(parts)}</div>')


def hint_html(advice: str) -> str:
    marked_up = re.sub("`(.+?)`", r"<code>\1</code>", escape(advice))
    return f'<p class="wc-hint"><strong>Hint.</strong> {marked_up}</p>'


def _step_html(step: Step, place: str) -> str:
    inside = "" if step.function.startswith("<") else f", in {step.function}"
    label = escape(f"Line {step.line}{place}{inside}")
    return f'<p class="wc-step"><span>{label}</span> <code>{escape(step.source[:300])}</code></p>'
