"""The project's own files, whether this is a checkout or an installed wheel."""

import shutil
from pathlib import Path

from whichclass.datasets import data_folder

PYCODE = Path(__file__).resolve().parents[1]
INSTALLED = Path(__file__).resolve().with_name("project")  # pyproject.toml fills it in a wheel
PACKAGES = ["whichclass", "whichclass_kernel", "whichclass_site"]
FOLDERS = [".ci", ".github", "data", "docs", "overrides", "tests"]
FILES = [".gitignore", ".npmrc", "CHANGELOG.md", "LICENSE", "Makefile", "README.md", "biome.json"]
FILES += ["mkdocs.yml", "package-lock.json", "package.json", "pyproject.toml", "tsconfig.json"]


def project_files() -> dict[str, Path]:
    """Each file's path in a project, and where it is now."""
    root = INSTALLED if INSTALLED.is_dir() else PYCODE.parent
    folders = {name: root / name for name in FOLDERS} | {"data": data_folder()}
    folders |= {f"pycode/{name}": PYCODE / name for name in PACKAGES}
    found = {name: root / name for name in FILES}
    for name, folder in folders.items():
        elsewhere = [other for other in (INSTALLED, data_folder()) if folder in other.parents]
        for file in folder.rglob("*"):
            is_own = not any(other in file.parents for other in elsewhere)
            if is_own and file.is_file() and "__pycache__" not in file.parts:
                found[f"{name}/{file.relative_to(folder).as_posix()}"] = file
    return found


def copy_project(folder: Path) -> None:
    for name, file in project_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
    (folder / ".ci" / "run").chmod(0o755)
