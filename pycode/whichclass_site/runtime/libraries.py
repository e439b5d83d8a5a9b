"""Packs the interpreter and the third-party libraries. Done once for each set of pins."""

import json
import logging
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

from whichclass_site.cache import cached, digest, digest_files
from whichclass_site.runtime.layers import LAYERS, Layer
from whichclass_site.runtime.packs import Files, in_small_packs, write_packs
from whichclass_site.runtime.wheels import PURE_PYTHON, fetch_runtime_wheels, locked_wheels
from whichclass_site.web import Bundle, run_node

log = logging.getLogger("mkdocs.plugins.whichclass")
SITE_PACKAGES = "site-packages"


def packed_libraries(bundle: Bundle) -> Path:
    recipe = [Path(__file__).with_name(f"{name}.py") for name in ("libraries", "layers", "packs")]
    pins = repr(locked_wheels(bundle.pyodide) + PURE_PYTHON)
    key = digest(pins, digest_files([*recipe, bundle.pyodide / "package.json"]))
    return cached(f"libraries/{key}", lambda folder: _pack(bundle, folder))


def archive_files(archive: Path, prefix: str = f"{SITE_PACKAGES}/") -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {prefix + name: opened.read(name) for name in opened.namelist() if name[-1] != "/"}


def with_bytecode(bundle: Bundle, files: Files) -> Files:
    """The files, and beside each module its bytecode. Only Pyodide can compile for Pyodide."""
    with tempfile.TemporaryDirectory() as folder:
        tree = _lay_out(Path(folder), _standard_library(bundle) | dict(files))
        compiled = _trace(bundle, tree, "", [path for path in files if path.endswith(".py")])
        return {**files, **{path: (tree / path).read_bytes() for path in compiled}}


def _standard_library(bundle: Bundle) -> dict[str, bytes]:
    return archive_files(bundle.pyodide / "python_stdlib.zip", prefix="")


def _lay_out(tree: Path, files: Files) -> Path:
    for path, content in files.items():
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).write_bytes(content)
    return tree


def _trace(bundle: Bundle, tree: Path, code: str, modules: list[str] | None = None) -> list[str]:
    """Run code; return the files it read, with modules replaced by newly compiled bytecode."""
    request = {"pyodide": str(bundle.pyodide), "tree": str(tree), "code": code, "modules": modules}
    return run_node(bundle.tools / "trace.mjs", request)


def _pack(bundle: Bundle, folder: Path) -> None:
    log.info("Preparing Python for the browser. This takes a minute or two, the first time only.")
    files = _standard_library(bundle)
    for wheel in fetch_runtime_wheels(bundle.pyodide):
        files |= archive_files(wheel)

    read_by: dict[str, set[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        tree = _lay_out(Path(scratch), files)
        for step, layer in enumerate(LAYERS, 1):
            log.info(f"Compiling, step {step} of {len(LAYERS)}: {layer.title}")
            code = f"{layer.imports}\n{layer.sample}"
            _trace(bundle, tree, code)  # compiles, so that the next run reads what a student's does
            read_by[layer.name] = set(_trace(bundle, tree, code))
        usual = {path: (tree / path).read_bytes() for path in set().union(*read_by.values())}

    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, content in usual.items():
        readers = [layer for layer in LAYERS if path in read_by[layer.name]]
        packs[_pack_name(path, readers)][path] = content
    packs["interpreter"] = {
        name: (bundle.pyodide / name).read_bytes()
        for name in ("pyodide.asm.wasm", "pyodide.asm.mjs")
    }

    log.info("Compressing")
    rest = {path: content for path, content in files.items() if path not in usual}
    write_packs(folder, dict(sorted(packs.items())), dict(in_small_packs(rest, "more")))
    members = {
        layer.name: sorted(name for name in packs if layer.name in name.split("_"))
        for layer in LAYERS
    }
    (folder / "layers.json").write_text(json.dumps(members))


def _pack_name(path: str, readers: list[Layer]) -> str:
    """A file that two layers share is packed under both names, so neither drags in the other."""
    names = {layer.name for layer in readers}
    lowest = [layer for layer in readers if names.isdisjoint(layer.needs)]
    package = path.split("/")[1] if path.startswith(SITE_PACKAGES) else "python"
    # Nor must `import statistics` fetch all of SciPy, just because SciPy imports it too.
    is_borrowed = len(lowest) == 1 and package in lowest[0].needs
    return "_".join([layer.name for layer in lowest] + ["extras"] * is_borrowed)
