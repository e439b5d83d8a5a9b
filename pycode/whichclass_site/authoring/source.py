"""Splits a lesson into prose, ordinary code and the course's blocks, keeping line numbers."""

import re
import shlex
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from pygments.lexers import get_all_lexers

from whichclass_site.errors import AuthoringError

FENCE = re.compile(r"(?P<indent> *)(?P<marks>`{3,}|~{3,}) *(?P<info>[^`]*)")
ONE_LINE_BLOCK = re.compile(r"(?P<indent> *)@(?P<info>[a-z][a-z-]*(?: .*)?)")
PYTHON_BLOCK = re.compile(r"(?:python|py) +(?P<info>[a-z]+(?: .*)?)")
ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@dataclass
class Text:
    """Ordinary Markdown. A plain code fence is `literal`: nothing in it is replaced."""

    body: str
    line: int
    literal: bool = False


@dataclass
class Block:
    """A fence such as ```` ```python run id=split ````, or one line such as `@figure folds`."""

    kind: str
    options: dict[str, str]  # a bare word has the value ""
    body: str
    path: str
    line: int  # of the opening line; the body starts on the next
    indent: str = ""

    def error(self, problem: str, body_line: int = 0) -> AuthoringError:
        """An error at the block's opening line, or at a line of its body counted from 1."""
        return AuthoringError(self.path, self.line + body_line, problem)

    def allow(self, *names: str) -> None:
        for name in self.options:
            if name not in names:
                raise self.error(unknown("option", name, names))

    def type_among(self, types: Collection[str], what: str, *others: str) -> str:
        """The one bare word that names the block's type. `others` are its other options."""
        words = [word for word, value in self.options.items() if not value and word not in others]
        if len(words) != 1:
            raise self.error(f"name one {what} after '{self.kind}': {', '.join(types)}")
        if words[0] not in types:
            raise self.error(unknown(what, words[0], types))
        self.allow(words[0], *others)
        return words[0]

    @property
    def id(self) -> str:
        """The name under which a student's work on this block is saved."""
        if not ID.fullmatch(self.options.get("id", "")):
            raise self.error(
                "this block needs an id of lower-case letters, digits and hyphens, such as "
                "id=first-look. Students' work is saved under it."
            )
        return self.options["id"]


def unknown(what: str, name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, n=1)
    advice = f"Did you mean '{close[0]}'?" if close else f"Known: {', '.join(sorted(known))}."
    return f"unknown {what} '{name}'. {advice if known else 'None is allowed here.'}"


@cache
def _languages() -> set[str]:
    return {alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases}


def scan(text: str, kinds: Collection[str], path: str, first_line: int) -> Iterator[Text | Block]:
    lines = enumerate(text.split("\n"), first_line)

    def block(info: str, body: list[str], line: int, indent: str) -> Block:
        try:
            kind, *words = shlex.split(info)
        except ValueError as error:
            raise AuthoringError(path, line, f"cannot read the options: {error}") from None
        if kind not in kinds:
            raise AuthoringError(path, line, unknown("block", kind, kinds))
        options = dict(word.partition("=")[::2] for word in words)
        dedented = "\n".join(row.removeprefix(indent) for row in body)
        return Block(kind, options, dedented, path, line, indent)

    for line, row in lines:
        if fence := FENCE.fullmatch(row):
            body = []
            for _, closing in lines:
                if closing.rstrip() == fence["indent"] + fence["marks"]:
                    break
                body.append(closing)
            else:
                raise AuthoringError(path, line, f"this {fence['marks']} is never closed")
            info = fence["info"].strip()
            language = re.split(r"\W", info)[0]
            if python := PYTHON_BLOCK.fullmatch(info):
                yield block(python["info"], body, line, fence["indent"])
            elif language in kinds or (language and language.lower() not in _languages()):
                yield block(info, body, line, fence["indent"])
            else:
                yield Text("\n".join([row, *body, closing]), line, literal=True)
        elif one_line := ONE_LINE_BLOCK.fullmatch(row):
            yield block(one_line["info"], [], line, one_line["indent"])
        else:
            yield Text(row, line)
