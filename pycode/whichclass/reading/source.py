"""Get a file's content, and hand it to the reader for its kind."""

import os
from pathlib import Path
from typing import IO, Any

from whichclass.column import listing
from whichclass.reading.delimited import read_delimited
from whichclass.reading.grid import Grid
from whichclass.reading.messages import MAX_BYTES, TableError, check_limit
from whichclass.reading.options import Options

Source = str | os.PathLike[str] | IO[Any]

SAVE_AS = "Open the table in a spreadsheet program and save it as .xlsx or CSV."
OTHER_FORMATS: dict[bytes | tuple[bytes, ...], str] = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one locked with a password",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"): "a compressed archive",
    (b"<!DOCTYPE", b"<!doctype", b"<html", b"<HTML", b"<table", b"<?xml"): "a web page or XML",
    b"{\\rtf": "a rich text document",
    (b'{"', b'[{"', b"{\n", b"[\n", b"{\r", b"[\r"): "JSON",
}


def read_grid(source: Source, options: Options) -> Grid:
    """Read every cell of a text file, or of one sheet."""
    content = _content(source)
    if isinstance(content, bytes) and _is_zip(content):
        from whichclass.reading.workbook import read_sheet

        return read_sheet(content, options)
    if options.sheet is not None:
        raise TableError("This is a text file, so it has no sheets. Leave out sheet=.")
    text = content if isinstance(content, str) else _decode(content, options)
    return read_delimited(text, options)


def list_sheets(source: Source) -> list[str]:
    """Name the visible sheets that hold something."""
    content = _content(source)
    if isinstance(content, str) or not _is_zip(content):
        return []
    from whichclass.reading.workbook import filled_sheets

    return filled_sheets(content)


def _is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _content(source: Source) -> bytes | str:
    if isinstance(source, str | os.PathLike):
        with _existing(source).open("rb") as file:
            return _content(file)
    if not hasattr(source, "read"):
        raise TypeError(
            "read_table needs a file's name in quotes, such as 'customers.csv', or an open file, "
            f"not a {type(source).__name__}."
        )
    # Where an open file stands is put back, so that its sheets can be read one after another.
    start = source.tell() if hasattr(source, "seekable") and source.seekable() else None
    content = source.read(MAX_BYTES + 1)
    if start is not None:
        source.seek(start)
    check_limit(len(content), MAX_BYTES, "bytes")
    return content


def _existing(name: str | os.PathLike[str]) -> Path:
    if isinstance(name, str) and "://" in name:
        raise TableError("read_table does not fetch web addresses. Download the file first.")
    if isinstance(name, str) and "\n" in name:
        raise TableError("read_table needs a file's name. For text, pass io.StringIO(text).")
    path = Path(name).expanduser()
    if path.is_dir():
        raise TableError(f"{str(name)!r} is a folder. Name one file inside it.")
    if not path.exists():
        kinds = (".csv", ".tsv", ".txt", ".xlsx")
        nearby = sorted(file.name for file in path.parent.glob("*") if file.suffix.lower() in kinds)
        hint = f" The tables in that folder are {listing(nearby)}." if nearby else ""
        raise FileNotFoundError(f"There is no file called {str(name)!r}.{hint}")
    return path


def _decode(content: bytes, options: Options) -> str:
    from charset_normalizer import from_bytes

    for signature, kind in OTHER_FORMATS.items():
        if content[:100].lstrip().startswith(signature):
            raise TableError(f"This file is {kind}, which cannot be read as a table. {SAVE_AS}")
    # The library scores how much a sample looks like prose, which misjudges short tables. With a
    # sample of one byte it takes the first of these encodings that fits the whole file.
    match = from_bytes(
        content,
        cp_isolation=[options.encoding] if options.encoding else ["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        tried = repr(options.encoding) if options.encoding else "UTF-8, UTF-16 or Windows-1252"
        raise TableError(f"This file is not text in {tried}. {SAVE_AS}")
    if match.encoding == "cp1252" and not options.encoding:
        options.notices.append(
            "The file was read as Western European text (Windows-1252). If any letters look "
            "wrong, save it as 'CSV UTF-8' and read it again."
        )
    return str(match)
