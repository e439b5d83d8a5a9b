"""The whole runtime of one build: the libraries, the course's code and data, and a manifest."""

import json
from pathlib import Path

from whichclass_site.cache import cached, digest
from whichclass_site.runtime.layers import LAYERS
from whichclass_site.runtime.libraries import SITE_PACKAGES, packed_libraries, with_bytecode
from whichclass_site.runtime.packs import Files, read_packs, write_pack, write_packs
from whichclass_site.web import Bundle

PYCODE = Path(__file__).parents[2]
SMALL_DATA_BYTES = 30_000  # smaller data sets travel with the code; the rest load when used


class Runtime:
    """`files` maps each published name to its place in the cache. `manifest` is one of them."""

    def __init__(self, root: Path, bundle: Bundle) -> None:
        libraries = packed_libraries(bundle)
        code, data = _course_code(), _course_data(root)
        key = digest(
            libraries.name,
            Path(__file__).read_bytes(),
            *(digest(path, content) for path, content in sorted((code | data).items())),
        )
        course = cached(f"course/{key}", lambda out: _pack(bundle, libraries, code, data, out))
        self.manifest = next(course.glob("manifest-*.json"))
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


def _pack(bundle: Bundle, libraries: Path, code: Files, data: Files, folder: Path) -> None:
    small = {path: content for path, content in data.items() if len(content) < SMALL_DATA_BYTES}
    large = {f"data{digest(path)[:6]}": {path: data[path]} for path in data if path not in small}
    write_packs(folder, {"course": {**with_bytecode(bundle, code), **small}, **large}, {})

    packs = read_packs(libraries) | read_packs(folder)
    listing = {name: list(pack["members"].items()) for name, pack in packs.items()}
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
        }
    )
    (folder / f"manifest-{digest(manifest)}.json").write_text(manifest)
