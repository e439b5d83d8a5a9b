"""`@figure NAME`: an interactive figure, with its data made by whichclass during the build."""

import json
from dataclasses import asdict, replace
from html import escape
from importlib import import_module
from pathlib import Path

from whichclass_site import figures
from whichclass_site.authoring.page import BlockType, Page, Result
from whichclass_site.authoring.source import Block, unknown
from whichclass_site.cache import cached, digest_files
from whichclass_site.figures import Figure

FOLDER = Path(figures.__file__).parent
LIBRARY = FOLDER.parents[1] / "whichclass"


def figure_names() -> list[str]:
    return sorted(path.stem.replace("_", "-") for path in FOLDER.glob("[a-z]*.py"))


def load_figure(name: str, root: Path) -> Figure:
    """The figure, rebuilt only when the library, the data sets or its own code has changed."""
    module = name.replace("-", "_")

    def build(path: Path) -> None:
        figure = import_module(f"{figures.__name__}.{module}").build()
        path.write_text(json.dumps(asdict(figure), default=lambda v: v.tolist(), allow_nan=False))

    own = [FOLDER / f"{module}.py", *FOLDER.glob("_*.py")]
    sources = [*own, *LIBRARY.rglob("*.py"), *(root / "data").glob("*.*")]
    path = cached(f"figures/{name}-{digest_files(sources)}.json", build)
    return Figure(**json.loads(path.read_text()))


def _name(block: Block) -> str:
    known = figure_names()
    if not block.options:
        raise block.error(f"@figure needs a name. Known: {', '.join(known)}.")
    (name, value), *others = block.options.items()
    if value or name not in known:
        raise block.error(unknown("figure", f"{name}={value}" if value else name, known))
    for option, _ in others:
        if option != "opening":
            raise block.error(unknown("option", option, ["opening"]))
    if block.body.strip():
        raise block.error(f"a figure has no body. Write the one line: @figure {name}")
    return name


def _opened(figure: Figure, block: Block) -> Figure:
    name = block.options.get("opening")
    if name is None:
        return figure
    if name not in figure.openings:
        raise block.error(unknown("opening", name, figure.openings))
    changes = figure.openings[name]
    return replace(figure, **changes | {"data": figure.data | changes["data"]})


def figure_of(block: Block, page: Page) -> Figure:
    return _opened(load_figure(_name(block), page.course.root), block)


def render(block: Block, page: Page, results: list[Result]) -> str:
    name, figure = _name(block), figure_of(block, page)
    data = json.dumps(figure.data, separators=(",", ":")).encode()
    source = page.link(page.course.publish(f"{name}.json", data))
    things_to_try = "".join(f"<li>{page.inline(text)}</li>" for text in figure.things_to_try)
    return f"""<wc-figure class="wc-card" data-name="{name}" data-source="{source}">
<figure aria-label="{escape(figure.title)}">
<p class="wc-figure-title">{escape(figure.title)}</p>
<div class="wc-scene wc-needs-js" data-stage
 style="--wide-height:{figure.wide_height}px;--narrow-height:{figure.narrow_height}px"></div>
<p class="wc-visually-hidden" data-sentence></p>
<figcaption>{page.inline(figure.caption)}</figcaption>
</figure>
<div class="wc-figure-foot wc-needs-js" data-search-exclude>
<section><span class="wc-eyebrow">Try this</span><ul>{things_to_try}</ul></section>
<p class="wc-figure-actions">
<button type="button" class="wc-button" data-open disabled>Open in Python</button>
<button type="button" class="wc-button wc-quiet" data-restart disabled>Start again</button>
</p>
<p role="alert" data-problem></p>
</div>
</wc-figure>"""


FIGURE = BlockType(render)
