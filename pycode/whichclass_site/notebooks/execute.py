"""Runs a notebook with the building Python, against the very wheel that the site serves."""

import json
import os
import re
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from whichclass_site.cache import cached, digest, digest_files
from whichclass_site.errors import BuildError

PYCODE = Path(__file__).parents[2]
LIBRARIES = ["numpy", "pandas", "matplotlib", "scikit-learn", "mkdocs-jupyter"]
MOST_SECONDS = 600  # for one cell
COLOUR = re.compile(r"\x1b\[[\d;]*m")


def surroundings(file: Path, wheel: Path) -> str:
    """A digest of all that shapes a notebook's page, apart from the notebook."""
    code = [*Path(__file__).parent.glob("*.py"), *PYCODE.glob("whichclass_kernel/*.py")]
    files = digest_files([*_files_beside(file), *code])
    return digest(files, wheel.name, sys.version, *map(version, LIBRARIES))


def _files_beside(file: Path) -> list[Path]:
    return [path for path in file.parent.rglob("*") if path.is_file() and path.suffix != ".ipynb"]


def execute(notebook: Any, file: Path, wheel: Path) -> None:
    """Fill in the outputs. Only a change to the code or its surroundings runs it again."""
    import nbformat

    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code = json.dumps([(cell.source, cell.metadata.get("tags")) for cell in cells])

    def run(path: Path) -> None:
        _run(notebook, file, wheel)
        path.write_text(json.dumps([cell.outputs for cell in cells]))

    saved = cached(f"notebooks/{digest(code, surroundings(file, wheel))}.outputs.json", run)
    for cell, outputs in zip(cells, json.loads(saved.read_text()), strict=True):
        cell.outputs = nbformat.from_dict(outputs)


def _run(notebook: Any, file: Path, wheel: Path) -> None:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    # With no folders to search, "python3" is this interpreter, whatever the user has installed.
    specs = KernelSpecManager(kernel_dirs=[])
    started: list[int] = []
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs),
        timeout=MOST_SECONDS,
        coalesce_streams=True,
        extra_arguments=["--ext=whichclass_site.notebooks.formats", "--log-level=ERROR"],
        on_cell_start=lambda cell, cell_index: started.append(cell_index + 1),
    )
    with TemporaryDirectory() as temporary, ZipFile(wheel) as package:
        # A copy of its folder, so that a notebook reads the files beside it and leaves none there.
        folder = shutil.copytree(file.parent, Path(temporary, "work"))
        package.extractall(Path(temporary, "package"))
        paths = os.pathsep.join([str(Path(temporary, "package")), str(PYCODE)])
        variables = os.environ | {"PYTHONPATH": paths, "IPYTHONDIR": temporary}
        try:
            client.execute(cwd=folder, env=variables, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise BuildError(f"cell {started[-1]}: {COLOUR.sub('', str(error))}") from None
