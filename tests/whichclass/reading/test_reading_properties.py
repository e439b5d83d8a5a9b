"""Whatever the table, each way of saving it reads back the same."""

import csv
from contextlib import suppress
from datetime import datetime
from io import StringIO

from hypothesis import given, settings
from hypothesis import strategies as st

import whichclass as wc
from tests.whichclass.reading.files import read, values

quick = settings(derandomize=True, deadline=None, max_examples=150)
words = st.sampled_from(["Zoë", "None", "a, b", "x;y", 'say "hi"', "two\nlines", "€ zone", "Total"])
records = st.lists(st.tuples(st.integers(-(10**9), 10**9), words, st.integers()), min_size=1)


@quick
@given(
    rows=records,
    separator=st.sampled_from(",;\t|"),
    comma=st.booleans(),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    title=st.sampled_from([[], [["Report"]], [["Report", "", ""], []]]),
)
def test_the_way_of_saving_changes_nothing(rows, separator, comma, encoding, line_end, title):
    marks = str.maketrans(",.", ".," if comma else ",.")
    cells = [(f"{cents / 100:,.2f}".translate(marks), word, n % 999) for cents, word, n in rows]
    file = StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=line_end)
    writer.writerows([*title, ["Amount", "Word", "Count"], *cells])
    table, _ = read(file.getvalue().encode(encoding))
    assert {name: values(column) for name, column in table.items()} == {
        "Amount": [cents / 100 for cents, _, _ in rows],
        "Word": [word for _, word, _ in rows],
        "Count": [n % 999 for _, _, n in rows],
    }


@quick
@given(st.lists(st.floats(-1e15, 1e15, exclude_min=True, exclude_max=True), min_size=1))
def test_no_digit_of_a_number_is_lost(numbers):
    table, _ = read("x,k\n" + "".join(f"{number!r},y\n" for number in numbers))
    assert values(table["x"]) == numbers


@quick
@given(
    st.lists(st.datetimes(datetime(1000, 1, 1)), min_size=1),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S.%f", "%d/%m/%Y %I:%M:%S.%f %p", "%b %d, %Y %H:%M:%S.%f"]),
)
def test_any_moment_comes_back(moments, pattern):
    text = "x;k\n" + "".join(f"{moment:{pattern}};y\n" for moment in moments)
    assert values(read(text, day_first=True)[0]["x"]) == moments


PIECES = [*',,,;\t\n\n\n"  -.%$(\0\1', "1", "02", "1.5", "a", "B", "NA", "Total", "3/4/25", "é"]


@settings(quick, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.binary())
def test_any_file_gives_a_table_or_a_message(content):
    with suppress(wc.TableError):
        table, _ = read(content)
        assert len(table)
        assert table.columns.is_unique
