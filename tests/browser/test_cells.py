import re

import pytest
from playwright.sync_api import expect

from tests.browser.cells import button, code_of, output, run, wait_until, write
from tests.tools.pages_server import Handler

LESSON = """
# First

```python run id=hours
hours = [2, 5, 8]
```

```python run id=unrelated
print("on its own")
```

```python run id=add
hours.append(9)
```

```python run id=typo error
print(huors, hours)
```

```python run id=total
sum(hours)
```

[Second page](second.md)
"""
SECOND = "# Second\n\n```python run id=only\n1 + 1\n```\n\n[First page](first.md)"


@pytest.fixture(scope="module")
def site(publish):
    return publish({"first.md": LESSON, "second.md": SECOND})


@pytest.fixture
def lesson(page, site):
    page.goto(site.url + "first/")
    return page


@pytest.fixture
def cell(page, site):
    page.goto(site.url + "second/")
    return page.locator("py-cell")


def runtime_requests(site):
    return [path for path, _ in site.sent if path.endswith(".zst")]


def test_a_reader_without_javascript_sees_code_and_results(new_context, site):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(site.url + "first/")
    expect(page.locator("#total")).to_contain_text("sum(hours)")
    expect(output(page.locator("#total"))).to_have_text("24")
    expect(page.get_by_role("button", name="Run")).to_have_count(0)


def test_reading_downloads_neither_python_nor_the_editor(page, site):
    site.sent.clear()
    page.goto(site.url + "first/", wait_until="networkidle")
    expect(button(page.locator("#total"), "Run")).to_be_visible()
    assert not [path for path, _ in site.sent if re.search(r"\.zst|editor-|search_index", path)]


def test_a_late_cell_runs_what_it_needs_and_edits_make_it_stale(lesson, site):
    site.sent.clear()
    total = lesson.locator("#total")
    expect(run(total)).to_have_text("24")
    expect(lesson.locator("#add")).to_have_attribute("data-state", "done")
    expect(lesson.locator("#unrelated")).to_have_attribute("data-state", "idle")
    assert not [path for path in runtime_requests(site) if re.search("numpy|pandas|more", path)]

    write(lesson.locator("#hours"), "hours = [1]")
    expect(total).to_contain_text("Out of date")
    expect(lesson.locator("#unrelated")).not_to_contain_text("Out of date")
    expect(run(total)).to_have_text("10")
    expect(total).not_to_contain_text("Out of date")
    expect(run(total)).to_have_text("10")  # the append is not repeated

    write(lesson.locator("#hours"), "hours = [1 / 0]")
    expect(run(total, state="error")).to_contain_text("needs an earlier one")
    expect(lesson.locator("#hours")).to_contain_text("ZeroDivisionError")


def test_run_all_passes_a_cell_that_is_meant_to_fail(lesson):
    lesson.get_by_role("button", name="Run all").click()
    expect(lesson.locator("#total")).to_have_attribute("data-state", "done")
    expect(lesson.locator("#typo")).to_have_attribute("data-state", "error")
    expect(lesson.locator("#typo")).to_contain_text("Did you mean hours?")


def test_pages_share_the_worker_but_not_their_variables(lesson, site):
    run(lesson.locator("#total"), "import sys; sys.mark = sum(hours)")
    site.sent.clear()
    lesson.get_by_role("link", name="Second page").click()
    cell = lesson.locator("#only")
    expect(run(cell, "import sys; sys.mark")).to_have_text("24")
    expect(run(cell, "hours", "error")).to_contain_text("NameError")
    assert not runtime_requests(site)
    lesson.get_by_role("link", name="First page").click()
    expect(run(lesson.locator("#total"), "sum(hours)")).to_have_text("24")


def test_edits_survive_a_reload_and_reset_can_be_undone(cell):
    write(cell, "6 * 7")
    cell.page.reload()
    expect(cell.get_by_role("textbox")).to_have_text("6 * 7")
    expect(cell).to_contain_text("Out of date")
    button(cell, "Reset").click()
    expect(cell.get_by_role("textbox")).to_have_text("1 + 1")
    expect(cell).not_to_contain_text("Out of date")
    button(cell, "Undo").click()
    cell.page.reload()
    expect(cell.get_by_role("textbox")).to_have_text("6 * 7")


def test_the_keyboard_runs_completes_and_leaves(cell):
    page = cell.page
    run(cell, "visitors = {'Hours': 3}")
    write(cell, "")
    page.keyboard.type("visitors.ite")
    expect(cell.get_by_role("option", name="items")).to_be_visible()
    page.wait_for_timeout(200)  # CodeMirror ignores keys that come just as the list opens
    page.keyboard.press("Tab")
    page.keyboard.type("()")
    page.keyboard.press("Shift+Enter")
    expect(output(cell)).to_have_text("dict_items([('Hours', 3)])")
    page.keyboard.press("Tab")
    expect(button(cell, "Run")).to_be_focused()


def test_typing_works_while_the_editor_is_still_downloading(new_context, site):
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    page = new_context(**phone, service_workers="block").new_page()
    held = []
    page.route("**/editor-*.js", lambda route: held.append(route))
    page.goto(site.url + "second/")
    cell = page.locator("py-cell")
    cell.get_by_role("textbox").tap()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nx = 4")
    held[0].continue_()
    expect(cell.locator(".cm-content")).to_be_focused()
    page.keyboard.type("0; x")
    assert code_of(cell) == "1 + 1\nx = 40; x"
    button(cell, "Run").tap()
    expect(output(cell)).to_have_text("40")


def test_output_streams_and_input_waits(cell):
    write(cell, "print('first')\nname = input('Name? ')\nname * 2")
    button(cell, "Run").click()
    expect(output(cell)).to_contain_text("first")
    expect(cell).to_have_attribute("data-state", "running")
    cell.get_by_label("Name?").fill("<b>Ada")
    cell.page.keyboard.press("Enter")
    expect(output(cell)).to_contain_text("'<b>Ada<b>Ada'")


def test_a_traceback_marks_the_students_line(cell):
    shown = run(cell, "def half(n):\n    return n / zero\n\nhalf(4)", "error")
    expect(shown).to_contain_text("Line 2, in half return n / zero")
    expect(shown).not_to_contain_text("whichclass_kernel")
    expect(cell.locator(".cm-error-line")).to_have_text("return n / zero")


def test_stop_ends_an_endless_loop(cell):
    write(cell, "print('going')\nwhile True: pass")
    button(cell, "Run").click()
    expect(output(cell)).to_have_text("going")
    # Stopping is synchronous: no wait lies between the click and the new state.
    stop = "stop => { stop.click(); return stop.closest('py-cell').dataset.state }"
    assert button(cell, "Stop").evaluate(stop) == "idle"
    expect(run(cell, "2 + 3")).to_have_text("5")


def test_leaving_the_page_ends_an_endless_loop(cell):
    write(cell, "while True: pass")
    button(cell, "Run").click()
    expect(cell).to_have_attribute("data-state", "running")
    cell.page.get_by_role("link", name="First page").click()
    expect(run(cell.page.locator("#total"))).to_have_text("24")


def test_floods_are_cut_off(cell):
    write(cell, "while True: print('again')")
    button(cell, "Run").click()
    expect(output(cell)).to_contain_text("Output cut off")
    button(cell, "Stop").click()
    shown = run(cell, "import pandas as pd\npd.DataFrame({'n': range(1_000_000)})")
    expect(shown).to_contain_text("Showing 10 of 1,000,000 rows")


DISASTERS = [
    ("import sys\nsys.exit(3)", "done", "stopped early"),
    ("def f(): f()\nf()", "error", "keeps calling itself"),
    ("kept = []\nwhile True: kept.append(bytearray(200_000_000))", "error", "out of memory"),
    ("import os\nos.abort()", "error", "Python crashed"),
    ("import os\nos._exit(1)", "error", "Python crashed"),
    (
        "import sys\nsys.setrecursionlimit(10**8)\ndef f(n): return list(map(f, [n]))\nf(0)",
        "error",
        re.compile("Python crashed|RecursionError"),
    ),
]


def test_each_disaster_gives_a_message_and_a_working_next_run(cell):
    for code, state, message in DISASTERS:
        expect(run(cell, code, state)).to_contain_text(message)
        assert code_of(cell) == code
        expect(run(cell, "2 + 3")).to_have_text("5")


@pytest.mark.parametrize("file", ["interpreter-", "worker-", "manifest-", "more"])
def test_a_download_that_fails_midway_can_be_retried(page, site, file, monkeypatch):
    send_body = Handler.send_body

    def hang_up_halfway(handler, path, body):
        handler.close_connection = f"/{file}" in path
        send_body(handler, path, body[: len(body) // 2] if handler.close_connection else body)

    monkeypatch.setattr(Handler, "send_body", hang_up_halfway)
    page.goto(site.url + "second/")
    cell = page.locator("py-cell")
    code = "import graphlib\nlist(graphlib.TopologicalSorter({2: [1]}).static_order())"
    expect(run(cell, code, "error")).to_contain_text("could not be downloaded")
    monkeypatch.undo()
    button(cell, "Retry").click()
    expect(output(cell)).to_have_text("[1, 2]")


def test_output_stays_text_and_rich_output_is_sanitised(cell):
    cell.page.on("dialog", lambda dialog: pytest.fail("a script ran"))
    attack = "<img src=x onerror=alert(1)>"
    expect(run(cell, f"print({attack!r})")).to_have_text(attack)
    rich = (
        f"<b style='position:fixed'>bold</b>{attack}<script>alert(1)</script><style>*{{}}</style>"
        "<img src='http://127.0.0.2/pixel'><a href='javascript:alert(1)'></a><py-cell></py-cell>"
    )
    shown = run(cell, f"class Rich:\n    def _repr_html_(self): return {rich!r}\nRich()")
    assert shown.locator(".wc-rich").inner_html() == "<b>bold</b>"


def test_a_return_visit_starts_from_a_snapshot_that_holds_nothing_of_the_students(cell):
    page = cell.page
    saved = """async () => {
        const cache = await caches.open("whichclass-snapshots /course/");
        return (await cache.keys()).map((request) => request.url);
    }"""
    run(cell, "import numpy, sys; sys.secret = 1")
    wait_until(lambda: page.evaluate(saved))

    # Only a snapshot has whichclass imported before any cell asks for it.
    probe = "import numpy, sys\nprint('whichclass' in sys.modules, hasattr(sys, 'secret'))\n"
    draws = set()
    for _ in range(2):
        write(cell, probe + "import random\nprint(numpy.random.rand(), random.random())")
        page.reload()
        restored, secret, *numbers = run(cell).inner_text().split()
        assert (restored, secret) == ("True", "False")
        draws.update(numbers)
    assert len(draws) == 4

    damage = """async ([url]) => {
        const cache = await caches.open("whichclass-snapshots /course/");
        await cache.put(url, new Response("damaged", await cache.match(url)));
    }"""
    page.evaluate(damage, page.evaluate(saved))
    page.reload()
    expect(run(cell)).to_contain_text("False False")
