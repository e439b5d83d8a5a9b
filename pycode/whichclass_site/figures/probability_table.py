"""A two-by-two table of invented graduates, for joint, marginal and conditional probability."""

from whichclass_site.figures import Figure


def build() -> Figure:
    return Figure(
        title="A condition shrinks the table",
        caption=(
            "Of 100 invented graduates, 80 are employed. Given a STEM degree, only 59 are left to "
            "count, and 56 of them are employed, so the chance rises from 0.80 to 56/59 = 0.949."
        ),
        things_to_try=[
            "Turn the question round: the chance of STEM, given employed. Is it 0.949 again?",
            "Change the counts to 48, 12, 32 and 8. What does knowing the degree tell you now?",
        ],
        data={"counts": [56, 3, 24, 17]},
        wide_height=498,
        narrow_height=910,
    )
