"""Bundles the TypeScript and CSS, and runs the build's scripts under Node."""

import json
import logging
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from whichclass_site.cache import cached, digest, digest_files
from whichclass_site.errors import BuildError

log = logging.getLogger("mkdocs.plugins.whichclass")
OLDEST_NODE = 20


@cache
def node() -> str:
    """The path of a recent enough Node.js."""
    needed = f"Building the course needs Node.js {OLDEST_NODE} or later (https://nodejs.org)"
    path = shutil.which("node")
    if path is None or shutil.which("npm") is None:
        raise BuildError(f"{needed}, but node and npm are not both on PATH.")
    version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout.strip()
    if int(re.findall(r"\d+", version)[0]) < OLDEST_NODE:
        raise BuildError(f"{needed}, but this is {version}.")
    return path


def node_modules(root: Path) -> Path:
    """The project's npm packages, installed first if they are missing or out of date."""
    node()
    folder = root / "node_modules"
    wanted = digest_files([root / "package-lock.json"])
    stamp = folder / ".whichclass-installed"
    if not folder.is_symlink() and not (stamp.exists() and stamp.read_text() == wanted):
        log.info("Installing the npm packages")
        command = [shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit"]
        if subprocess.run([*command, "--no-fund", "--include=dev"], cwd=root).returncode:
            raise BuildError("npm could not install the packages. Check the network and retry.")
        stamp.write_text(wanted)
    return folder


def run_node(script: Path, request: object, cwd: Path | None = None) -> Any:
    """Run a script that reads one JSON value from standard input and prints another."""
    done = subprocess.run(
        [node(), script], input=json.dumps(request), capture_output=True, encoding="utf-8", cwd=cwd
    )
    if done.returncode:
        raise BuildError(f"{script.name} failed: {readable(done.stderr)}")
    return json.loads(done.stdout)


def readable(node_error: str) -> str:
    """Node quotes the line that failed, which in minified code is a megabyte long."""
    return "\n".join(line for line in node_error.strip().splitlines() if len(line) < 500)[-3000:]


class Bundle:
    """The built web code: `public` is published, and `tools` runs during the build."""

    def __init__(self, root: Path) -> None:
        self.pyodide = node_modules(root) / "pyodide"
        web = (root / "overrides" / "web").resolve()  # esbuild names its entries by real path
        sources = [path for path in web.rglob("*") if path.is_file()]
        key = digest(digest_files(sources), digest_files([root / "package-lock.json"]))
        folder = cached(
            f"web/{key}",
            lambda out: run_node(web / "build" / "bundle.mjs", str(out), cwd=web.parents[1]),
        )
        self.public, self.tools = folder / "public", folder / "tools"
        self.service_worker = folder / "service-worker.js"
        self.packages: list[str] = json.loads((folder / "packages.json").read_text())
        self.preloads: dict[str, list[str]] = json.loads((folder / "preloads.json").read_text())
        self.entries: dict[str, str] = json.loads((folder / "entries.json").read_text())
