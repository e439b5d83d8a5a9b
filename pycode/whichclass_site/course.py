"""One build of the course: its web code, its Python runtime and the files that pages add."""

from functools import cached_property
from pathlib import Path

from whichclass_site.authoring.page import Job, Page, Result
from whichclass_site.cache import digest
from whichclass_site.glossary import SOURCE, Glossary, read_glossary
from whichclass_site.web import Bundle

ASSETS = "assets/course"


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.pages: dict[str, Page] = {}  # by address; in reading order once all are rendered
        self.generated: dict[str, bytes] = {}

    @cached_property
    def bundle(self) -> Bundle:
        return Bundle(self.root)

    @cached_property
    def glossary(self) -> Glossary:
        file = self.root / SOURCE
        return read_glossary(file.read_text(encoding="utf-8-sig") if file.exists() else "")

    def run(self, jobs: list[Job]) -> list[Result]:
        raise NotImplementedError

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
        for url, content in (files | self.generated).items():
            (site / url).parent.mkdir(parents=True, exist_ok=True)
            (site / url).write_bytes(content)
