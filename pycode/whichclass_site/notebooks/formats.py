"""An IPython extension for the build: tables and charts come out as they do in a lesson's cells."""

from typing import Any

from whichclass_kernel import figures
from whichclass_kernel.display import to_html
from whichclass_kernel.outputs import Outputs


def load_ipython_extension(shell: Any) -> None:
    outputs = Outputs(lambda kind, html: shell.display_pub.publish({"text/html": html}))

    def show_figures() -> None:
        outputs.begin()
        figures.show_open_figures(outputs)

    figures.configure()
    figures.on_show = show_figures
    shell.events.register("post_execute", show_figures)
    html = shell.display_formatter.formatters["text/html"]
    html.for_type_by_name("pandas", "DataFrame", to_html)
