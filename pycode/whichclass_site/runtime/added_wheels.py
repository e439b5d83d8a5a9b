"""Checks the wheels that an author lists in mkdocs.yml."""

import json
import zipfile
from collections.abc import Sequence
from email import message_from_bytes
from email.message import Message
from pathlib import Path

from packaging.requirements import Requirement
from packaging.tags import compatible_tags, cpython_tags
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from whichclass_site.errors import BuildError
from whichclass_site.runtime.wheels import PURE_PYTHON, locked_wheels


def check_wheels(wheels: Sequence[Path], pyodide: Path) -> None:
    """Refuse a wheel that this Pyodide cannot load, or whose requirements are missing."""
    info = json.loads((pyodide / "pyodide-lock.json").read_text())["info"]
    for wheel in wheels:
        _check_platform(wheel, info)
    names = [wheel.file_name for wheel in locked_wheels(pyodide) + PURE_PYTHON]
    present = dict(parse_wheel_filename(name)[:2] for name in names + [w.name for w in wheels])
    browser = {
        "python_version": info["python"].rpartition(".")[0],
        "python_full_version": info["python"],
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
        "extra": "",
    }
    for wheel in wheels:
        for needed in map(Requirement, metadata(wheel).get_all("Requires-Dist", [])):
            if needed.marker and not needed.marker.evaluate(browser):
                continue
            version = present.get(canonicalize_name(needed.name))
            if version is None or not needed.specifier.contains(version, prereleases=True):
                found = f"has {version}" if version else "lacks it"
                raise BuildError(
                    f"{wheel.name} needs {needed}, but the site {found}. "
                    "List a wheel of that package too."
                )


def metadata(wheel: Path) -> Message:
    with zipfile.ZipFile(wheel) as archive:
        [name, *_] = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        return message_from_bytes(archive.read(name))


def _check_platform(wheel: Path, info: dict[str, str]) -> None:
    if not wheel.is_file():
        raise BuildError(f"mkdocs.yml lists the wheel {wheel}, but there is no such file.")
    try:
        tags = parse_wheel_filename(wheel.name)[3]
        metadata(wheel)
    except (InvalidWheelFilename, zipfile.BadZipFile, ValueError) as error:
        raise BuildError(f"{wheel.name} is not a wheel: {error}") from None
    python = tuple(int(part) for part in info["python"].split(".")[:2])
    cpython = "cp{}{}".format(*python)
    platforms = [f"{name}_{info['abi_version']}_wasm32" for name in ("pyemscripten", "pyodide")]
    supported = {
        *cpython_tags(python, [cpython], platforms),
        *compatible_tags(python, cpython, platforms),
    }
    if tags.isdisjoint(supported):
        raise BuildError(
            f"{wheel.name} is built for {min(map(str, tags))}, which the browser's Python cannot "
            f"load. It needs a pure wheel (py3-none-any) or one for {cpython}-{platforms[0]}."
        )
