"""How the units of income decide who the neighbours are."""

import whichclass as wc
from whichclass_site.figures import Figure
from whichclass_site.figures._gym import FEW, visitors


def build() -> Figure:
    X, y, data = visitors(FEW)
    model = wc.KNN().fit(X, y)
    return Figure(
        title="Change the units, change the neighbours",
        caption="The shaded region holds the newcomer's five nearest neighbours. In dollars it is "
        "a flat band, because gaps in income run to thousands and drown out gaps in hours. In "
        "z-scores it is a circle, and both features count. The visitors are simulated.",
        things_to_try=[
            "In dollars, drag the newcomer from side to side. Do hours change the vote at all?",
            "Switch to thousands, then to z-scores. Nobody moves, so why do the neighbours change?",
        ],
        data=data | {"newcomer": [1.8, 82_000], "example": 6, "mean": model.mean_, "sd": model.sd_},
        wide_height=446,
        narrow_height=752,
    )
