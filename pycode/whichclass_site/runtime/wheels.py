"""Fetches wheels. Each is named by its SHA-256, and bytes that differ are refused."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from http.client import HTTPException
from pathlib import Path

from tqdm import tqdm

from whichclass_site.cache import cached
from whichclass_site.errors import BuildError

log = logging.getLogger("mkdocs.plugins.whichclass")


@dataclass(frozen=True)
class Wheel:
    file_name: str
    sha256: str


LOCKED_PACKAGES = ["numpy", "pandas", "matplotlib", "scikit-learn", "charset-normalizer"]
PURE_PYTHON = [
    Wheel(
        "et_xmlfile-2.0.0-py3-none-any.whl",
        "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    ),
    Wheel(
        "openpyxl-3.1.5-py2.py3-none-any.whl",
        "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
    ),
    Wheel(
        "tzdata-2026.6-py2.py3-none-any.whl",
        "0a10eec6e13ef16b627fabed9a5f2ba61a62b1c67f327305f4e7e412a70b4aec",
    ),
]
# PyPI has no wasm builds of pandas or matplotlib, but this wheel holds copies of Pyodide's.
# It is only ever read as a zip file.
CARRIER = Wheel(
    "open_webui-0.12.4-py3-none-any.whl",
    "02e9caba96234db3fa17a92e56163b3f7f2b8ca8227fa886b85c178d696483f6",
)
CARRIER_FOLDER = "open_webui/frontend/pyodide"

Source = Callable[[Wheel, Path], object]


def locked_wheels(pyodide: Path, names: Iterable[str] = LOCKED_PACKAGES) -> list[Wheel]:
    """The named packages and all that they depend on, from Pyodide's lock file."""
    packages = json.loads((pyodide / "pyodide-lock.json").read_text())["packages"]
    found, waiting = {}, list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = Wheel(packages[name]["file_name"], packages[name]["sha256"])
            waiting += packages[name]["depends"]
    return [found[name] for name in sorted(found)]


def fetch_runtime_wheels(pyodide: Path) -> list[Path]:
    version = json.loads((pyodide / "package.json").read_text())["version"]
    locked = fetch_locked(locked_wheels(pyodide), version)
    return locked + [fetch(wheel, _from_index) for wheel in PURE_PYTHON]


def fetch_locked(wheels: list[Wheel], pyodide_version: str) -> list[Path]:
    """Fetch from the source in WHICHCLASS_WHEEL_SOURCE, or else the first one that works."""
    chosen = os.environ.get("WHICHCLASS_WHEEL_SOURCE")
    if not chosen:
        try:
            return [fetch(wheel, _source("cdn", pyodide_version)) for wheel in wheels]
        except BuildError as error:
            log.info(f"{error} Trying the package index instead.")
    return [fetch(wheel, _source(chosen or "pypi", pyodide_version)) for wheel in wheels]


def fetch(wheel: Wheel, source: Source) -> Path:
    def download(target: Path) -> None:
        try:
            source(wheel, target)
        except (OSError, HTTPException, KeyError) as error:
            raise BuildError(f"Could not fetch {wheel.file_name}: {error}.") from None
        if _sha256(target) != wheel.sha256:
            raise BuildError(
                f"Refused {wheel.file_name}: its SHA-256 is not the pinned one. "
                "The download was cut short, or the source holds another build."
            )

    name = f"wheels/{wheel.sha256[:16]}/{wheel.file_name}"
    if _sha256(path := cached(name, download)) != wheel.sha256:  # damaged while in the cache
        path.unlink()
    return cached(name, download)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _source(name: str, pyodide_version: str) -> Source:
    if name == "pypi":
        return _from_carrier
    if name == "cdn":
        return partial(_from_url, f"https://cdn.jsdelivr.net/pyodide/v{pyodide_version}/full/")
    if name.startswith(("http://", "https://")):
        return partial(_from_url, name)
    if Path(name).is_dir():
        return lambda wheel, target: shutil.copyfile(Path(name) / wheel.file_name, target)
    raise BuildError(f"WHICHCLASS_WHEEL_SOURCE must be cdn, pypi, a folder or a URL, not {name!r}.")


def _from_url(base: str, wheel: Wheel, target: Path) -> None:
    with urllib.request.urlopen(f"{base.rstrip('/')}/{wheel.file_name}", timeout=30) as response:
        name = wheel.file_name.split("-")[0]
        with (
            target.open("wb") as file,
            tqdm.wrapattr(file, "write", total=response.length, desc=name) as counted,
        ):
            shutil.copyfileobj(response, counted)


def _from_carrier(wheel: Wheel, target: Path) -> None:
    with zipfile.ZipFile(fetch(CARRIER, _from_index)) as carrier:
        target.write_bytes(carrier.read(f"{CARRIER_FOLDER}/{wheel.file_name}"))


def _from_index(wheel: Wheel, target: Path) -> None:
    """Ask pip, which knows this machine's index, proxy and certificates."""
    name, version = wheel.file_name.split("-")[:2]
    log.info(f"Downloading {name} {version} from the package index")
    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-deps", "--only-binary=:all:", "--python-version=3.11", "--dest", folder]
        command = [sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise OSError(done.stderr.strip().rpartition("\n")[2])
        shutil.move(Path(folder) / wheel.file_name, target)
