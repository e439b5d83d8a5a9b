"""One build of the course: its web code, its Python runtime and the files that pages add."""

import logging
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cached_property
from pathlib import Path

from whichclass_site.authoring.lesson import Lesson
from whichclass_site.authoring.page import Job, Page, Result
from whichclass_site.cache import digest
from whichclass_site.glossary import SOURCE, Glossary, read_glossary
from whichclass_site.notebooks.wheel import WHEEL, student_wheel
from whichclass_site.runtime.runner import Runner
from whichclass_site.runtime.runtime import Runtime
from whichclass_site.web import Bundle

log = logging.getLogger("mkdocs.plugins.whichclass")
ASSETS = "assets/course"
RUNTIME = "assets/python"
MOST_INTERPRETERS = 4  # each takes up to 700 MB


class Course:
    def __init__(self, root: Path, wheels: Sequence[str] = ()) -> None:
        self.root = root
        self.wheels = [root / wheel for wheel in wheels]
        self.pages: dict[str, Page] = {}  # by address; in reading order once all are rendered
        self.addresses: dict[str, str] = {}  # of every file, by its path in the project
        self.moves: dict[str, str] = {}  # the present address of each page that has moved
        self.generated: dict[str, bytes] = {}

    @cached_property
    def bundle(self) -> Bundle:
        return Bundle(self.root)

    @cached_property
    def glossary(self) -> Glossary:
        file = self.root / SOURCE
        return read_glossary(file.read_text(encoding="utf-8-sig") if file.exists() else "")

    @cached_property
    def runtime(self) -> Runtime:
        return Runtime(self.root, self.bundle, self.wheels)

    @cached_property
    def runner(self) -> Runner:
        return Runner(self.bundle, self.runtime)

    @cached_property
    def student_wheel(self) -> Path:
        return student_wheel(self.root)

    def run(self, jobs: list[Job]) -> list[Result]:
        return self.runner.run(jobs)

    def run_ahead(self, lessons: list[Lesson]) -> None:
        """Fill the cache on several cores. A failure is reported when its page is rendered."""
        runner = self.runner
        pages = [[job for _, job in lesson.jobs] for lesson in lessons]
        waiting = [jobs for jobs in pages if jobs and not runner.has_results(jobs)]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_INTERPRETERS)) as pool:
            runs = [pool.submit(runner.run, jobs) for jobs in waiting]
            for count, _ in enumerate(as_completed(runs), 1):
                log.info(f"Ran the Python of {count} of {len(runs)} changed pages")

    def publish(self, name: str, content: bytes) -> str:
        """Add a file to the site, named by its content. Returns its address from the root."""
        stem, suffix = name.rsplit(".", 1)
        url = f"{ASSETS}/{stem}-{digest(content)}.{suffix}"
        self.generated[url] = content
        return url

    def write_assets(self, site: Path) -> None:
        files = {
            f"{ASSETS}/{file.name}": file.read_bytes() for file in self.bundle.public.iterdir()
        }
        files[WHEEL] = self.student_wheel.read_bytes()
        for url, content in (files | self.generated).items():
            (site / url).parent.mkdir(parents=True, exist_ok=True)
            (site / url).write_bytes(content)
        (site / RUNTIME).mkdir(exist_ok=True)
        for name, path in self.runtime.files.items():
            shutil.copyfile(path, site / RUNTIME / name)
