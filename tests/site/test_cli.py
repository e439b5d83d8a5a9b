import tomllib

from whichclass_site import template
from whichclass_site.cli import main


def test_new_copies_everything_that_the_wheel_carries(root, tmp_path):
    assert main(["new", str(tmp_path / "mine")]) == 0
    settings = tomllib.loads((root / "pyproject.toml").read_text())
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    in_wheel = [*wheel["only-include"], *wheel["force-include"]]
    assert sorted(path.name for path in (tmp_path / "mine").iterdir()) == sorted(in_wheel)
    assert not [name for name in template.project_files() if name.endswith(".pyc")]


def test_neither_new_nor_build_overwrites_someones_files(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("years of work")
    assert main(["new", str(tmp_path)]) == main(["build", "--site-dir", str(tmp_path)]) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
    assert "would erase" in capsys.readouterr().err
