"""Rewrites the course's Markdown as Markdown that reads the same in Jupyter, away from the site."""

import posixpath
import re
from urllib.parse import unquote, urlsplit

from whichclass_site.authoring.page import Page

SITE = "%SITE%/"  # the browser puts the site's address here, since only it knows that for sure
CODE = r"(?s:(?P<ticks>`+).+?(?P=ticks))"
MATHS = (
    r"(?s:\$\$(?P<display>.+?)\$\$|(?P<environment>\\begin\{(?P<name>[a-z*]+)\}.+?\\end\{(?P=name)\}))"
    r"|\$(?P<inline>(?!\s)(?:\\.|[^$\\\n]|\n(?!\n))+?(?<!\s))\$"
)
LINK = re.compile(rf"{CODE}|\\\$|{MATHS}|(?<=\]\()(?P<target>[^\s()]+)")
OWN_SYNTAX = re.compile(
    rf"{CODE}|(?P<dollar>\\\$)|{MATHS}"
    r"|\[\[(?:[^\[\]|]+\|)?(?P<term>[^\[\]|]+)\]\]"
    r"|(?P<styling>\s?\{:? *[.#][a-z][^{}\n]*\}|^</?div\b[^>]*>$)",
    re.MULTILINE,
)
LABEL = re.compile(r"^(.+)\n\{ \.wc-(?:stage|eyebrow) \}$", re.MULTILINE)


def address_of(target: str, page: Page) -> str | None:
    """Where a link from this page's source leads, from the site's root, if it is in the site."""
    link = urlsplit(target)
    if link.scheme or link.netloc:
        return None
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), unquote(link.path)))
    url = page.course.addresses.get(path) if link.path else page.url
    return url if url is None or not link.fragment else f"{url}#{link.fragment}"


def with_absolute_links(text: str, page: Page) -> str:
    def replace(match: re.Match[str]) -> str:
        url = address_of(match["target"], page) if match["target"] else None
        return match[0] if url is None else SITE + url

    return LINK.sub(replace, text)


def plain_markdown(text: str, page: Page) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["dollar"] and text.count("$") > 1:
            return r"<span>\$</span>"  # JupyterLab would set what lies between two as maths
        return "" if match["styling"] else match["term"] or match[0]

    return with_absolute_links(OWN_SYNTAX.sub(replace, LABEL.sub(r"*\1*", text)), page)
