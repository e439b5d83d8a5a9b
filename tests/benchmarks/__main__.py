"""`make bench`, or one part of it: `make bench ONLY=startup`."""

import sys

from tests.benchmarks import figures, library, playground, startup
from tests.tools.sites import ROOT
from whichclass_site.course import Course

IN_PYODIDE = "import sys; sys.path.append('/benchmarks'); import library; library.main();"


def library_in_pyodide():
    job = {"method": "run", "args": {"code": IN_PYODIDE}}
    mounts = {"/benchmarks": str(ROOT / "tests/benchmarks")}
    [result] = Course(ROOT).runner.execute([job], mounts, seconds=3600)
    print("".join(output["content"] for output in result["outputs"]))
    if result["value"]["error"]:
        sys.exit(1)


PARTS = {
    "library": library.main,
    "pyodide": library_in_pyodide,
    "figures": figures.main,
    "playground": playground.main,
    "startup": startup.main,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        print(f"\n== {name}", flush=True)
        PARTS[name]()
