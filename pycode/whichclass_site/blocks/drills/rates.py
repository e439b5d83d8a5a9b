"""A drill on the rates that come from a confusion matrix."""

from random import Random

from whichclass_site.blocks.drills.model import Drill, Problem, Step


def _invent(random: Random) -> Problem:
    tp, fp, fn, tn = (random.randint(*span) for span in [(12, 60), (4, 40), (4, 40), (40, 140)])
    total = tp + fp + fn + tn
    sensitivity, precision, specificity = tp / (tp + fn), tp / (tp + fp), tn / (tn + fp)
    return Problem(
        given={"tp": tp, "fp": fp, "fn": fn, "tn": tn, "total": total},
        answers={
            "accuracy": (tp + tn) / total,
            "specificity": specificity,
            "sensitivity": sensitivity,
            "precision": precision,
        },
        slips={
            "accuracy": {"error rate": (fp + fn) / total, "positives only": tp / total},
            "specificity": {"sensitivity for specificity": sensitivity, "row": tn / (tn + fn)},
            "sensitivity": {
                "precision for sensitivity": precision,
                "specificity for sensitivity": specificity,
                "everyone": tp / total,
            },
            "precision": {"sensitivity for precision": sensitivity, "everyone": tp / total},
        },
    )


RATES = Drill(
    "Rates from a confusion matrix",
    """A model predicted whether each of {total} visitors would enrol. The positive class is "yes".

| Visitors | Actual no | Actual yes |
|---|--:|--:|
| Predicted no | {tn} | {fn} |
| Predicted yes | {fp} | {tp} |""",
    [
        Step("accuracy", "Accuracy", "right predictions ÷ everyone", "({tp} + {tn}) ÷ {total}"),
        Step(
            "specificity",
            "Specificity",
            "right noes ÷ all who are actually no",
            "{tn} ÷ ({fp} + {tn})",
        ),
        Step(
            "sensitivity",
            "Sensitivity",
            "right yeses ÷ all who are actually yes",
            "{tp} ÷ ({tp} + {fn})",
        ),
        Step(
            "precision",
            "Precision",
            "right yeses ÷ all who were predicted yes",
            "{tp} ÷ ({tp} + {fp})",
        ),
    ],
    {
        "error rate": "That is the error rate. Accuracy counts the right predictions.",
        "positives only": "A right no counts too. Add both kinds of right prediction.",
        "sensitivity for specificity": "That is sensitivity. Specificity is about actual noes.",
        "row": "That starts from those predicted no. Start from those who are actually no.",
        "precision for sensitivity": "That is precision, which starts from those predicted yes. "
        "Sensitivity starts from those who are actually yes.",
        "specificity for sensitivity": "That is specificity. Sensitivity is about actual yeses.",
        "sensitivity for precision": "That is sensitivity, which starts from those who are "
        "actually yes. Precision starts from those predicted yes.",
        "everyone": "That divides by everyone. This rate looks at one row or one column only.",
    },
    _invent,
)
