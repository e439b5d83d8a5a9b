"""The library's own tests, run again in Pyodide, where NumPy is 32-bit."""

import shutil
from importlib.metadata import files

TEST_RUNNER = ["pytest", "pluggy", "iniconfig", "pygments"]  # pure Python, so the host's will do
RUN = """
import os, sys
sys.path += ["/runner", "/project"]
os.chdir("/project")
import numpy, pytest
assert numpy.dtype(numpy.intp).itemsize == 4
options = "-q -c /dev/null --rootdir /project --import-mode=importlib --capture=sys --assert=plain"
options += " -p no:cacheprovider -p no:faulthandler --ignore-glob=*_properties.py"
assert pytest.main([*options.split(), "-m", "not slow", "tests/whichclass"]) == 0
"""


def test_the_numerical_tests_pass_in_pyodide(project, root, tmp_path):
    for file in (file for name in TEST_RUNNER for file in files(name) if file.suffix == ".py"):
        (tmp_path / "runner" / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.locate(), tmp_path / "runner" / file)
    for folder in ["tests/whichclass", "tests/reference", "data"]:
        shutil.copytree(root / folder, tmp_path / "project" / folder)
    mounts = {f"/{name}": str(tmp_path / name) for name in ["runner", "project"]}

    [result] = project.runner.execute([{"method": "run", "args": {"code": RUN}}], mounts, 1500)

    report = "".join(output["content"] for output in result["outputs"])
    assert result["value"]["error"] is None, report
    assert " passed" in report and " skipped" not in report
