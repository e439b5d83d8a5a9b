"""Export and import."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.browser.cells import code_of, write
from tests.browser.saved_work import answer, export, import_file, press, stored, visit, work_file

VERSION_1 = (Path(__file__).parent / "fixtures/work-v1.json").read_text()


@pytest.fixture
def progress(page, small_course):
    return visit(page, small_course, "progress/")


def by_key(file):
    return {(item["page"], item["id"]): item for item in file["items"]}


def test_a_version_1_file_opens_and_is_exported_unchanged(progress, small_course):
    assert "Imported 6 new items" in import_file(progress, "\ufeff" + VERSION_1)
    expect(progress.locator("#wc-total")).to_have_text("1 of 2 lessons done")
    assert by_key(export(progress)) == by_key(json.loads(VERSION_1))
    assert "nothing newer" in import_file(progress, VERSION_1)
    expect(visit(progress, small_course, "review/").locator("wc-review")).to_contain_text(
        "2 to rev"
    )
    expect(visit(progress, small_course, "report/").locator("wc-report")).to_contain_text("my own")
    assert code_of(visit(progress, small_course, "a/one/").locator("#sum")) == "print(40 + 2)"


def test_work_travels_to_another_browser(page, new_context, small_course):
    answer(visit(page, small_course, "a/one/").locator("#x"))
    file = export(visit(page, small_course, "progress/"))
    other = visit(new_context().new_page(), small_course, "progress/")
    import_file(other, file)
    expect(visit(other, small_course, "a/one/").locator("#x")).to_contain_text("Right.")


def test_a_bad_file_is_refused_with_the_reason_and_changes_nothing(progress):
    import_file(progress, VERSION_1)
    before = stored(progress)
    good = {"id": "fine"}
    for content, reason in [
        ("", "is empty"),
        (VERSION_1[:-40], "damaged or cut short"),
        ("Age,Income\n25,45000", "not a file of work"),
        ("null", "not a file of work"),
        ({"cells": [], "nbformat": 4}, "not a file of work"),
        (work_file(good, version=2), "newer version"),
        (work_file(good, version="1"), "no valid “version”"),
        (work_file(good, course="Knitting"), "another course, “Knitting”"),
        (work_file(items={}), "no valid “items”"),
        (work_file(items=[None]), "item 1 is not a record"),
        (work_file(good, {"code": 7}), "item 2 has no valid “code”"),
        (work_file(good, {"kind": "essay"}), "no valid “kind”"),
        (work_file(good, {"page": "a b"}), "no valid “page”"),
        (work_file(good, {"savedAt": 1e20}), "no valid “savedAt”"),
        (work_file(good, {"constructor": 1}), "unknown field, “constructor”"),
        (work_file(good, {"state": json.loads("[" * 30 + "]" * 30)}), "no valid “state”"),
        (work_file({"id": "x.answers", "kind": "answers", "answers": [{}]}), "“answers”"),
        (work_file({"id": "x.answers"}), "wrong kind"),
        (work_file(good, good), "repeats"),
        (work_file(*({"id": f"c{n}"} for n in range(10_001))), "limit is 10000 items"),
        (" " * 20_000_001, "limit is 20 MB"),
    ]:
        message = import_file(progress, content)
        assert reason in message and "Nothing was changed" in message
        assert stored(progress) == before


def test_an_import_keeps_newer_work_unless_asked_and_can_be_undone(page, small_course):
    write(visit(page, small_course, "a/one/").locator("#sum"), "mine")
    before = stored(visit(page, small_course, "progress/"))

    def code():
        return by_key(export(page))["a/one/", "sum"]["code"]

    assert "newer work on 1 item here was kept" in import_file(page, work_file({"code": "older"}))
    assert stored(page) == before
    press(page, "Use the file's older work instead")
    assert code() == "older"
    press(page, "Undo: Used older work from “work.json”")
    newer = work_file({"code": "newer", "savedAt": 4e12}, {"id": "extra"})
    assert "replaced 1 item" in import_file(page, newer)
    assert code() == "newer"
    press(page, "Undo: Imported “work.json”")
    assert stored(page) == before


def test_answers_from_two_devices_are_combined(progress):
    for times in ([1, 3], [2, 3]):
        answers = [{"at": at, "correct": True} for at in times]
        import_file(progress, work_file({"id": "x.answers", "kind": "answers", "answers": answers}))
    assert [given["at"] for given in export(progress)["items"][0]["answers"]] == [1, 2, 3]


def test_imported_text_stays_text_and_imported_code_does_not_run(progress, small_course):
    markup = "<img src=x onerror=window.ran=1>"
    fields = {"code": f"print('{markup}')", "result": markup, "answer": markup}
    stray = {"page": "<b>gone</b>", "id": markup, "kind": "check"}
    import_file(progress, work_file(fields, fields | {"id": "x", "kind": "check"}, fields | stray))
    for url in ["report/", "a/one/"]:
        visit(progress, small_course, url).wait_for_load_state("networkidle")
        expect(progress.locator("article")).to_contain_text(markup)
        expect(progress.locator("article img, article b")).to_have_count(0)
    expect(progress.locator("#sum")).to_have_attribute("data-state", "idle")


ITEMS = st.lists(
    st.fixed_dictionaries(
        {
            "page": st.sampled_from(["", "a/one/", "playground/", "__proto__"]),
            "id": st.sampled_from(["sum", "a b", "__proto__", "é"]),
            "savedAt": st.integers(0, 5),
            "code": st.text(max_size=20),
        }
    ),
    min_size=1,
    max_size=6,
    unique_by=lambda item: (item["page"], item["id"]),
)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=8,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(first=ITEMS, second=ITEMS)
def test_any_two_files_merge_to_the_newest_of_each_item(progress, first, second):
    progress.evaluate("localStorage.clear()")
    expected = {}
    for file in (work_file(*first), work_file(*second)):
        import_file(progress, file)
        for key, item in by_key(file).items():
            if item["savedAt"] >= expected.get(key, item)["savedAt"]:
                expected[key] = item
    merged = by_key(export(progress))
    assert {k: v["code"] for k, v in merged.items()} == {k: v["code"] for k, v in expected.items()}
