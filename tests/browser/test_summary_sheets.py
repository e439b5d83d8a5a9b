"""A summary that is marked as a sheet prints on one page."""

import re

import pytest

from tests.tools.sites import ROOT

SHEETS = sorted(
    file.stem
    for file in (ROOT / "docs/reference").glob("*.md")
    if "{ .wc-sheet }" in file.read_text()
)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", SHEETS)
def test_a_summary_prints_on_one_page(page, course, name, paper):
    page.goto(f"{course.url}reference/{name}/", wait_until="networkidle")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
