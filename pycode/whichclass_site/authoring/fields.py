"""Reads a block's YAML body, keeping prose exactly as typed and the line that each value is on."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from textwrap import dedent

import yaml

from whichclass_site.authoring.source import Block, unknown
from whichclass_site.errors import AuthoringError

ROW = re.compile(r" *(?P<dash>- +)?(?:(?P<key>[a-z][a-z-]*):(?: +|$))?(?P<value>.*?) *")
VERBATIM = re.compile(r"[|>][+-]?")
QUOTED = re.compile(r"""'([^']|'')*'|"([^"\\]|\\.)*\"""", re.DOTALL)
HOW_TO_QUOTE = (
    "Check that the keys of one item line up. Put awkward text in 'single quotes', "
    "or write `key: |` and indent the text below it."
)


@dataclass
class Field:
    """Text, a list or a mapping. Asking for the wrong one is an error at the author's line."""

    name: str
    value: "str | list[Field] | dict[str, Field]"
    block: Block
    line: int  # in the block's body, from 1; for `key: |`, that of the first line below

    def error(self, problem: str) -> AuthoringError:
        return self.block.error(problem, self.line)

    @property
    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error(f"'{self.name}' should be text here. {HOW_TO_QUOTE}")
        if not self.value.strip():
            raise self.error(f"'{self.name}' is empty")
        return self.value.rstrip()

    def entries(self, at_least: int = 1) -> list["Field"]:
        if not isinstance(self.value, list):
            raise self.error(f"'{self.name}' should be a list: one '- ' line for each entry")
        if len(self.value) < at_least:
            raise self.error(f"'{self.name}' needs at least {at_least} entries")
        return self.value

    def mapping(self, *required: str, optional: Collection[str] = ()) -> dict[str, "Field"]:
        known = [*required, *optional]
        if not isinstance(self.value, dict):
            keys = ", ".join(f"'{key}:'" for key in known)
            raise self.error(f"expected lines that start with {keys}")
        for key, field in self.value.items():
            if key not in known:
                raise field.error(unknown("key", key, known))
        for key in required:
            if key not in self.value:
                raise self.error(f"'{key}:' is missing")
        return self.value


def read_fields(block: Block, entry_keys: Collection[str], lists: Collection[str]) -> Field:
    """`entry_keys` may follow a dash; `lists` may be written on one line, as [a, b]."""
    outline, prose = _lift_prose(block, entry_keys, lists)
    try:
        root = yaml.compose(outline, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = min(mark.line + 1, outline.count("\n") + 1) if mark else 0
        raise block.error(f"cannot read this as YAML: {problem}. {HOW_TO_QUOTE}", line) from None

    def convert(name: str, node: yaml.Node) -> Field:
        line = node.start_mark.line + 1
        if isinstance(node, yaml.SequenceNode):
            return Field(name, [convert(name, entry) for entry in node.value], block, line)
        if isinstance(node, yaml.ScalarNode):
            if node.style == '"' and re.search(r"[\x00-\x09\x0b-\x1f\x85\xa0]", node.value):
                raise block.error("a backslash changes its meaning in double quotes: use '", line)
            return Field(name, prose.get(line, str(node.value)), block, line + (node.style == "|"))
        fields: dict[str, Field] = {}
        for key, value in node.value:
            if str(key.value) in fields:
                raise block.error(f"'{key.value}:' is given twice", key.start_mark.line + 1)
            fields[str(key.value)] = convert(str(key.value), value)
        return Field(name, fields, block, line)

    return Field(block.kind, convert(block.kind, root).value if root else {}, block, 0)


def _lift_prose(
    block: Block, entry_keys: Collection[str], lists: Collection[str]
) -> tuple[str, dict[int, str]]:
    """Take out unquoted text, whose colons, backticks and # signs YAML would read as syntax."""
    rows = block.body.split("\n")
    prose: dict[int, str] = {}
    end = 0
    for start, row in enumerate(rows):
        parts = ROW.fullmatch(row)
        if start < end or not parts or not parts["value"] or row.lstrip().startswith("#"):
            continue
        key = parts["key"] if not parts["dash"] or parts["key"] in entry_keys else None
        column = parts.start("value") if key or not parts["key"] else parts.start("key")
        margin = parts.start("key") if key else _indent(row) - (not parts["dash"])
        end = start + 1
        while end < len(rows) and (not rows[end].strip() or _indent(rows[end]) > margin):
            end += 1
        text = f"{row[column:]}\n{dedent(chr(10).join(rows[start + 1 : end]))}".strip()
        if VERBATIM.fullmatch(parts["value"]) or QUOTED.fullmatch(text):
            continue
        if key in lists and text.startswith("["):
            continue
        for line in range(start + 1, end):
            if rows[line].strip().partition(":")[0] in entry_keys and ":" in rows[line]:
                raise block.error(f"this key is out of line. {HOW_TO_QUOTE}", line + 1)
            rows[line] = ""
        prose[start + 1] = text
        rows[start] = f"{row[:column]}''"
    return "\n".join(rows), prose


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())
