"""Excel workbooks."""

import re
import struct
from datetime import date, datetime
from io import BytesIO
from zipfile import ZipFile

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import whichclass as wc
from tests.whichclass.reading.files import read, refusal, rezipped, values, workbook
from whichclass.reading.messages import MAX_UNPACKED_BYTES

ROWS = [["Age", "Buy"], [31, "Yes"], [45, "No"]]
SHEET = "xl/worksheets/sheet1.xml"


def column(*cells):
    table, notices = read(workbook(Data=[["x", "k"], *([cell, "y"] for cell in cells)]))
    return values(table["x"]), notices


def test_a_placed_table_equals_the_csv():
    rows = [[], [None, "Shoppers"], [], *([None, *row] for row in ROWS), [], ["By Ann"]]
    table, notices = read(workbook(Data=rows))
    assert_frame_equal(table, read("Age,Buy\n31,Yes\n45,No")[0])
    assert "row 4" in notices
    assert "By Ann" in notices


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([1.234, 5.678], [1.234, 5.678]),
        ([1e-20, 1e20], [1e-20, 1e20]),
        ([(0.125, "0%"), (45000, '"$"#,##0')], [0.125, 45000]),
        ([(2134, "00000"), (88005, "00000")], ["02134", "88005"]),
        ([(88005, "00000")], ["88005"]),
        ([(21340001, r"00000\-0000")], ["02134-0001"]),
        ([("02134", "@"), 88005], ["02134", "88005"]),
        ([True, False], [True, False]),
        ([(date(2025, 4, 3), "mm-dd-yy")], [pd.Timestamp("2025-04-03")]),
        ([(datetime(2025, 4, 3, 14, 30), "d/m/yy h:mm")], [pd.Timestamp("2025-04-03 14:30")]),
        ([(0.5, "h:mm")], ["12:00:00"]),
        (["NA", "None"], ["NA", "None"]),
    ],
)
def test_cells_keep_their_meaning(cells, expected):
    assert column(*cells) == (expected, "")


def test_numbers_stored_as_text_are_reported():
    found, notices = column(1.234, ("2,5", "@"))
    assert found == [1.234, 2.5]
    assert "stored as text, such as '2,5' in row 3" in notices


def test_an_error_cell_is_missing_and_reported():
    found, notices = column(1, "#DIV/0!")
    assert found == [1, None]
    assert "'#DIV/0!' in row 3" in notices


def with_result(result, kind=b""):
    content = workbook(Data=[["x", "k"], [1, "a"], ["=A2*2", "b"]])
    cell = b'<c r="A3" %s><f>A2*2</f><v>%s</v></c>' % (kind, result)
    return rezipped(content, SHEET, lambda xml: re.sub(rb'<c r="A3".*?</c>', cell, xml))


def test_a_formula_gives_its_saved_result():
    assert values(read(with_result(b"2"))[0]["x"]) == [1, 2]
    assert values(read(with_result(b"", b't="str"'))[0]["x"]) == [1, None]


@pytest.mark.parametrize("placeholder", [b"", b"0"])
def test_a_formula_that_was_never_calculated_is_named(placeholder):
    assert "Cell A3 of the sheet 'Data' holds a formula" in str(refusal(with_result(placeholder)))


def test_a_merged_cell_fills_its_rows():
    rows = [["Region", "N"], ["North", 1], [None, 2], ["South", 3]]
    table, notices = read(workbook(lambda book: book["Data"].merge_cells("A2:A3"), Data=rows))
    assert values(table["Region"]) == ["North", "North", "South"]
    assert "A2:A3" in notices


def test_sheets_are_listed_and_never_guessed():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    content = workbook(hide, Blank=[], Data=ROWS, Score=ROWS[:2], Old=ROWS)
    assert wc.sheet_names(BytesIO(content)) == ["Data", "Score"]
    assert list(refusal(content).fixes.values()) == [{"sheet": "Data"}, {"sheet": "Score"}]
    assert len(read(content, sheet="score ")[0]) == 1
    assert "no sheet called 'Scores'" in str(refusal(content, sheet="Scores"))
    assert "'Blank' is empty" in str(refusal(content, sheet="Blank"))
    assert "empty" in str(refusal(workbook(Blank=[])))


def test_a_sheet_of_notes_is_passed_over_with_a_notice():
    table, notices = read(workbook(About=[["Due on Friday"]], Data=ROWS))
    assert list(table) == ["Age", "Buy"]
    assert "'About'" in notices


def test_a_far_away_cell_costs_nothing():
    def mark(book):
        book["Data"].cell(1_000_000, 4000, "The end")

    assert read(workbook(mark, Data=ROWS))[0].shape == (2, 2)


def test_damaged_and_foreign_files():
    content = workbook(Data=ROWS)
    assert "damaged" in str(refusal(content[:-200]))
    assert "damaged" in str(refusal(rezipped(content, SHEET, lambda xml: xml[:-150])))
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    assert "not an Excel workbook" in str(refusal(file.getvalue()))


def test_a_workbook_that_unpacks_to_too_much_is_refused_unopened():
    content = workbook(Data=ROWS)
    assert "times its size" in str(refusal(rezipped(content, SHEET, lambda _: b" " * 5_000_000)))
    size = content.index(b"PK\x01\x02") + 24  # where the directory states a member's size
    claimed = content[:size] + struct.pack("<I", MAX_UNPACKED_BYTES) + content[size + 4 :]
    assert "400,000,000 bytes once unpacked" in str(refusal(claimed))


def test_a_stated_size_is_refused_unread_unless_it_is_only_formatting():
    sheet, rows = "xl/worksheets/sheet1.xml", [["Age", "Hours"], [41, 2], [35, 4]]

    def stating(size, content):
        return rezipped(content, sheet, lambda xml: xml.replace(b'ref="A1:B3"', b'ref="%b"' % size))

    assert "1,048,576 rows" in str(refusal(stating(b"A1:B1048577", workbook(Data=rows))))
    assert read(stating(b"A1:XFD1048576", workbook(Data=rows)))[0].shape == (2, 2)
    # The damage at the end would be reported instead, were the sheet parsed.
    wide = workbook(lambda book: book["Data"].cell(9, 5001, 1), Data=rows)
    broken = rezipped(wide, sheet, lambda xml: xml.replace(b'<row r="9"', b" " * 99_999 + b"<<"))
    assert "5,000 columns" in str(refusal(broken))
