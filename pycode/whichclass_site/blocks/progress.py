"""Blocks that show saved work: @continue, @progress, @report, @review, @exam."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from whichclass_site.authoring.page import BlockType, Page, Result
from whichclass_site.authoring.source import Block

NO_SCRIPT = '<p class="wc-no-js">This needs JavaScript, which is switched off in your browser.</p>'


def _after_all_pages(make: Callable[[Page], str]) -> BlockType:
    def render(block: Block, page: Page, results: list[Result]) -> str:
        block.allow()
        return page.later(lambda: make(page))

    return BlockType(render)


def _continue(page: Page) -> str:
    first = next((p for p in page.course.pages.values() if p.url and not p.is_manual), page)
    return (
        f'<wc-continue data-search-exclude><a class="wc-button wc-primary" '
        f'href="{page.link(first.url)}" aria-describedby="wc-next">Start the course</a>'
        f'<span id="wc-next">First: {escape(first.title)}</span></wc-continue>'
    )


def _progress(page: Page) -> str:
    lessons = [lesson for lesson in page.course.pages.values() if lesson.is_lesson]
    total = sum(bool(lesson.tasks) for lesson in lessons)
    lists = "".join(
        f"<h2>{escape(section or 'Lessons')}</h2>"
        f"<ul>{''.join(_row(lesson, page) for lesson in group)}</ul>"
        for section, group in groupby(lessons, lambda lesson: lesson.section)
    )
    return (
        f"<wc-progress data-search-exclude>{NO_SCRIPT}"
        '<div class="wc-card wc-panel wc-needs-js">'
        f'<p class="wc-headline" id="wc-total">0 of {total} lessons done</p>'
        f'<progress max="{total or 1}" value="0" aria-labelledby="wc-total"></progress>'
        '<div class="wc-actions">'
        '<button type="button" class="wc-button" data-action="export">Export my work</button>'
        '<button type="button" class="wc-button" data-action="import">Import a file</button>'
        '<button type="button" class="wc-button" data-action="reset">Reset everything</button>'
        '<input type="file" accept=".json,application/json" hidden></div>'
        '<div class="wc-message" role="status" tabindex="-1"></div>'
        f'<ul class="wc-changes" aria-label="Changes that you can undo"></ul></div>{lists}'
        "</wc-progress>"
    )


def _row(lesson: Page, page: Page) -> str:
    title = escape(lesson.title)
    count = f"0 of {len(lesson.tasks)} done" if lesson.tasks else ""
    return (
        f'<li data-page="{escape(lesson.url)}" data-tasks="{" ".join(lesson.tasks)}">'
        f'<span class="wc-standing"></span><a href="{page.link(lesson.url)}">{title}</a>'
        f'<span class="wc-needs-js" data-count>{count}</span>'
        '<button type="button" class="wc-button wc-quiet wc-needs-js" data-action="retry" '
        f'aria-label="Retry {title}" disabled>Retry</button></li>'
    )


def _filled_by_script(tag: str) -> BlockType:
    return _after_all_pages(lambda page: f"<{tag} data-search-exclude>{NO_SCRIPT}</{tag}>")


CONTINUE = _after_all_pages(_continue)
PROGRESS = _after_all_pages(_progress)
REPORT = _filled_by_script("wc-report")
REVIEW = _filled_by_script("wc-review")
EXAM = _filled_by_script("wc-exam")
