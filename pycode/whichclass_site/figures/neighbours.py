"""One kNN prediction, step by step."""

from whichclass_site.figures import Figure
from whichclass_site.figures._gym import FEW, visitors

# In this unit income spreads about as widely as hours, so distances can be checked by hand.
SETUP = f'{FEW}\nX["Income"] = (X["Income"] / 10_000).round(1)  # in $10,000s'


def build() -> Figure:
    _, y, data = visitors(SETUP)
    return Figure(
        title="Will this visitor join the gym?",
        caption="To classify a newcomer, kNN finds the k most similar past visitors and lets them "
        f"vote. Similar means close together on the plot. These {len(y)} visitors are simulated.",
        things_to_try=[
            "Drag the newcomer, or move it with the arrow keys, until the prediction flips.",
            "Find a spot where k = 1 and k = 5 disagree. Which would you trust?",
        ],
        data=data | {"newcomer": [3.3, 8.0]},
        wide_height=538,
        narrow_height=826,
    )
