"""A drill on the distance between two rows, once their features are scaled."""

import math
from random import Random

from whichclass_site.blocks.drills.model import Drill, Problem, Step


def _invent(random: Random) -> Problem:
    age_sd, income_sd = random.choice([5, 8, 10]), random.choice([10, 20, 25]) * 1000
    age_gap = random.choice([gap for gap in range(3, 2 * age_sd + 1) if gap * 10 % age_sd == 0])
    income_gap = random.randint(3, 25) * income_sd // 10
    age, income = random.randint(20, 45), random.randint(30, 70) * 1000
    age_z, income_z = age_gap / age_sd, income_gap / income_sd
    return Problem(
        given={
            "first_age": age,
            "second_age": age + age_gap,
            "age_sd": age_sd,
            "first_income": income,
            "second_income": income + income_gap,
            "income_sd": income_sd,
        },
        answers={
            "age": age_z,
            "age_squared": age_z**2,
            "income": income_z,
            "income_squared": income_z**2,
            "distance": math.hypot(age_z, income_z),
        },
        slips={
            "age": {"unscaled": age_gap, "negative": -age_z},
            "age_squared": {"unscaled": age_gap**2},
            "income": {"unscaled": income_gap, "negative": -income_z},
            "income_squared": {"unscaled": income_gap**2},
            "distance": {
                "unscaled": math.hypot(age_gap, income_gap),
                "no root": age_z**2 + income_z**2,
                "manhattan": age_z + income_z,
            },
        },
    )


DISTANCE = Drill(
    "A scaled distance",
    """How far apart are the two visitors, by Euclidean distance, once both features are z-scores?

| Visitor | Age | Income |
|---|--:|--:|
| First | {first_age} | {first_income} |
| Second | {second_age} | {second_income} |
| Standard deviation of all visitors | {age_sd} | {income_sd} |""",
    [
        *(
            step
            for name in ("age", "income")
            for step in (
                Step(
                    name,
                    f"Scaled gap in {name}",
                    "(larger − smaller) ÷ the standard deviation",
                    f"({{second_{name}}} − {{first_{name}}}) ÷ {{{name}_sd}}",
                ),
                Step(
                    f"{name}_squared",
                    f"The {name} gap, squared",
                    "the scaled gap × itself",
                    f"{{{name}}} × {{{name}}}",
                ),
            )
        ),
        Step(
            "distance",
            "Distance",
            "the square root of the total of the squares",
            "√({age_squared} + {income_squared})",
        ),
    ],
    {
        "unscaled": "That is unscaled, so income would swamp age. First divide each gap by its "
        "standard deviation.",
        "negative": "The size is right, and squaring would remove the sign. For this step, take "
        "the smaller from the larger.",
        "no root": "That is the squared distance. Take its square root.",
        "manhattan": "That adds the gaps, which is Manhattan distance. Add their squares, then "
        "take the square root.",
    },
    _invent,
)
