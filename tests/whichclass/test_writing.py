"""wc.write_table."""

import csv

import pandas as pd
import pytest
from openpyxl import load_workbook
from pandas.testing import assert_frame_equal

import whichclass as wc

RISKY = ["=1+1", "+A1", "-2+3", "@SUM(A1)", '=HYPERLINK("x")', "'=1"]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("dtype", [object, "str", "category"])
def test_csv_text_never_starts_a_formula(tmp_path, dtype):
    texts = pd.Series([*RISKY, "\t=1"], dtype=dtype)
    wc.write_table({"=A1": texts, "Change": -1.5}, tmp_path / "out.csv")
    header, *rows = csv_rows(tmp_path / "out.csv")
    assert header == ["'=A1", "Change"]
    assert [row[0][0] for row in rows] == ["'"] * len(texts)
    assert {row[1] for row in rows} == {"-1.5"}


def test_csv_is_safe_where_semicolons_split_cells(tmp_path):
    wc.write_table({"a": ["x;=1+1", "ok ;-)", -1e-7, None]}, tmp_path / "out.csv")
    assert csv_rows(tmp_path / "out.csv")[1:] == [["x;'=1+1"], ["ok ;-)"], ["-1e-07"], [""]]


def test_xlsx_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    wc.write_table({"=A1": [*RISKY, "#N/A"], "Change": -1.5}, tmp_path / "out.xlsx")
    texts, numbers = load_workbook(tmp_path / "out.xlsx").active.columns
    assert [(cell.value, cell.data_type) for cell in texts] == [
        (text, "s") for text in ["=A1", *RISKY, "#N/A"]
    ]
    assert {cell.value for cell in numbers[1:]} == {-1.5}


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
def test_a_table_comes_back_as_it_went(tmp_path, kind):
    table = pd.DataFrame(
        {
            "=Note": pd.Categorical(["=1+1", "José, €\nx", None, "'=1"]),
            "Zip": pd.Categorical(["02134", "88005", "10001", "02134"]),
            "Change": [-1.5, None, 0.1, 3],
            "Count": [1, -2, 3, 10**12],
            "Flag": [True, False, True, True],
            "Day": pd.to_datetime(["2025-04-03", None, "2025-01-31", "1999-12-01"]).as_unit("us"),
        }
    )
    wc.write_table(table, tmp_path / f"out.{kind}")
    assert_frame_equal(wc.read_table(tmp_path / f"out.{kind}"), table)


def test_what_a_sheet_cannot_hold_becomes_text(tmp_path):
    table = {"Id": [2**60 + 1], "Odds": [float("inf")], "Bell": ["a\x07b"]}
    wc.write_table(table, tmp_path / "out.xlsx")
    back = wc.read_table(tmp_path / "out.xlsx")
    assert back.iloc[0].tolist() == [str(2**60 + 1), "inf", "a\x07b"]


def test_meaningful_row_labels_are_kept(tmp_path):
    table = pd.DataFrame({"Group": ["a", "b"], "N": [1, 2]}, index=[7, 3])
    for saved in (table, table.set_index("Group")):
        wc.write_table(saved, tmp_path / "out.csv")
        assert csv_rows(tmp_path / "out.csv") == [["Group", "N"], ["a", "1"], ["b", "2"]]


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.xlsx"
    path.write_text("old")
    with pytest.raises(ValueError, match="'Essay' has a text of 40,000"):
        wc.write_table({"Essay": ["x" * 40_000]}, path)
    assert path.read_text() == "old"
    with pytest.raises(ValueError, match="must end in"):
        wc.write_table({"a": [1]}, tmp_path / "out.xls")
    with pytest.raises(TypeError, match="table comes first"):
        wc.write_table("out.csv", {"a": [1]})
