"""Sends what a cell prints and shows, and cuts it off before it can swamp the page."""

import io
import time
from collections.abc import Callable
from html import escape

Emit = Callable[[str, str], object]  # ("stdout", "stderr" or "html", content)

MOST_LINES = 1_000
MOST_CHARACTERS = 100_000
MOST_DISPLAYS = 40
FLUSH_SECONDS = 0.05


class Outputs:
    """One object for the kernel's whole life, since libraries keep hold of `sys.stderr`."""

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self.stdout, self.stderr = _Stream(self, "stdout"), _Stream(self, "stderr")
        self.begin()

    def begin(self, alt: str = "") -> None:
        self.alt = alt  # the author's description of this cell's figure
        self._kind, self._waiting, self._flushed_at = "stdout", "", 0.0
        self._lines = self._characters = self._displays = 0
        self._cut_off = False

    def write(self, kind: str, text: str) -> None:
        if self._cut_off:
            return
        if kind != self._kind:
            self.flush()
            self._kind = kind
        lines = text[: MOST_CHARACTERS - self._characters].splitlines(keepends=True)
        kept = "".join(lines[: MOST_LINES - self._lines])
        self._lines += kept.count("\n")
        self._characters += len(kept)
        self._waiting += kept
        if len(kept) < len(text):
            self._cut_off = True
            self.notice(
                f"Output cut off: a cell shows at most {MOST_LINES:,} lines or "
                f"{MOST_CHARACTERS:,} characters. If it is still running, you can press Stop."
            )
        elif "\n" in kept or time.monotonic() - self._flushed_at > FLUSH_SECONDS:
            self.flush()

    def flush(self) -> None:
        if self._waiting:
            self._emit(self._kind, self._waiting)
            self._waiting, self._flushed_at = "", time.monotonic()

    def display(self, render: Callable[[], str]) -> None:
        """Show a table, figure or warning, unless the cell has shown too many."""
        self._displays += 1
        if self._displays <= MOST_DISPLAYS:
            self.html(render())
        elif self._displays == MOST_DISPLAYS + 1:
            self.notice(f"Output cut off: a cell shows at most {MOST_DISPLAYS} tables or figures.")

    def html(self, html: str) -> None:
        self.flush()
        self._emit("html", html)

    def notice(self, text: str) -> None:
        self.html(notice_html(text))


def notice_html(text: str) -> str:
    return f'<p class="wc-note">{escape(text)}</p>'


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outputs: Outputs, kind: str) -> None:
        self._outputs, self._kind = outputs, kind

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._outputs.write(self._kind, text)
        return len(text)

    def close(self) -> None:
        """Stay open: later cells print here too."""
