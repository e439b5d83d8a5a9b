"""What a column of cells becomes."""

import pandas as pd
import pytest

from tests.whichclass.reading.files import read, refusal, values


def file(cells, name="x", separator=";"):
    return "\n".join(f'"{cell}"{separator}y' for cell in cells).join([f"{name}{separator}k\n", ""])


def column(*cells, **options):
    table, notices = read(file(cells), **options)
    return table["x"], notices


def test_none_and_na_are_words_among_words_and_missing_among_numbers():
    table, notices = read("Education,Region,Age\nNone,NA,NA\nCollege,NA,\nNone,NA,31")
    assert values(table["Education"]) == ["None", "College", "None"]
    assert values(table["Region"]) == ["NA"] * 3
    assert table["Education"].dtype.name == table["Region"].dtype.name == "category"
    assert (values(table["Age"]), notices) == ([None, None, 31], "")


@pytest.mark.parametrize(
    "cells",
    [
        ["02134", "88005"],
        ["12345678901234567890", "12345678901234567891"],
        ["9007199254740993", "9007199254740992"],
        ["+15550100123", "+15550100124"],
        ["1.2.10", "1.3.11"],
        ["555-0100", "555-0101"],
        ["1_000", "2_000"],
        ["aB3", "Ab3"],
        ["18-24", "25-34"],
    ],
)
def test_labels_keep_every_character(cells):
    found, _ = column(*cells)
    assert (found.dtype, values(found)) == ("category", cells)


@pytest.mark.parametrize("name", ["Zip", "ZIP code", "home_zip", "BillingZip", "PostalCode"])
def test_a_zip_code_is_a_category_even_without_a_leading_zero(name):
    assert values(read(file(["88005", "10001"], name))[0][name]) == ["88005", "10001"]


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("$45,000", 45000),
        ("-$1,234.50", -1234.5),
        ("$ (1,234.50)", -1234.5),
        ("(800)", -800),
        ("800-", -800),
        ("−3.5", -3.5),
        ("1.234,5 €", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("CHF 1'234.50", 1234.5),
        ("₹12,34,567", 1234567),
        ("0,125", 0.125),
        ("-0.125", -0.125),
        ("7%", 0.07),
        ("(2.5%)", -0.025),
        ("1e-05", 0.00001),
        ("1,5E+03", 1500),
        (".5", 0.5),
        ("\uff11\uff12", 12),
        ("0.30000000000000004", 0.1 + 0.2),
        ("123456789012345", 123456789012345),
    ],
)
def test_spellings_of_a_number(cell, number):
    found, notices = column(cell, "0")
    assert (values(found), notices) == ([number, 0], "")


def test_whole_numbers_are_integers_unless_one_is_missing():
    assert column("0", "1.0")[0].dtype == "int64"
    assert column("0", "")[0].dtype == column("", "")[0].dtype == "float64"


def test_a_mark_before_three_digits_needs_evidence():
    assert "'x' has '1.234' in row 3, which could mean 1.234 or 1234" in str(
        refusal(file(["5", "1.234"]))
    )
    assert values(column("1.234", decimal=",")[0]) == [1234]
    assert read("a;b\n1.234;0,5")[0]["a"][0] == 1234
    assert read("a;b\n1.234;0.5")[0]["a"][0] == 1.234
    assert read('a,b\n"45,000",1.234')[0].iloc[0].tolist() == [45000, 1.234]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["1", "2", "ten", "4"], "'x' holds numbers, but has 'ten' in row 4"),
        (["1", "2", "-"], "'-' in row 4"),
        (["1", "2", "inf"], "'inf' in row 4"),
        (["1", "2", "1e999"], "'1e999' in row 4"),
        (["1.5", "2,5"], "'1.5' in row 2 and '2,5' in row 3"),
        (["$5", "€6"], "mixes units"),
        (["12%", "15"], "mixes units"),
        (["2025-01-31", "2025-02-01", "soon"], "holds dates, but has 'soon' in row 4"),
        (["2025-01-31", "2025-02-30"], "'2025-02-30' in row 3"),
        (["03/04/2025"], "'03/04/2025' in row 2"),
        (["13/04/2025", "04/13/2025"], "dates in two ways"),
    ],
)
def test_names_the_column_row_and_value(cells, words):
    assert words in str(refusal(file(cells)))


@pytest.mark.parametrize("cell", ["?", "NULL", "#DIV/0!", "#N/A"])
def test_other_marks_for_missing_are_reported(cell):
    found, notices = column("1", cell)
    assert values(found) == [1, None]
    assert f"{cell!r} in row 3 as missing" in notices


def test_missing_and_text_overrule_the_defaults():
    assert values(column("1", "-99", "none", missing=[-99, "none"])[0]) == [1, None, None]
    assert values(column("1.50", "Yes", "yes", text="x")[0]) == ["1.50", "Yes", "yes"]


def test_many_words_among_numbers_make_a_column_of_text():
    found, notices = column(*"12345", "A1", "B2", "C3", "D4")
    assert found.dtype == "category"
    assert "mixes numbers with 'A1' in row 7" in notices


def test_spellings_of_a_level_are_joined_whatever_their_order():
    for cells in (["Yes", "yes", "YES ", "No"], ["YES ", "yes", "Yes", "No"]):
        found, notices = column(*cells)
        assert values(found) == ["Yes", "Yes", "Yes", "No"]
        assert "'yes'" in notices
    assert values(column("no", "no", "No")[0]) == ["no"] * 3


def test_true_and_false():
    assert column("TRUE", "false")[0].dtype == bool
    assert values(column("TRUE", "", "False")[0]) == [True, None, False]


def test_free_text_is_not_a_category():
    cells = [f"message {number}" for number in range(60)]
    found, _ = column(*cells, "")
    assert found.dtype != "category"
    assert values(found) == [*cells, None]


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-01-31", "2025/1/31", "31/01/2025", "1/31/2025", "31.01.2025", "31-01-25"),
        *("31 Jan 2025", "31-JAN-25", "January 31, 2025", "Friday, 31st January 2025"),
        *("2025-01-31T00:00:00Z", "2025-01-31 01:00+01:00", "1/31/2025 12:00 AM"),
    ],
)
def test_spellings_of_a_date(cell):
    assert values(column(cell, "NA")[0]) == [pd.Timestamp("2025-01-31"), None]


def test_the_order_of_day_and_month_comes_from_the_file_or_the_option():
    april = pd.Timestamp("2025-04-03 14:30")
    assert column("3/4/2025 2:30 pm", "13/4/2025")[0][0] == april
    assert column("4/3/2025 14:30", day_first=False)[0][0] == april
    assert read("a,b\n4/3/2025 14:30,4/13/2025")[0]["a"][0] == april


def test_two_digit_years_are_reported():
    found, notices = column("31/1/55")
    assert found[0].year == 1955
    assert "1950 to 2049" in notices


def test_day_counts_under_a_date_heading_are_reported():
    table, notices = read("Start date,k\n45688,a\n45689,b")
    assert values(table["Start date"]) == [45688, 45689]
    assert "2025-01-31" in notices


def test_an_accountants_dash_is_zero():
    table, _ = read('Owed,Who\n" $1,200.00 ",a\n" $-   ",b\n" $(30.00)",c\n')
    assert values(table["Owed"]) == [1200, 0, -30]


def test_na_among_true_and_false_is_missing():
    table, _ = read("Paid,Who\nTRUE,a\nNA,b\nFALSE,c\n")
    assert values(table["Paid"]) == [True, None, False]
