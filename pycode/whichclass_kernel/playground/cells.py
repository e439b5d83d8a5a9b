"""Writes a plan as short cells that a beginner can read and change."""

from whichclass_kernel.playground.plan import MODELS, Plan, Scoring
from whichclass_kernel.playground.python_text import assign_list, comment, literal

LARGEST_K = 25
Lines = list[str]


def write_cells(plan: Plan) -> list[dict[str, str]]:
    """Each cell's title and code, in order."""
    cells = {
        "Read the table": _read(plan),
        "Split the rows": _split(plan),
        "Prepare the features": _prepare(plan),
        "Fit the model": _fit(plan),
        "Compare with the naive rule": _compare(plan),
        "Choose a cutoff": _cutoff(plan),
        "Confusion matrix": [
            comment("The test: the validation rows played no part in the model or the cutoff."),
            "scores = model.probability(X_valid, of=positive)",
            "wc.confusion(y_valid, scores, positive=positive, cutoff=cutoff)",
        ],
        "Gains": [
            comment("Work down from the highest score. How soon do you find the positives?"),
            "gains = wc.gains(y_valid, scores, positive=positive)",
            "gains.plot()",
            "gains",
        ],
        "ROC curve": [
            comment("Every cutoff at once. An AUC of 0.5 is guessing, and 1 is perfect."),
            "roc = wc.roc(y_valid, scores, positive=positive)",
            "roc.plot()",
            "roc",
        ],
    }
    if plan.scoring:
        cells["Score the new records"] = _score(plan, plan.scoring)
        cells["Save the results"] = _save(plan.scoring)
    return [{"title": title, "code": "\n".join(lines)} for title, lines in cells.items()]


def _noted(plan: Plan, topic: str, *code: str) -> Lines:
    """The plan's note on a topic and the code that acts on it, or nothing if it has none."""
    return [comment(plan.notes[topic]), *code] if topic in plan.notes else []


def _paragraphs(*groups: Lines) -> Lines:
    return [line for group in groups if group for line in ["", *group]][1:]


def _read(plan: Plan) -> Lines:
    retype = [
        *(_noted(plan, "codes") or [comment("These columns hold categories.")]),
        assign_list("labels", plan.retyped),
        'data[labels] = data[labels].astype("category")',
    ]
    merge = [
        "is_positive = data[target] == positive",
        *["positive = str(positive)"] * (not isinstance(plan.positive, str)),
        'data[target] = is_positive.map({True: positive, False: "not " + positive})',
    ]
    return _paragraphs(
        ["import pandas as pd", "import whichclass as wc"],
        [
            f"data = {plan.source.code}",
            f"target = {literal(plan.target)}  # the column to predict",
            f"positive = {literal(plan.positive)}  # the class you are looking for",
            *_noted(plan, "useless"),
            assign_list("features", plan.features),
        ],
        _noted(plan, "unlabelled", "data = data.dropna(subset=[target])"),
        _noted(plan, "merged", *merge),
        retype if plan.retyped else [],
        [*_noted(plan, "rare"), "data[target].value_counts().to_frame()"],
    )


def _split(plan: Plan) -> Lines:
    return [
        comment("The model learns from 60% of the rows. The rest are kept back to test it."),
        *_noted(plan, "size"),
        "train, valid = wc.split(data, stratify=target, train_size=0.6, seed=1)",
        'print(len(train), "training rows and", len(valid), "validation rows")',
    ]


def _prepare(plan: Plan) -> Lines:
    fills = plan.model != "naive-bayes" and bool({"gaps", "scoring"} & set(plan.notes))
    typical, steps = [], "table[features]"
    if fills:
        commonest = "typical = train[features].mode().iloc[0].to_dict()"
        typical = [commonest if plan.categories else "typical = train[features].median()"]
        if plan.categories and plan.numbers:
            typical.append("typical.update(train[features].median(numeric_only=True))")
        steps += ".fillna(typical)"
    if plan.model == "knn" and plan.categories:
        steps = f'pd.get_dummies(\n        {steps}, prefix_sep=": ", dtype=int\n    )'
    unsaid = [comment("A gap in a new record gets the typical value of the training rows.")]
    return _paragraphs(
        [*(_noted(plan, "gaps") or unsaid * fills), *typical],
        [
            comment("Training, validation and new rows all go through the same steps."),
            *_noted(plan, "categories"),
            "def prepare(table):",
            f"    return {steps}",
        ],
        [
            "X_train, y_train = prepare(train), train[target]",
            "X_valid, y_valid = prepare(valid), valid[target]",
            "X_train.head()",
        ],
    )


def _fit(plan: Plan) -> Lines:
    settings = []
    if plan.model == "logistic":
        return [
            comment("Logistic regression has no setting to tune."),
            "model = wc.LogisticRegression(positive=positive).fit(X_train, y_train)",
            "model.summary()",
        ]
    if plan.model == "knn":
        make, what = "wc.KNN(scale=True)", "odd k"
        settings.append(f"k=range(1, {min(LARGEST_K, plan.smallest_round) + 1}, 2)")
    else:
        make, what = "wc.NaiveBayes()", "setting"
        settings += ["smoothing=[1, 0.1, 5]"] * bool(plan.categories)
        settings += ['density=["normal", "kernel"]'] * (bool(plan.numbers) and not plan.is_large)
    if not settings:
        return [
            comment(
                "Each feature gets a bell curve in each class. On this many rows the other "
                'choice, density="kernel", is slow, so it is not tried.'
            ),
            f"model = {make}.fit(X_train, y_train)",
            "model.summary()",
        ]
    metric = 'metric="auc", positive=positive' if plan.has_two_classes else 'metric="accuracy"'
    return [
        comment(f"Cross-validate each {what} on the training rows, and keep the best."),
        "search = wc.tune(",
        f"    {make}, X_train, y_train,",
        f"    {', '.join(settings)},",
        f"    folds={plan.folds}, {metric},",
        ")",
        "model = search.best_model",
        "search",
    ]


def _compare(plan: Plan) -> Lines:
    name = f"{MODELS[plan.model]}:"
    every_class = _noted(
        plan, "classes", "wc.confusion(y_valid, model.predict(X_valid), positive=positive)"
    )
    return _paragraphs(
        [
            comment("The naive rule always predicts the commonest class. Can the model beat it?"),
            "naive = wc.NaiveRule().fit(X_train, y_train)",
            'print(f"Naive rule: {naive.score(X_valid, y_valid):.1%} correct")',
            f'print(f"{name} {{model.score(X_valid, y_valid):.1%}} correct")',
        ],
        every_class,
    )


def _cutoff(plan: Plan) -> Lines:
    return _paragraphs(
        [
            comment("Score each training row with a model that did not learn from it."),
            "held_out = wc.cross_validate(",
            f"    model, X_train, y_train, folds={plan.folds}, positive=positive",
            ").out_of_fold",
        ],
        [
            comment("Is a miss worse than a false alarm? Then raise cost_fn and run again."),
            "best = wc.best_cutoff(",
            "    y_train, held_out, positive=positive, cost_fp=1, cost_fn=1",
            ")",
            "cutoff = best.cutoff",
            "best",
        ],
    )


def _score(plan: Plan, scoring: Scoring) -> Lines:
    score, predicted, flagged, note = (
        f"results[{literal(name)}]" for name in scoring.headings.values()
    )
    # Beside a record with no score, whole numbers and True would otherwise turn into 1.0.
    whole = ".astype(object)" * scoring.has_blank_rows
    if plan.has_two_classes:
        verdict = [
            "negative = model.classes_[model.classes_ != positive][0]",
            "names = {True: positive, False: negative}",
            f"{predicted} = (new_scores > cutoff).map(names){whole}",
        ]
    else:
        verdict = [
            f"{predicted} = pd.Series(model.predict(X_new), rows.index){whole}",
            f"{flagged} = new_scores > cutoff",
        ]
    start = ["results = new.copy()"]
    if scoring.original != scoring.source:
        start = [
            comment("Read it again untidied, so that your own columns come back as written."),
            f"results = {scoring.original.code}",
        ]
    return _paragraphs(
        [*_noted(plan, "skipped"), f"new = {scoring.source.code}"],
        [
            comment("Match the columns by name, in any order."),
            *_noted(plan, "scoring"),
            "rows, notes = wc.line_up(new, like=train[features])",
            *['rows = rows.dropna(how="all")'] * scoring.has_blank_rows,
            "X_new = prepare(rows)",
            "new_scores = pd.Series(model.probability(X_new, of=positive), rows.index)",
        ],
        [*start, f"{score} = new_scores", *verdict, f"{note} = notes", "results"],
    )


def _save(scoring: Scoring) -> Lines:
    csv, xlsx = (
        f"wc.write_table(results, {literal(scoring.stem + suffix)})" for suffix in (".csv", ".xlsx")
    )
    if scoring.is_large:
        return [
            csv,
            comment("An Excel file this long is slow to write. For one, add:"),
            f"# {xlsx}",
        ]
    return [comment("The same table twice. Download the one you prefer."), xlsx, csv]
