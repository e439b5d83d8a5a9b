"""A good test for a rare illness, for Bayes' theorem."""

from whichclass_site.figures import Figure


def build() -> Figure:
    return Figure(
        title="A thousand people take a test",
        caption=(
            "*Prevalence* is how common the illness is. The test is right for 95% of the ill (its "
            "*sensitivity*) and 95% of the well (its *specificity*). With 1 person in 1,000 ill, "
            "false alarms swamp the true cases: only 1.87% of those who test positive are ill."
        ),
        things_to_try=[
            "Raise the prevalence until a positive result is as likely to be right as wrong.",
            "At 1 in 1,000, which helps more: 99% sensitivity or 99% specificity?",
        ],
        data={"prevalence": 1, "sensitivity": 95, "specificity": 95},
        wide_height=425,
        narrow_height=771,
    )
