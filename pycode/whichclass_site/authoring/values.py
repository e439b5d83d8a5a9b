"""Numbers in prose: `{{ matrix.accuracy:.1% }}` is an f-string field, filled in by the build."""

import re
from collections.abc import Iterator, Mapping

# Code spans match first, so that the syntax itself can be quoted.
VALUE = re.compile(r"(?P<ticks>`+)[^\n]+?(?P=ticks)|\{\{ (?P<field>[^\n]+?) \}\}")


def fields_in(text: str, first_line: int) -> Iterator[tuple[str, int]]:
    for match in VALUE.finditer(text):
        if match["field"]:
            yield match["field"], first_line + text.count("\n", 0, match.start())


def fill(text: str, values: Mapping[str, str]) -> str:
    return VALUE.sub(lambda match: values[match["field"]] if match["field"] else match[0], text)
