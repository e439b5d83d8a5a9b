"""The logistic curve of enrolment against hours of exercise."""

from whichclass_site.figures import Figure


def build() -> Figure:
    return Figure(
        title="From a straight line to a probability",
        caption="The sigmoid bends a straight line so that it stays between 0 and 1.",
        things_to_try=["Set the slope to 0. What do hours of exercise tell you now?"],
        data={"intercept": -2, "slope": 0.4},
        wide_height=310,
        narrow_height=380,
    )
