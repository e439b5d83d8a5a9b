import zipfile

import pytest

from whichclass_site.course import Course
from whichclass_site.errors import BuildError


def wheel(folder, name, requires=""):
    package = name.split("-")[0]
    with zipfile.ZipFile(folder / name, "w") as archive:
        archive.writestr(f"{package}/__init__.py", "ANSWER = 42")
        archive.writestr(f"{package}-1.0.dist-info/METADATA", f"Name: {package}\n{requires}")
    return str(folder / name)


def test_a_listed_wheel_is_importable_and_replaces_a_bundled_one(root, tmp_path):
    needs = "Requires-Dist: numpy>=2\nRequires-Dist: colorama; sys_platform == 'win32'"
    wheels = [wheel(tmp_path, f"{name}-1.0-py3-none-any.whl", needs) for name in ["tiny", "six"]]
    code = "import six, tiny; print(tiny.ANSWER, six.ANSWER)"
    [result] = Course(root, wheels).run([{"method": "run", "args": {"code": code}}])
    assert "".join(part["content"] for part in result["outputs"]) == "42 42\n"


@pytest.mark.parametrize(
    ("name", "requires", "reason"),
    [
        ("a-1.0-cp314-cp314-manylinux_2_28_x86_64.whl", "", "built for cp314-cp314-manylinux"),
        ("a-1.0-cp313-cp313-pyodide_2025_0_wasm32.whl", "", "pyemscripten_2026_0_wasm32"),
        ("a-1.0-py3-none-any.whl", "Requires-Dist: torch", "needs torch, but the site lacks it"),
        ("a-1.0-py3-none-any.whl", "Requires-Dist: numpy<2", "but the site has 2"),
        ("a.zip", "", "is not a wheel"),
    ],
)
def test_a_wheel_that_cannot_work_fails_the_build(root, tmp_path, name, requires, reason):
    with pytest.raises(BuildError, match=reason):
        Course(root, [wheel(tmp_path, name, requires)]).runtime  # noqa: B018
