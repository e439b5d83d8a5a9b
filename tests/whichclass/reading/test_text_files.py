"""Text files as people save them: the same table as a clean file, or a message."""

from io import BytesIO, StringIO

import pytest
from pandas.testing import assert_frame_equal

import whichclass as wc
from tests.whichclass.reading.files import read, refusal, values
from whichclass.datasets import data_folder
from whichclass.reading import messages

CLEAN = "Name,Income,Rate,Buy\nJosé,45000,0.12,Yes\nZoë,-800,0.075,No\nBo,1250000,1.5,Yes\n"
GERMAN = "Name;Income;Rate;Buy\nJosé;45.000;0,12;Yes\nZoë;-800;0,075;No\nBo;1.250.000;1,5;Yes\n"
SAME = {
    "semicolons": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\r\n" + GERMAN,
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,,\n  \n"),
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in CLEAN.split()),
    "spaces": CLEAN.replace(",", " ,\xa0"),
    "quotes": "\n".join('"' + line.replace(",", '" , "') + '"' for line in CLEAN.split()),
    "money": CLEAN.replace("45000", '"$45,000"').replace("-800", "($800.00)"),
    "percent": CLEAN.replace("0.12", "12%").replace("0.075", "7.5 %").replace(",1.5", ",150%"),
}
TOLD = {
    "title": ("Customers, spring\n\n" + CLEAN, "row 3"),
    "padded title": ("Customers,,,\n" + CLEAN, "'Customers'"),
    "title with commas": ("Sales, north, 2025\n" + GERMAN, "row 2"),
    "export details": ("Exported,2025-01-31\nBy,Ann\n" + CLEAN, "row 3"),
    "group names": ("Who,,Result,\n" + CLEAN, "row 2"),
    "total": (CLEAN + "Total,1294200,,\n", "last_row=5"),
    "total set apart": (CLEAN + "\nAverage,431400,0.565,\n", "'Average"),
    "two totals": (CLEAN + "Total,1294200,,\nAverage,431400,,\n", "row 5"),
    "average": (CLEAN + "Average,431400,,\n", "row 5"),
    "footnote": (CLEAN + "Source: the 2025 survey\n", "Source"),
    "notes": (CLEAN + "Total,1294200,,\n\nAll in dollars,,,\nChecked,,,\n", "row 5"),
    "joined files": (CLEAN.replace("Bo,", "Name,Income,Rate,Buy\nBo,"), "row 4"),
    "letter case": (CLEAN.replace("1.5,Yes", "1.5,YES "), "'Yes', 'YES' as 'Yes'"),
    "windows": (CLEAN.encode("cp1252"), "Windows-1252"),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_clean_table_without_a_word(name):
    table, notices = read(SAME[name])
    assert_frame_equal(table, read(CLEAN)[0])
    assert notices == ""


@pytest.mark.parametrize("name", TOLD)
def test_gives_the_clean_table_and_says_what_it_did(name):
    table, notices = read(TOLD[name][0])
    assert_frame_equal(table, read(CLEAN)[0])
    assert TOLD[name][1] in notices


def test_the_clean_table():
    assert read(CLEAN)[0].to_dict("list") == {
        "Name": ["José", "Zoë", "Bo"],
        "Income": [45000, -800, 1250000],
        "Rate": [0.12, 0.075, 1.5],
        "Buy": ["Yes", "No", "Yes"],
    }


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("word", ["é", "€", "Müller", "São Tomé", "Œuvre – “x”", "£ ½ ñ ß", "Ærø"])
@pytest.mark.parametrize("plain_rows", [0, 2000])
def test_a_few_accents_are_enough(encoding, word, plain_rows):
    text = "É,b\n" + "x,1\n" * plain_rows + f"{word},2\n"
    assert read(text.encode(encoding))[0]["É"].iloc[-1] == word


def test_another_encoding_can_be_named():
    assert read("a,b\nЮлия,1".encode("cp1251"), encoding="cp1251")[0]["a"][0] == "Юлия"
    assert "'klingon'" in str(refusal("a,b\n1,2", encoding="klingon"))


def test_quoted_cells_hold_line_breaks_and_quotes():
    table, _ = read('Note,N\r\n"one,\r\ntwo",1\r\n"say ""hi""",2\r\n"Big" Joe,3\r\n5" disk,4')
    assert values(table["Note"]) == ["one,\ntwo", 'say "hi"', '"Big" Joe', '5" disk']


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Age\n31\n45", [31, 45]),
        ('Code\n="02134"\n="00012"', ["02134", "00012"]),
        ("Price\n1,5\n2,25\n3", [1.5, 2.25, 3]),
        ("Price\n1,5\nNA\n2,25\n3,5", [1.5, None, 2.25, 3.5]),
        ("Pay\n$45,000\n$1,200", [45000, 1200]),
        ('Name\n"Lee, Ann"\nBo', ["Lee, Ann", "Bo"]),
        ("Name\nBo\nLee, Ann\nCy", ["Bo", "Lee, Ann", "Cy"]),
        ("Survey\n\nAge\n31\n45", [31, 45]),
        ("Grade\nGood\nAverage", ["Good", "Average"]),
    ],
)
def test_one_column(text, expected):
    table, _ = read(text)
    assert table.shape[1] == 1
    assert values(table.iloc[:, 0]) == expected


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (",Age\n0,31\n1,45", ["Column1", "Age"], 2),
        ("Name,,City\nAnn,Lee,Rome\nBo,Kim,Oslo", ["Name", "Column2", "City"], 2),
        ("Country,2024,2025\nPeru,1,2\nChad,3,4", ["Country", "2024", "2025"], 2),
        ("Output\nCountry,2024,2025\nPeru,1,2", ["Country", "2024", "2025"], 1),
        ("Report,Sales\nYear,2025\n\nAge,Buy\n31,No\n45,Yes", ["Age", "Buy"], 2),
        ("Shoppers\nName,City\nAnn,Rome\nBo,Oslo", ["Name", "City"], 2),
        ("Name,City\nAnn,Rome\n\nBo,Oslo\nCy,Lima", ["Name", "City"], 3),
        ("Age,Buy\n31,\n45,\n52,", ["Age", "Buy"], 3),
        ("Name,Age\nAnn,31\nBo Kim,", ["Name", "Age"], 2),
        ("Name,Age\nAnn,31\n\nBo,", ["Name", "Age"], 2),
        ("Firm,Sales\nShell,31\nBP,20\nTotal,27", ["Firm", "Sales"], 3),
        ("Grade,N\nGood,3\nPoor,1\nAverage,9", ["Grade", "N"], 3),
        ("Id,N\na,3\nb,1\nc,9\nd,2\n,15", ["Id", "N"], 4),
        ("Id,N\na,3\nb,1\nc,9\nd,2\n,14", ["Id", "N"], 5),
        ("Id,Tags\n1,a;b\n2,c;d", ["Id", "Tags"], 2),
        ('"Weekly\nhours",Age\n3,31', ["Weekly hours", "Age"], 1),
    ],
)
def test_finds_the_names_and_keeps_every_record(text, names, rows):
    table, _ = read(text)
    assert (list(table.columns), len(table)) == (names, rows)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n,,\n", "empty"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Excel workbook \(.xls\)"),
        (b"<html><table>", "web page"),
        (b'[{"a": 1}]', "JSON"),
        (bytes(range(128)), "readable text"),
        (bytes(range(256)), "not text"),
        (b"a,b\n", "no rows of data"),
        (b"a,b,a \n1,2,3", "Columns 1 and 3 are both called 'a'"),
        (b"a,b\n1,2\n3,4,5\n6,7", "Row 3 .* has 3 cells, but the table has 2"),
        (b"a,b\nx,y,z\n3,4\n6,7", "Row 2 .* has 3 cells"),
        (b"a,b,c\n1,2,3\n4,5\n6,7,8", "Row 3 .* has 2 cells"),
        (b"a,b,c\nx,2,3\ny", "Row 3 .* has 1 cell,"),
        (b"a,b\n1,2,3\n4,5,6", "Row 2 .* has 3 cells"),
        (b'a,b\n1,"x\n2,y\n3,z', "Row 2 opens a quotation mark"),
        (b"31,Yes\n45,No", "Row 1 looks like data"),
        (b"2001,Yes\n2002,No\n2003,Yes", "Row 1 looks like data"),
        (b"Ann,31\nBo,45", "Row 1 looks like data"),
    ],
)
def test_says_why_it_stops(content, words):
    with pytest.raises(wc.TableError, match=words):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,2\n3,4,5\n6,7",
        "31,Yes\n45,No",
        "Age Income\n25 450\n30 500",
        "a,b\n1,2\n3,x\n5,6",
        "a;b\n1.234;x\n5;y",
        "a,b\n01/02/2025,x",
        "a,b\n12%,x\n15,y",
        "a,b\n1,2".encode("utf-16-le"),
    ],
)
def test_every_offered_fix_works(content):
    error = refusal(content)
    assert error.fixes
    for options in error.fixes.values():
        assert messages.spell(options) in str(error)
        assert len(read(content, **options)[0])


def test_rows_can_be_chosen_by_number():
    text = "x,y\nAge,Pay\nyears,dollars\n31,5\n45,6\n0,0"
    table, notices = read(text, header_row=2, skip_rows=[3], last_row=5)
    assert (table.to_dict("list"), notices) == ({"Age": [31, 45], "Pay": [5, 6]}, "")
    assert list(read("1 2\n3 4", header_row=0, separator=" ")[0]) == ["Column1", "Column2"]


@pytest.mark.parametrize(
    "options",
    [
        {"sheet": "a"},
        {"decimal": ";"},
        {"separator": "tab"},
        {"header_row": -1},
        {"header_row": 99},
        {"skip_rows": ["2"]},
        {"text": "Typo"},
        {"day_first": "yes"},
    ],
)
def test_a_wrong_option_is_named(options):
    assert next(iter(options)) in str(refusal(CLEAN, **options))


def test_takes_a_path_or_an_open_file(tmp_path):
    path = tmp_path / "my data (2).CSV"
    path.write_text(CLEAN, encoding="utf-8")
    for source in (path, str(path), StringIO(CLEAN), BytesIO(CLEAN.encode())):
        assert wc.sheet_names(source) == []
        assert wc.read_table(source).shape == (3, 4)
    with pytest.raises(FileNotFoundError, match="my data"):
        wc.read_table(tmp_path / "data.csv")
    with pytest.raises(wc.TableError, match="folder"):
        wc.read_table(tmp_path)
    with pytest.raises(TypeError, match="name in quotes"):
        wc.read_table(3)


@pytest.mark.parametrize(
    ("piece", "times", "unit"),
    [
        (b"1", messages.MAX_BYTES + 1, "bytes"),
        (b"1\n", messages.MAX_ROWS + 1, "rows"),
        (b"1,", messages.MAX_COLUMNS + 1, "columns"),
        (b"," * 99 + b"\n", messages.MAX_CELLS // 100 + 1, "cells"),
    ],
    ids=["bytes", "rows", "columns", "cells"],
)
def test_refuses_past_a_limit(piece, times, unit):
    assert f" {unit}." in str(refusal(piece * times))


@pytest.mark.parametrize("name", ["gym", "poverty", "diabetes", "votes", "credit", "iris"])
def test_real_files_read_as_their_declared_tables(name):
    table, notices = read((data_folder() / f"{name}.csv").read_bytes())
    declared = wc.load(name)
    assert (list(table), notices) == (list(declared), "")
    assert all(values(table[column]) == values(declared[column]) for column in declared)


def test_comment_lines_above_the_names_are_left_out():
    table, notices = read("# Exported today\n# by the gym, Leeds\nAge,Hours\n41,2\n35,4\n")
    assert table.to_dict("list") == {"Age": [41, 35], "Hours": [2, 4]}
    assert "row 3" in notices


def test_row_labels_without_a_name_are_named_as_the_cause():
    assert "starts with its label" in str(refusal('"Age","Sex"\n"1",41,"F"\n"2",35,"M"\n'))


def test_a_name_may_start_like_a_comment():
    assert list(read("# of visits,Sex\n3,F\n5,M\n")[0]) == ["# of visits", "Sex"]
