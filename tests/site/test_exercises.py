import pytest

from tests.site.practice import render
from whichclass_site.errors import AuthoringError

EXERCISE = """```exercise id=total
prompt: Add up the {{ 1 + 2 }} values.
setup: |
  values = [1, 2, 4]
  values
starter: total = ...
solution: |
  count = len(values)
  total = sum(values)
probes:
  - total
variants:
  - values = [5, 7]
mistakes:
  - code: total = max(values)
    why: Largest.
  - replace: sum
    with: min
    why: Smallest.
```"""


def test_an_exercise_shows_its_set_up_and_publishes_its_key():
    html, page = render(EXERCISE)
    assert "Add up the 3 values." in html
    assert "[1, 2, 4]" in html.partition("<div data-output>")[2]
    [key] = page.course.generated.values()
    assert b'"expected":[7.0,12.0],"mistakes":[[4.0,7.0],[1.0,5.0]]' in key


def test_only_a_change_to_the_task_is_a_new_version():
    def version(old, new):
        return render(EXERCISE.replace(old, new))[1].items[0].version

    assert version("", "") == version("Largest", "Biggest") != version("[1, 2, 4]", "[1, 2, 5]")


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("  values\n", "  valeus\n", 5, "NameError"),
        ("total = ...", "total = sum(values)", 6, "starter already passes"),
        ("total = sum(values)", "total = sum(values) / 0", 9, "ZeroDivisionError"),
        ("len(values)", "values[2]", 8, "fails on variant 1"),
        ("sum(values)", "sum(values) + __import__('time').time_ns() % 9973", 8, "run to run"),
        ("  - total", "  - totl", 11, "NameError"),
        ("  - total", "  - total =", 11, "one Python expression"),
        ("  - total", "  - iter(values)", 11, "Probe numbers"),
        ("values = [5, 7]", "other = [5, 7]", 13, "no variant changes"),
        ("values = [5, 7]", "values = [5, 7", 13, "variant fails"),
        ("max(values)", "sum(values) + 0", 15, "this mistake passes"),
        ("with: min", "with: max", 17, "that of mistake 1"),
        ("replace: sum", "replace: values", 17, "not 2 times"),
        ("probes:", "tolerance: 1%\nprobes:", 10, "number above 0"),
    ],
)
def test_an_unfit_exercise_fails_the_build_at_its_line(old, new, line, problem):
    with pytest.raises(AuthoringError, match=f"^page.md:{line}: .*{problem}"):
        render(EXERCISE.replace(old, new))
