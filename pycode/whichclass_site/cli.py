"""The `whichclass` command: serve, build or copy the course."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from whichclass_site.errors import BuildError
from whichclass_site.template import copy_project, project_files


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="whichclass",
        description="Serve or build the course in this folder or, if there is none, the "
        "course that came with this package.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the course on this computer")
    serve.add_argument("--port", type=int, default=8000)
    build = commands.add_parser("build", help="write the site to a folder")
    build.add_argument("--site-dir", type=Path, default=Path("site"))
    new = commands.add_parser("new", help="make an editable copy, ready to publish")
    new.add_argument("folder", type=Path)
    options = parser.parse_args(arguments)

    try:
        if options.command == "new":
            return _new(options.folder)
        if options.command == "serve":
            return _mkdocs("serve", "--livereload", "--dev-addr", f"127.0.0.1:{options.port}")
        _refuse_to_erase(options.site_dir)
        return _mkdocs("build", "--site-dir", str(options.site_dir.absolute()))
    except (BuildError, OSError) as error:
        print(f"whichclass: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _new(folder: Path) -> int:
    if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
        raise BuildError(f"{folder} is not empty. Name a new folder.")
    copy_project(folder)
    print(f"The course is in {folder}. Go there and run `make serve`; lessons are in docs/.")
    return 0


def _refuse_to_erase(site: Path) -> None:
    """MkDocs empties the folder that it builds into."""
    has_files = site.exists() and any(not path.name.startswith(".") for path in site.iterdir())
    if has_files and not (site / "assets" / "javascripts").is_dir():
        raise BuildError(f"{site} holds files that a build would erase. Use --site-dir.")


def _mkdocs(*arguments: str) -> int:
    if not all(map(find_spec, ["mkdocs", "material", "zstandard"])):
        raise BuildError('This needs the "site" extra: install again as "whichclass[site] @ …".')
    environment = {"NO_MKDOCS_2_WARNING": "1", **os.environ}
    command = [sys.executable, "-m", "mkdocs", *arguments]
    return subprocess.run(command, cwd=_project(), env=environment).returncode


def _project() -> Path:
    if Path("mkdocs.yml").is_file() and Path("overrides/web").is_dir():
        return Path.cwd()
    # Imported here, because the bare package lacks what the cache needs.
    from whichclass_site.cache import cached, digest_files

    # A copy, because a build installs npm packages beside the course.
    return cached(f"projects/{digest_files(project_files().values())}", copy_project)
