"""`@datasets` and `@licences`: the credits for everything that the site passes on to readers."""

import json
import os
import re
import tomllib
import zipfile
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from whichclass_site.authoring.page import Page, Result
from whichclass_site.authoring.source import Block
from whichclass_site.cache import cached, digest, digest_files
from whichclass_site.runtime.added_wheels import metadata
from whichclass_site.runtime.wheels import fetch_runtime_wheels

LICENCE_FILE = re.compile(
    r"(?i)(.*/)?(licen[cs]es/.*[^/]|(licen[cs]e|copying|notice)[^/]*)(?<!\.py)"
)
Credit = tuple[str, str, str, str]  # name, version, licence, its full text


def render_datasets(block: Block, page: Page, results: list[Result]) -> str:
    block.allow()
    folder = page.course.root / "data"
    declared = tomllib.loads((folder / "datasets.toml").read_text(encoding="utf-8"))
    names = dict.fromkeys([*declared, *sorted(file.stem for file in folder.glob("*.csv"))])
    return "".join(_dataset(name, declared.get(name, {}), page) for name in names)


def _dataset(name: str, about: dict[str, Any], page: Page) -> str:
    facts = {key.capitalize(): about.get(key) for key in ("source", "changes", "credit", "terms")}
    listed = "".join(
        f"<li><b>{key}.</b> {escape(text)}</li>" for key, text in facts.items() if text
    )
    rows = [[column, of["type"], of["meaning"]] for column, of in about.get("columns", {}).items()]
    kind = f"{about['kind'].capitalize()} data. " if "kind" in about else ""
    return (
        f'<h2 id="{escape(name)}">{escape(about.get("title", name))}</h2>'
        f"<p>{escape(about.get('description', ''))}</p>"
        f'<p>{kind}Load it with <code>wc.load("{escape(name)}")</code>, or download '
        f'<a href="{escape(page.link(f"data/{name}.csv"))}" download>{escape(name)}.csv</a>.</p>'
        f"<ul>{listed}</ul>{_table(['Column', 'Type', 'Meaning'], rows) if rows else ''}"
    )


def _table(headings: list[str], rows: list[list[str]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(
        f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def render_licences(block: Block, page: Page, results: list[Result]) -> str:
    block.allow()
    course = page.course

    def gather(out: Path) -> None:
        wheels = [*fetch_runtime_wheels(course.bundle.pyodide), *course.wheels]
        scripts = [_of_npm(course.root / folder) for folder in course.bundle.packages]
        out.write_text(json.dumps([_of_python(), *map(_of_wheel, wheels), _of_theme(), *scripts]))

    key = digest(course.runtime.manifest.name, *course.bundle.packages)
    sources = digest_files([Path(__file__), course.root / "package-lock.json"])
    credits = json.loads(cached(f"licences/{key}{sources}.json", gather).read_text())
    texts = "\n\n".join(
        f"{'=' * 72}\n{n} {v} ({licence})\n\n{text}" for n, v, licence, text in credits
    )
    url = page.link(course.publish("licences.txt", texts.encode("utf-8-sig")))
    return (
        f"{_table(['Software', 'Version', 'Licence'], [credit[:3] for credit in credits])}"
        f'<p>Read the <a href="{url}">full licence texts and copyright notices</a>.</p>'
    )


def _of_python() -> Credit:
    text = Path(os.__file__).with_name("LICENSE.txt")
    address = "https://docs.python.org/3/license.html"
    return "CPython", "", "PSF-2.0", text.read_text("utf-8") if text.exists() else address


def _of_theme() -> Credit:
    theme = distribution("mkdocs-material")
    files = [file for file in theme.files or [] if LICENCE_FILE.fullmatch(str(file))]
    return theme.name, theme.version, "MIT", "\n\n".join(file.read_text() for file in files)


def _of_wheel(wheel: Path) -> Credit:
    about = metadata(wheel)
    stated = about["License-Expression"] or str(about["License"] or "")
    classes = [c.rpartition(":: ")[2] for c in about.get_all("Classifier", []) if "License" in c]
    licence = stated if 0 < len(stated) < 60 else ", ".join(classes) or "See its text"
    with zipfile.ZipFile(wheel) as archive:
        texts = [archive.read(name) for name in archive.namelist() if LICENCE_FILE.fullmatch(name)]
    text = b"\n\n".join(texts).decode(errors="replace") or stated
    return about["Name"], about["Version"], licence, text


def _of_npm(folder: Path) -> Credit:
    about = json.loads((folder / "package.json").read_text("utf-8"))
    files = [file for file in sorted(folder.iterdir()) if LICENCE_FILE.fullmatch(file.name)]
    text = "\n\n".join(file.read_text("utf-8") for file in files)
    source = f"Source and licence: {about.get('homepage', '')}"
    return about["name"], about["version"], about["license"], text or source
