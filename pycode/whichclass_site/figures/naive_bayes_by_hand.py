"""Six invented people and a newcomer: few enough to classify on paper."""

from whichclass_site.figures import Figure

PEOPLE = [
    ("College", "Married", 0),
    ("College", "Married", 0),
    ("College", "Single", 0),
    ("High School", "Single", 1),
    ("High School", "Single", 1),
    ("High School", "Married", 1),
]


UNSMOOTHED = {
    "caption": (
        "Each class scores its prior times one likelihood for each feature. None of the three "
        "invented people who are not poor stopped at high school, so that class scores "
        "0.5 × 0 × 1/3 = 0, and the newcomer comes out as poor with certainty."
    ),
    "things_to_try": [
        "Make the newcomer married. Does the answer move at all?",
        "Change the first person's education to High School. How sure is the model now?",
    ],
    "data": {"smoothing": 0},
}
COUNTED_TWICE = {
    "caption": (
        "Naive Bayes multiplies in every column as if it were fresh evidence. Counting education "
        "twice lifts the probability of poverty from 85.7% to 96.0%, and three times to 99.0%, "
        "with no new facts about these six invented people."
    ),
    "things_to_try": [
        "Count education once, then three times. Does the winner change, or only the confidence?",
        "Make the newcomer married, and try again. Can marital status make itself heard?",
    ],
    "data": {"copies": 2},
    "narrow_height": 845,
}


def build() -> Figure:
    return Figure(
        title="Naive Bayes by hand",
        caption=(
            "Each class scores its prior times one likelihood for each feature. For these six "
            "invented people, with 1 added to every count, the newcomer (High School, Single) "
            "scores 0.24 for poor and 0.04 for not poor: a probability of 0.24/0.28 = 85.7%."
        ),
        things_to_try=[
            "Slide the smoothing to 0. Can any marital status now change the answer?",
            "With smoothing at 1, count education three times. Has the model learned anything new?",
        ],
        data={
            "features": [
                {"name": "Education", "levels": ["College", "High School"]},
                {"name": "Marital", "levels": ["Married", "Single"]},
            ],
            "rows": [{"values": values, "label": label} for *values, label in PEOPLE],
            "newcomer": ["High School", "Single"],
            "smoothing": 1,
            "copies": 1,
        },
        wide_height=437,
        narrow_height=817,
        openings={"unsmoothed": UNSMOOTHED, "counted-twice": COUNTED_TWICE},
    )
