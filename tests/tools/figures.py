"""Calls a figure's arithmetic under Node, and drives a figure in the browser."""

import ast
import io
import json
import re
import subprocess
from contextlib import contextmanager, redirect_stdout

from playwright.sync_api import expect

from tests.tools.sites import ROOT
from whichclass_site.blocks.figure import figure_names
from whichclass_site.web import node, node_modules

SERVER = """
import { createInterface } from "node:readline";
import { buildSync } from "esbuild";
const options = { entryPoints: [process.argv[1]], bundle: true, format: "esm", write: false };
const code = Buffer.from(buildSync(options).outputFiles[0].contents).toString("base64");
const module = await import(`data:text/javascript;base64,${code}`);
const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
for await (const line of createInterface({ input: process.stdin })) {
  const [name, args] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: module[name](...args) }, plain));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
"""
NUMBER = re.compile(r"(-?\d+(?:,\d{3})*(?:\.(\d+))?(?:e[-+]?\d+)?)(%?)")
A_PAGE_EACH = {f"{name}.md": f"# Lesson\n\n@figure {name}" for name in figure_names()}


@contextmanager
def typescript(module):
    """Yield `call(function, *args)` for a file such as "arithmetic/sigmoid.ts" in figures/.

    One Node process answers every call. As in JSON, NaN and infinity come back as None.
    """
    node_modules(ROOT)
    command = [node(), "--input-type=module", "-e", SERVER, f"overrides/web/figures/{module}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:

        def call(function, *args):
            request = json.dumps([function, args], default=lambda value: value.tolist())
            print(request, file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert "error" not in answer, answer["error"]
            return answer.get("value")

        yield call


def numbers_in(text):
    """Each number in the text, with how far rounding may have moved it. 50% is 0.5."""
    for digits, decimals, percent in NUMBER.findall(text.replace("−", "-")):
        unit = 0.01 if percent else 1
        yield float(digits.replace(",", "")) * unit, 0.500001 * 10 ** -len(decimals) * unit


class FigureOnPage:
    """A figure as a student meets it. `root` is its element."""

    def __init__(self, page, url, name):
        page.goto(url)
        self.page = page
        self.root = page.locator(f'wc-figure[data-name="{name}"]')
        self.stage = self.root.locator("[data-stage]")
        self.sentence = self.root.locator("[data-sentence]")
        expect(self.root).to_have_attribute("data-state", "ready")

    def slider(self, name):
        """A slider or a draggable point."""
        return self.root.get_by_role("slider", name=name)

    def choose(self, name):
        self.root.get_by_role("radio", name=name, exact=True).check()

    def click(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def centre(self, target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, target, right, down=0):
        """Drag with the mouse from the middle of `target`, by so many pixels."""
        x, y = self.centre(target)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=4)
        self.page.mouse.up()

    def swipe(self, target, right, down=0):
        """Like `drag`, with a finger. The browser context needs `has_touch=True`."""
        x, y = self.centre(target)
        session = self.page.context.new_cdp_session(self.page)
        for step in range(9):
            point = {"x": x + right * step / 8, "y": y + down * step / 8}
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def numbers(self):
        """The text of everything that the figure marks with `data-number`."""
        return self.stage.locator("[data-number]").all_text_contents()

    def run_python(self):
        """Run what "Open in Python" would give. Returns what it prints, and its variables."""
        code = self.root.evaluate("figure => figure.python")
        *statements, last = ast.parse(code).body
        variables = {}
        with redirect_stdout(io.StringIO()) as output:
            exec(compile(ast.Module(statements, []), "<figure>", "exec"), variables)
            exec(compile(ast.Interactive([last]), "<figure>", "single"), variables)
        return output.getvalue(), variables

    def assert_python_agrees(self):
        self.assert_agrees_with(self.run_python()[0])

    def assert_agrees_with(self, output):
        """Every number marked `data-number` is in the output, up to rounding."""
        printed = list(numbers_in(output))
        assert self.numbers()
        for text in self.numbers():
            assert "NaN" not in text
            for shown, slack in numbers_in(text):
                # A printed whole number is a count, not something that was rounded.
                assert any(
                    abs(shown - value) <= slack + (rounding if rounding < 0.5 else 0)
                    for value, rounding in printed
                ), f"{text} is not in:\n{output}"
