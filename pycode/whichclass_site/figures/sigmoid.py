"""The logistic curve of enrolment against hours of exercise."""

import whichclass as wc
from whichclass_site.figures import Figure

FEWEST_FOR_A_DOT = 10


def build() -> Figure:
    gym = wc.load("gym")
    model = wc.LogisticRegression().fit(gym[["Hours"]], gym["Enroll"])
    groups = gym.groupby(gym["Hours"].round())["Enroll"].agg(["mean", "size"])
    observed = groups[groups["size"] >= FEWEST_FOR_A_DOT]["mean"]
    return Figure(
        title="From a straight line to a probability",
        caption="Logistic regression draws a straight line for the log-odds. Turned into odds and "
        "then into a probability, the line bends into an S, the sigmoid, which stays between 0 "
        "and 1. The small rings show the share of simulated gym visitors who enrolled, at each "
        "number of hours.",
        things_to_try=[
            "Drag the visitor along the S. Where does one more hour matter most?",
            "Move the intercept, then the slope. Which slides the S, and which steepens it?",
        ],
        data={
            "intercept": round(model.intercept_, 2),
            "slope": round(model.coef_[0], 2),
            "observed": list(observed.items()),
        },
        wide_height=511,
        narrow_height=751,
    )
