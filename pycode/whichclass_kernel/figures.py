"""Shows matplotlib figures as images with a description."""

import base64
import io
import os
import sys
from collections.abc import Callable
from html import escape
from importlib.util import find_spec
from typing import Any

from whichclass_kernel.outputs import Outputs

DOTS_PER_INCH = 160  # sharp on dense screens at the size below
CSS_PIXELS_PER_INCH = 100
LONGEST_SIDE = 2_400  # dots

on_show: Callable[[], None] = lambda: None  # noqa: E731 - replaced by the kernel


def configure() -> None:
    """Choose the backend and the course's style, without importing matplotlib."""
    os.environ["MPLBACKEND"] = "module://whichclass_kernel.backend"
    package = find_spec("whichclass")
    if package and package.origin:
        os.environ["MATPLOTLIBRC"] = package.origin.replace("__init__.py", "course.mplstyle")


def show_open_figures(outputs: Outputs) -> list[Any]:
    """Show and close pyplot's figures, and return them."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []
    close_all()
    for figure in figures:
        show(figure, outputs)
    return figures


def close_all() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def show(figure: Any, outputs: Outputs) -> None:
    if figure.axes:
        outputs.display(lambda: _image_html(figure, outputs.alt or describe(figure)))


def is_drawing(value: Any) -> bool:
    """Whether this is what a plotting call returns, which says nothing beside the picture."""
    if type(value).__module__.startswith(("matplotlib.", "mpl_toolkits.")):
        return hasattr(value, "figure") or isinstance(value, tuple)
    if getattr(value, "dtype", None) == "O" and hasattr(value, "flat"):
        value = list(value.flat[:1])
    return type(value) in (list, tuple) and len(value) > 0 and is_drawing(value[-1])


def describe(figure: Any) -> str:
    """Alternative text, from the titles, axis labels and legend."""
    sentences = [figure.get_suptitle()]
    for axes in figure.axes:
        sentences += [axes.get_title(side) for side in ("left", "center", "right")]
        labels = [label for label in (axes.get_ylabel(), axes.get_xlabel()) if label]
        sentences.append(" against ".join(labels))
        if legend := axes.get_legend():
            sentences.append("Showing " + ", ".join(text.get_text() for text in legend.get_texts()))
    return ". ".join(["Chart", *filter(None, sentences)]) + "."


def _png(figure: Any, dpi: float) -> bytes:
    from matplotlib.layout_engine import TightLayoutEngine

    # Left to lay the figure out itself, savefig would draw it twice.
    engine = figure.get_layout_engine() or TightLayoutEngine()
    engine.execute(figure)
    figure.set_layout_engine(None)
    png = io.BytesIO()
    try:
        figure.savefig(png, format="png", dpi=dpi, pil_kwargs={"compress_level": 3})
    finally:
        figure.set_layout_engine(engine)
    return png.getvalue()


def _image_html(figure: Any, alt: str) -> str:
    inches = figure.get_size_inches()
    png = _png(figure, dpi=min(DOTS_PER_INCH, LONGEST_SIDE / max(inches)))
    width, height = (round(side * CSS_PIXELS_PER_INCH) for side in inches)
    # The dark theme swaps light for dark, which would turn a colour scale's meaning round.
    has_colour_scale = any(
        artist.get_array() is not None
        for axes in figure.axes
        for artist in [*axes.images, *axes.collections]
    )
    return (
        f'<img class="wc-plot{"" if has_colour_scale else " wc-plot-adapts"}" alt="{escape(alt)}" '
        f'width="{width}" height="{height}" '
        f'src="data:image/png;base64,{base64.b64encode(png).decode()}">'
    )
