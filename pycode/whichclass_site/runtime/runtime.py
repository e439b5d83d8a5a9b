"""The whole runtime of one build: the libraries, the course's code and data, and a manifest."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from whichclass_site.cache import cached, digest, digest_files
from whichclass_site.runtime.added_wheels import check_wheels
from whichclass_site.runtime.layers import LAYERS, SNAPSHOTS
from whichclass_site.runtime.libraries import (
    SITE_PACKAGES,
    archive_files,
    packed_libraries,
    with_bytecode,
)
from whichclass_site.runtime.packs import Files, Pack, read_packs, write_pack, write_packs
from whichclass_site.template import PYCODE
from whichclass_site.web import Bundle

SMALL_DATA_BYTES = 30_000  # smaller data sets travel with the code; the rest load when used


class Runtime:
    """`files` maps each published name to its place in the cache. `manifest` is one of them."""

    def __init__(self, root: Path, bundle: Bundle, wheels: Sequence[Path] = ()) -> None:
        check_wheels(wheels, bundle.pyodide)
        libraries = packed_libraries(bundle)
        code, data = _course_code(), _course_data(root)
        key = digest(
            libraries.name,
            digest_files([Path(__file__), *wheels]),
            *(digest(path, content) for path, content in sorted((code | data).items())),
        )
        course = cached(
            f"course/{key}", lambda out: _pack(bundle, libraries, code, data, wheels, out)
        )
        self.manifest = next(course.glob("manifest-*.json"))
        self.interpreter = next(libraries.glob("interpreter-*.zst"))
        packs = [*libraries.glob("*.zst"), *course.glob("*.zst")]
        self.files = {file.name: file for file in [self.manifest, *packs]}


def _course_code() -> dict[str, bytes]:
    return {
        f"{SITE_PACKAGES}/{file.relative_to(PYCODE).as_posix()}": file.read_bytes()
        for package in ("whichclass", "whichclass_kernel")
        for file in (PYCODE / package).rglob("*")
        if file.suffix in (".py", ".mplstyle")
    }


def _course_data(root: Path) -> dict[str, bytes]:
    return {
        f"{SITE_PACKAGES}/whichclass/data/{file.name}": file.read_bytes()
        for file in (root / "data").glob("*")
        if file.suffix in (".csv", ".toml")
    }


def _package(path: str) -> str:
    """The folder or module in site-packages that a file belongs to, without any version."""
    return re.sub(r"^(site-packages/)(?:__pycache__/)?(\w+).*", r"\1\2", path)


def _pack(
    bundle: Bundle, libraries: Path, code: Files, data: Files, wheels: Sequence[Path], folder: Path
) -> None:
    small = {path: content for path, content in data.items() if len(content) < SMALL_DATA_BYTES}
    large = {f"data{digest(path)[:6]}": {path: data[path]} for path in data if path not in small}
    added = {f"wheel{digest(wheel.name)[:6]}": archive_files(wheel) for wheel in wheels}
    write_packs(folder, {"course": {**with_bytecode(bundle, code), **small}, **large}, added)

    packs = read_packs(libraries) | read_packs(folder)
    replaced = {_package(path) for files in added.values() for path in files}
    listing = {
        name: [
            # An author's wheel takes the place of a bundled package of the same name.
            (f"replaced/{path}" if _package(path) in replaced and name not in added else path, size)
            for path, size in pack["members"].items()
        ]
        for name, pack in packs.items()
    }
    packs["index"] = write_pack(folder, "index", {"index.json": json.dumps(listing).encode()})

    layer_packs = json.loads((libraries / "layers.json").read_text())
    layer_packs["python"] = ["interpreter", "index", *layer_packs["python"], "course"]
    manifest = json.dumps(
        {
            "packs": {name: [pack["file"], pack["bytes"]] for name, pack in packs.items()},
            "layers": [
                {
                    "name": layer.name,
                    "title": layer.title,
                    "needs": layer.needs,
                    "cue": layer.cue,
                    "imports": layer.imports,
                    "packs": layer_packs[layer.name],
                }
                for layer in LAYERS
            ],
            "snapshots": [_recipe(names, layer_packs, listing, packs) for names in SNAPSHOTS],
        }
    )
    (folder / f"manifest-{digest(manifest)}.json").write_text(manifest)


def _recipe(
    layers: Sequence[str],
    layer_packs: dict[str, list[str]],
    listing: dict[str, list[tuple[str, int]]],
    packs: dict[str, Pack],
) -> dict[str, object]:
    """What the browser needs in order to snapshot Python with these layers imported."""
    names = sorted({name for layer in layers for name in layer_packs[layer]})
    paths = [path for name in names for path, _ in listing.get(name, [])]
    imports = [layer.imports for layer in LAYERS if layer.name in layers]
    return {
        "id": digest(*(pack["file"] for pack in packs.values()), *layers),
        "layers": layers,
        "libraries": [path for path in paths if re.fullmatch(rf"{SITE_PACKAGES}/.*\.so", path)],
        "code": "\n".join([*imports, "import numpy.random, whichclass"]),
    }
