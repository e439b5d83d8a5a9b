"""The wheel that the site serves to notebooks: `whichclass` and this project's data sets."""

import hashlib
from base64 import urlsafe_b64encode
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement

from whichclass_site.cache import cached, digest

# Downloaded notebooks hold this address, so it never changes. The version inside is 0 with the
# content's digest as its local part, by which pip tells a republished wheel from the old one.
WHEEL = "downloads/whichclass-0-py3-none-any.whl"
LIBRARY = Path(__file__).parents[2] / "whichclass"
FORMAT = "Wheel-Version: 1.0\nGenerator: whichclass\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def student_wheel(root: Path) -> Path:
    """The same files give the same bytes and the same file name, whenever they are packed."""
    code = [*LIBRARY.rglob("*.py"), *LIBRARY.glob("*.mplstyle"), LIBRARY / "py.typed"]
    data = [*root.glob("data/*.csv"), *root.glob("data/datasets.toml")]
    paths = {path.relative_to(LIBRARY).as_posix(): path for path in code} | {
        f"data/{path.name}": path for path in data
    }
    files = {f"whichclass/{name}": paths[name].read_bytes() for name in sorted(paths)}
    about = _description()
    version = f"0+{digest(about, *files, *files.values())}"
    return cached(f"notebooks/{version}.whl", lambda path: _pack(path, files, version, about))


def _description() -> str:
    """The project's own metadata, without the extras that build the site."""
    project = distribution("whichclass").metadata
    needs = [
        f"Requires-Dist: {text}"
        for text in project.get_all("Requires-Dist", [])
        if not (marker := Requirement(text).marker) or marker.evaluate({"extra": "labs"})
    ]
    fields = [f"{name}: {project[name]}" for name in ("Name", "Summary", "Requires-Python")]
    return "\n".join([*fields, "Provides-Extra: labs", *needs, ""])


def _pack(path: Path, files: dict[str, bytes], version: str, about: str) -> None:
    info = f"whichclass-{version}.dist-info"
    licence = distribution("whichclass").read_text("licenses/LICENSE") or ""
    files = files | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nVersion: {version}\n{about}".encode(),
        f"{info}/WHEEL": FORMAT.encode(),
        f"{info}/LICENSE": licence.encode(),
    }
    record = [f'"{name}",sha256={_sum(content)},{len(content)}' for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(path, "w") as wheel:
        for name, content in files.items():
            member = ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = 3, 0o100644 << 16
            wheel.writestr(member, content, ZIP_DEFLATED)


def _sum(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
