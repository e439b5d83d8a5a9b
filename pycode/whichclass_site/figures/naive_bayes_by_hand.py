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


def build() -> Figure:
    return Figure(
        title="Naive Bayes by hand",
        caption=(
            "Each class scores its prior times one likelihood for each feature. For these six "
            "invented people, with 1 added to every count, a single high-school leaver scores "
            "0.24 for poor and 0.04 for not poor: a probability of 0.24/0.28 = 85.7%."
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
        wide_height=400,
        narrow_height=800,
    )
