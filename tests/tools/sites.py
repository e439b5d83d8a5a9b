"""Builds the course, or a few lessons of a test's own, and serves them like GitHub Pages."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.tools.pages_server import serve

ROOT = Path(__file__).parents[2]


def make_project(folder, pages, settings=""):
    """A project with the course's theme and code, and only `pages` ({path: Markdown})."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ["overrides", "data", "node_modules", "package.json", "package-lock.json"]:
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(ROOT / name)
    shutil.copytree(ROOT / "docs/assets", folder / "docs/assets", dirs_exist_ok=True)
    shutil.copy(ROOT / "docs/glossary.yml", folder / "docs")
    for path, text in {"index.md": "# Home", **pages}.items():
        (folder / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / path).write_text(text)
    (folder / "mkdocs.yml").write_text(
        f"INHERIT: {ROOT / 'mkdocs.yml'}\nnav: null\nwatch: []\n{settings}"
    )
    return folder


def build(project, site, url="http://127.0.0.1/course/", check=True):
    done = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--site-dir", site],
        cwd=project,
        env={**os.environ, "SITE_URL": url},
        capture_output=True,
        text=True,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


@contextmanager
def published(project, site, **link):
    """Serve a project under a sub-path. Instant navigation needs the port before the build."""
    site.mkdir(parents=True, exist_ok=True)
    with serve(site, **link) as server:
        build(project, site, server.url)
        yield server
