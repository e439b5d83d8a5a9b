"""A matplotlib backend that draws with Agg, and whose `plt.show()` puts figures in the output."""

from matplotlib.backends.backend_agg import FigureCanvasAgg

from whichclass_kernel import figures

FigureCanvas = FigureCanvasAgg


def show(*, block: bool | None = None) -> None:
    figures.on_show()
