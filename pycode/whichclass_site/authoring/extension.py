"""Hooks lessons into Python-Markdown."""

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from whichclass_site.authoring.lesson import Lesson
from whichclass_site.authoring.maths import typeset
from whichclass_site.authoring.page import Page
from whichclass_site.authoring.terms import register_terms

ELEMENTS = ["py-cell", "py-exercise", "quick-check", "hand-drill", "flip-card", "wc-figure"]
INSIDE_BLOCKS = ["tables", "smarty", "pymdownx.highlight", "pymdownx.superfences"]


class LessonExtension(Extension):
    """Set `page` before each conversion."""

    lesson: Lesson  # the one being converted

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.source = ""

    def extendMarkdown(self, md: Markdown) -> None:
        md.block_level_elements.extend(ELEMENTS)
        # After white space is normalised (30), and before fences are taken (25).
        md.preprocessors.register(_Blocks(md, self), "whichclass-blocks", 29)
        # After the blocks' HTML is put back (30), so that their formulas are set too.
        md.postprocessors.register(_Maths(md, self), "whichclass-maths", 1)
        register_terms(md, self)


class _Blocks(Preprocessor):
    def __init__(self, md: Markdown, extension: LessonExtension) -> None:
        super().__init__(md)
        self.extension = extension

    def run(self, lines: list[str]) -> list[str]:
        page = self.extension.page
        page.renderer = Markdown(
            extensions=[*INSIDE_BLOCKS, "pymdownx.arithmatex"],
            extension_configs={"pymdownx.arithmatex": {"generic": True}},
        )
        if "relpath" in self.md.treeprocessors:  # the site generator's rewriting of .md links
            page.renderer.treeprocessors.register(self.md.treeprocessors["relpath"], "relpath", 0)
        self.extension.source = "\n".join(lines)
        register_terms(page.renderer, self.extension)
        self.extension.lesson = Lesson(self.extension.source, page)
        return self.extension.lesson.render(self.md.htmlStash.store).split("\n")


class _Maths(Postprocessor):
    def __init__(self, md: Markdown, extension: LessonExtension) -> None:
        super().__init__(md)
        self.extension = extension

    def run(self, text: str) -> str:
        return typeset(text, self.extension.source, self.extension.page)
