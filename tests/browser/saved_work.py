"""A small course for the tests of saved work, and the things that a student does in it."""

import json

from playwright.sync_api import expect

from tests.tools.sites import ROOT


def check(name, question=None):
    return (
        f"```check choice id={name}\nquestion: {question or f'Question {name}?'}\noptions:\n"
        "  - right: Good\n    why: That is so.\n  - wrong: Bad\n    why: That is not so.\n```\n"
    )


PAGES = {
    "index.md": "# Home\n\n@continue\n\nBelow the link.",
    "a/one.md": f"""# First lesson

A [[prior]] comes first.

{check("x")}
{check("y", "Is $P(A)$ a [[probability]]? See [the next lesson](two.md).")}
```python run id=sum
print(2 + 3)
```

```cards
terms: prior
own: What is $1 + 1$?
  It is two.
```
""",
    "a/two.md": f"# Second lesson\n\n{check('x')}\n```recap\nterms: prior, odds\n```\n",
    "manual/demo.md": f"# Demo\n\n{check('x')}\n```cards\nterms: odds\n```\n",
    **{
        name: (ROOT / "docs" / name).read_text()
        for name in ["glossary.md", "progress.md", "report.md", "review.md"]
    },
}


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def answer(question, option="Good", sure=None, submit=True):
    question.page.wait_for_function("!!customElements.get('quick-check')")
    question.locator(".wc-option", has_text=option).get_by_role("radio").check()
    if sure:
        question.get_by_text(sure, exact=True).click()
    if submit:
        press(question, "Check")


def visit(page, site, url):
    page.goto(site.url + url)
    page.wait_for_function("!document.querySelector('article :not(:defined, wc-continue)')")
    return page


def follow(page, name):
    """Instant navigation, by the side bar."""
    page.locator(".md-nav--primary a.md-nav__link", has_text=name).first.dispatch_event("click")
    expect(page.locator("h1")).to_contain_text(name)


def stored(page):
    return page.evaluate(
        "Object.fromEntries(Object.entries(localStorage).filter(([k]) => /^whichclass /.test(k)))"
    )


def export(page, name="Export my work"):
    with page.expect_download() as download:
        press(page, name)
    return json.loads(download.value.path().read_text())


def import_file(page, content):
    """Returns the message that the progress page gives."""
    text = content if isinstance(content, str) else json.dumps(content)
    outcome = page.locator(".wc-message")
    outcome.evaluate("outcome => outcome.replaceChildren()")
    file = {"name": "work.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator("wc-progress input").set_input_files(file)
    expect(outcome).not_to_be_empty()
    return outcome.inner_text()


def work_file(*items, **fields):
    defaults = {"page": "a/one/", "id": "sum", "kind": "cell", "version": "", "savedAt": 1000}
    return {
        "format": "whichclass-work",
        "version": 1,
        "course": "Which Class?",
        "exported": "2027-01-01T00:00:00.000Z",
        "items": [defaults | item for item in items],
    } | fields
