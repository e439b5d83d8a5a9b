import json
import re
from html import unescape

import matplotlib.pyplot as plt
import pytest

from whichclass_kernel.kernel import Kernel


class Student:
    def __init__(self, ask=None):
        self.outputs = []
        self.kernel = Kernel(lambda *output: self.outputs.append(output), ask)

    def send(self, method, **args):
        self.outputs.clear()
        job = {"method": method, "args": {"namespace": "page", **args}}
        return json.loads(self.kernel.handle(json.dumps(job)))

    def run(self, code, **args):
        """What the cell shows, as text."""
        self.error = self.send("run", code=code, **args)["error"]
        return "".join(
            unescape(re.sub("<[^>]*>", "", content)) if kind == "html" else content
            for kind, content in self.outputs
        )


@pytest.fixture
def student(monkeypatch):
    for name in ("MPLBACKEND", "MATPLOTLIBRC"):  # so that what the kernel sets is undone
        monkeypatch.setenv(name, "")
    return Student()


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print(1)\n2", "1\n2"),
        ("2;", ""),
        ("x = 2", ""),
        ("'<b>'", "'<b>'"),
        ("import numpy as np\nnp.mean([1, 2]), np.int64(3)", "(1.5, 3)"),
        ("display(1, 2)\n3", "123"),
        ("print('a', end='')", "a"),
        ("import sys\nsys.stdout.close()\nprint('open')", "open\n"),
        ("import pickle\nclass A: pass\ntype(pickle.loads(pickle.dumps(A()))).__name__", "'A'"),
    ],
)
def test_a_cell_shows_what_jupyter_would(student, code, shown):
    assert student.run(code) == shown


def test_namespaces_are_apart(student):
    student.run("x = 1")
    assert "NameError" in student.run("x", namespace="other")
    assert student.run("x") == "1"


def test_a_warning_is_shown_on_every_run(student):
    code = "import warnings\nwarnings.simplefilter('default')\ndef f(): warnings.warn('careful')"
    student.run(code)
    assert student.run("f()") == student.run("f()") == "Warning. careful"


@pytest.mark.parametrize(
    ("code", "line", "hint"),
    [
        ("hours = 1\nhuors", 2, "Did you mean hours?"),
        ("print((1 + 2)", 1, "never closes"),
        ("import tensorflow", 1, "not available on this site"),
        ("import Pandas", 1, "Did you mean pandas?"),
        ("k <- 5", 1, "<- is R"),
        ("library(caret)", 1, "import"),
        ("gym$Age", 1, 'gym["Age"]'),
        ("x = TRUE", 1, "True"),
        ("print(“hi”)", 1, "Curly"),
        ("if 1:\nprint(1)", 2, "Indent"),
        ("'a' + 1", 1, "Text and numbers"),
        ("1.5 ^ 2", 1, "x ** 2"),
        ("import numpy as np\nnp.ones(2) ^ 2", 2, "x ** 2"),
        ("import pandas as pd\npd.Series([1.5]) ^ 2", 2, "x ** 2"),
        ("12monthly", 1, "12 * monthly"),
        ("import numpy as np\nnp.ones(2).mean()()", 2, "already a number"),
        ("import numpy as np\nnp.ones(2).sum(axis=1)", 2, "only axis=0"),
        ("import numpy as np\nif np.ones(2) > 0.5: pass", 2, "np.where"),
        ("[].apend(1)", 1, "Did you mean append?"),
        ("import pandas\ngym = pandas.DataFrame({'Age': [1]})\ngym['age']", 3, "Did you mean Age?"),
        ("import pandas\ng = pandas.DataFrame({'Age': [1]})\ng[['Age', 'H']]", 3, "g are: Age."),
    ],
)
def test_an_error_names_its_line_and_gives_a_hint(student, code, line, hint):
    assert hint in student.run(code).partition("Hint.")[2]
    assert student.error["line"] == line


def test_an_r_assignment_that_happens_to_run_is_pointed_out(student):
    assert "<- is R" in student.run("k = 1\nk <- 5")


def test_a_traceback_reaches_into_an_earlier_cell_and_the_library(student):
    student.run("import whichclass as wc\ndef fit():\n    wc.KNN(k=0).fit([[1], [2]], [0, 1])")
    shown = student.run("\nfit()")
    assert "Line 2 fit()Line 3 of another cell, in fit" in shown
    assert "Inside whichclass" in shown
    assert student.error["line"] == 2


def test_input_is_scripted_for_the_build_and_explained_where_it_cannot_wait(student):
    assert student.run("input('Name? ')", answers=["Ada"]) == "Name? Ada\n'Ada'"
    assert "add input=" in student.run("input()", answers=[])
    assert "cannot wait for an answer in this browser" in student.run("input()")


@pytest.mark.parametrize(
    "code",
    [
        "for n in range(50_000): print(n)",
        "print('x' * 10**7)",
        "list(range(10**6))",
        "for n in range(5_000): display(n)",
    ],
)
def test_a_flood_is_cut_off_with_a_notice(student, code):
    shown = student.run(code)
    assert "Output cut off" in shown
    assert len(shown) < 101_000
    assert len(student.outputs) < 1_100


def test_a_figure_is_shown_once_and_described(student):
    plt.switch_backend("module://whichclass_kernel.backend")
    drawing = "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\n"
    for ending in ["ax.set(title='Fit', xlabel='k', ylabel='Error')", "fig", "plt.show()"]:
        student.run(f"{drawing}ax.set(title='Fit', xlabel='k', ylabel='Error')\n{ending}")
        [(_, html)] = student.outputs
        assert 'alt="Chart. Fit. Error against k."' in html
    student.run(f"{drawing}ax.imshow([[1, 2]])", alt="A <grid>")
    assert 'class="wc-plot" alt="A &lt;grid&gt;"' in student.outputs[0][1]


def test_completion_reads_live_objects_and_calls_nothing(student):
    student.run("import pandas\ngym = pandas.DataFrame({'Hours': [1]})\ndef f(): raise SystemExit")
    assert student.send("complete", text='gym["Ho') == {"typed": 2, "options": ["Hours"]}
    assert "head" in student.send("complete", text="x = gym.he")["options"]
    assert "gym" in student.send("complete", text="len(g")["options"]
    assert student.send("complete", text="f().a")["options"] == []
