"""Drills on Naive Bayes: a posterior, and add-one smoothing."""

from random import Random

from whichclass_site.blocks.drills.model import Drill, Problem, Step


def _posterior(random: Random) -> Problem:
    prior = random.choice([1, 2, 3, 4, 6, 7]) / 10
    free, link = (random.randint(4, 9) / 10 for _ in range(2))
    other_free, other_link = (random.randint(1, 5) / 10 for _ in range(2))
    evidence, other_evidence = free * link, other_free * other_link
    spam, genuine = prior * evidence, (1 - prior) * other_evidence
    return Problem(
        given={
            "prior": prior,
            "free": free,
            "link": link,
            "other_free": other_free,
            "other_link": other_link,
        },
        answers={
            "other_prior": 1 - prior,
            "spam": spam,
            "genuine": genuine,
            "posterior": spam / (spam + genuine),
        },
        slips={
            "spam": {"no prior": evidence, "added": prior + free + link},
            "genuine": {
                "no prior": other_evidence,
                "other prior": prior * other_evidence,
                "added": 1 - prior + other_free + other_link,
            },
            "posterior": {
                "no prior": evidence / (evidence + other_evidence),
                "not normalised": spam,
                "other class": genuine / (spam + genuine),
            },
        },
    )


POSTERIOR = Drill(
    "A Naive Bayes posterior",
    """A message says "free" and has a link. How likely is it to be spam?

Every message is spam or genuine, and the prior for spam is {prior}. The table gives the
likelihoods: the share of each class that has each feature.

| Likelihood | Spam | Genuine |
|---|--:|--:|
| Says "free" | {free} | {other_free} |
| Has a link | {link} | {other_link} |""",
    [
        Step("other_prior", "Prior for genuine", "1 − the prior for spam", "1 − {prior}"),
        Step("spam", "Score for spam", "prior × each likelihood", "{prior} × {free} × {link}"),
        Step(
            "genuine",
            "Score for genuine",
            "prior × each likelihood",
            "{other_prior} × {other_free} × {other_link}",
        ),
        Step(
            "posterior",
            "Posterior for spam",
            "its score ÷ the total of both scores",
            "{spam} ÷ ({spam} + {genuine})",
        ),
    ],
    {
        "no prior": "The prior is missing. A score is the class's prior times its likelihoods.",
        "other prior": "That uses the prior for spam. Each class has a prior of its own.",
        "added": "Those have been added. The prior and the likelihoods are multiplied.",
        "not normalised": "That is the score. Divide it by the total of both scores.",
        "other class": "That is the posterior for genuine. Put the score for spam on top.",
    },
    _posterior,
)


def _smoothing(random: Random) -> Problem:
    levels, (left, stayed) = random.randint(3, 6), sorted(random.sample(range(5, 19), 2))
    classes = {"left": (left, random.randint(0, 3)), "stayed": (stayed, random.randint(1, 5))}
    given: dict[str, float] = {"levels": levels}
    answers: dict[str, float] = {}
    slips = {}
    for name, (rows, count) in classes.items():
        given |= {name: rows, f"{name}_north": count}
        wrong_totals: dict[str, float] = {
            "nothing added": rows,
            "one added": rows + 1,
            "classes added": rows + 2,
            "all rows": left + stayed + levels,
        }
        answers |= {f"{name}_total": rows + levels, f"{name}_p": (count + 1) / (rows + levels)}
        slips[f"{name}_total"] = wrong_totals
        slips[f"{name}_p"] = {slip: (count + 1) / total for slip, total in wrong_totals.items()}
        slips[f"{name}_p"]["not smoothed"] = count / rows
    return Problem(given, answers, slips)


SMOOTHING = Drill(
    "Add-one smoothing",
    """Each customer lives in one of {levels} regions. Find the likelihood of North in each class,
with add-one smoothing.

| Customers | Left | Stayed |
|---|--:|--:|
| In the North | {left_north} | {stayed_north} |
| In all regions | {left} | {stayed} |""",
    [
        step
        for name in ("left", "stayed")
        for step in (
            Step(
                f"{name}_total",
                f"Smoothed total for those who {name}",
                "the class's rows + 1 for each region",
                f"{{{name}}} + {{levels}}",
            ),
            Step(
                f"{name}_p",
                f"P(North | {name})",
                "(count + 1) ÷ the smoothed total",
                f"({{{name}_north}} + 1) ÷ {{{name}_total}}",
            ),
        )
    ],
    {
        "nothing added": "The denominator must grow too: by 1 for every region.",
        "one added": "The denominator has grown by only 1. Every region gets an extra customer.",
        "classes added": "The denominator has grown by 2. Add the number of regions, not classes.",
        "all rows": "That denominator counts both classes. A likelihood looks inside one class.",
        "not smoothed": "That is the raw share. Add 1 to the count, and 1 per region to the total.",
    },
    _smoothing,
)
