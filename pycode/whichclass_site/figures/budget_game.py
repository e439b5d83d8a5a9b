"""Rounds of forty real survey respondents, with the scores of a model that has not seen them."""

from typing import Any

import pandas as pd

import whichclass as wc
from whichclass_site.figures import Figure

# The player and the model see the same three facts. Nobody is asked to choose by sex or ethnicity.
FEATURES = ["Age", "Education", "MaritalStatus"]
APPLICANTS, BUDGET, ROUNDS = 40, 8, 5
# The course's usual seed. The rounds are the first rows of one shuffle, however the model fares.
SEED = 1
CARD_WORDS = {
    "Under 9th": "Below grade 9",
    "9-11th": "Grades 9 to 11",
    "High School": "High school",
    "Some College": "Some college",
    "Living with partner": "With partner",
}


def _round(rows: pd.DataFrame) -> dict[str, Any]:
    gains, poor = wc.gains(rows["Poverty"], rows["Score"]), rows["Poverty"].sum()
    return {
        "applicants": [
            {
                "age": row["Age"],
                "education": CARD_WORDS.get(row["Education"], row["Education"]),
                "marital": CARD_WORDS.get(row["MaritalStatus"], row["MaritalStatus"]).lower(),
                "poor": row["Poverty"],
                "score": round(row["Score"], 6),
            }
            for row in rows.to_dict("records")
        ],
        "reached": [
            round(gains.captured_at(grants / len(rows)) * poor, 2)
            for grants in range(len(rows) + 1)
        ],
    }


def build() -> Figure:
    train, valid = wc.split(wc.load("poverty"), stratify="Poverty", train_size=0.6, seed=SEED)
    model = wc.NaiveBayes().fit(train[FEATURES], train["Poverty"])
    valid = valid.assign(Score=model.predict_proba(valid[FEATURES])[:, 1])
    gains = wc.gains(valid["Poverty"], valid["Score"])
    captured = [round(gains.captured_at(n / APPLICANTS), 4) for n in range(APPLICANTS + 1)]
    shuffled = valid.sample(frac=1, random_state=SEED)
    starts = range(0, ROUNDS * APPLICANTS, APPLICANTS)
    return Figure(
        title=f"{BUDGET} grants, {APPLICANTS} applicants",
        caption=(
            "With money for a fifth of the applicants, what counts is the order you put them in. "
            "A lottery reaches 20% of the poor. Naive Bayes, given the same three facts as you, "
            f"reaches {captured[BUDGET]:.0%} in the long run. The applicants are real survey "
            "respondents (NHANES 2017-2018), drawn at random from rows that the model has not seen."
        ),
        things_to_try=[
            "Decide on a rule before you pick. After the reveal, whom did the model put first?",
            f"Play all {ROUNDS} rounds. Would one round have been enough to judge the model?",
        ],
        data={
            "budget": BUDGET,
            "rounds": [_round(shuffled.iloc[start : start + APPLICANTS]) for start in starts],
            "overall": {"rows": len(valid), "captured": captured},
        },
        wide_height=605,
        narrow_height=1135,
    )
