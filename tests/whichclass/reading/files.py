"""Make small files in memory, and read them."""

import warnings
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import whichclass as wc


def read(content, **options):
    """Return the table, and its notices as one text."""
    file = BytesIO(content.encode() if isinstance(content, str) else content)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", wc.TableNotice)
        table = wc.read_table(file, **options)
    notices = [str(each.message) for each in caught if each.category is wc.TableNotice]
    return table, "\n".join(notices)


def refusal(content, **options):
    with pytest.raises(wc.TableError) as caught:
        read(content, **options)
    return caught.value


def values(column):
    return column.astype(object).where(column.notna(), None).tolist()


def workbook(edit=None, **sheets):
    """An xlsx file from lists of rows. A cell may be a pair of value and number format."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                value, pattern = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(row, column, value).number_format = pattern
    if edit:
        edit(book)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def rezipped(content, member, change):
    """A copy of a zip file with one member changed."""
    file = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return file.getvalue()
