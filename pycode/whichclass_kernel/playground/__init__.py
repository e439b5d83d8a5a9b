"""The playground's two jobs: describe a table, and write the cells that model it."""

from typing import Any


def playground(task: str, **args: Any) -> dict[str, Any]:
    """A table or a choice that cannot be used gives a `problem`, and any `fixes` for it."""
    # These import pandas, which most pages never load.
    from whichclass import TableError
    from whichclass_kernel.playground.cells import write_cells
    from whichclass_kernel.playground.describe import describe
    from whichclass_kernel.playground.plan import Plan
    from whichclass_kernel.playground.sources import Source

    try:
        if task == "describe":
            return describe(Source(**args))
        plan = Plan(**args)
        return {"cells": write_cells(plan), "notes": list(plan.notes.values())}
    except TableError as error:
        return {"problem": error.message, "fixes": error.fixes}
    except MemoryError:
        return {"problem": "Python ran out of memory. Try fewer rows.", "restart": True}
    except (ValueError, TypeError, OSError) as error:
        return {"problem": str(error)}
