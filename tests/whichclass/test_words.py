import numpy as np
import pandas as pd
import pytest
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

import whichclass as wc
from tests.whichclass.reference import assert_close

TEXTS = ["Win cash now", "win WIN, win a prize!", "See you now", "I’ll see you", "", "cash for you"]
LABELS = ["spam", "spam", "ham", "ham", "ham", "spam"]


def test_counts_ignore_case_punctuation_and_new_words():
    counter = wc.WordCounts(min_count=2).fit(TEXTS)
    assert counter.words_.tolist() == ["cash", "now", "see", "win", "you"]
    assert counter.transform("WIN a yacht... win!").toarray().tolist() == [[0, 0, 0, 2, 0]]
    assert "i'll" in wc.WordCounts().fit(TEXTS).words_


def test_a_table_of_900_million_cells_is_never_built():
    texts = [f"common word{at}" for at in range(30_000)]
    counts = wc.WordCounts().fit_transform(texts)
    assert counts.shape == (30_000, 30_001)
    assert wc.MultinomialNB().fit(counts, [0, 1] * 15_000).predict(counts[-2:]).tolist() == [0, 1]
    assert "30,001 words" in repr(counts)
    with pytest.raises(ValueError, match="too large"):
        counts.toarray()


def test_every_form_of_counts_agrees_with_scikit_learn():
    counts = wc.WordCounts().fit_transform(TEXTS)
    dense = counts.toarray()
    expected = naive_bayes.MultinomialNB(alpha=0.5).fit(dense, LABELS).predict_proba(dense)
    sparse = CountVectorizer(token_pattern=r"[\w’]+").fit_transform(TEXTS)
    frame = pd.DataFrame(dense, columns=counts.words)
    for X in TEXTS, pd.DataFrame({"Message": TEXTS}), counts, dense, dense.tolist(), frame, sparse:
        assert_close(wc.MultinomialNB(smoothing=0.5).fit(X, LABELS).predict_proba(X), expected)


@pytest.mark.parametrize(
    "model", [wc.MultinomialNB(), make_pipeline(wc.WordCounts(), wc.MultinomialNB())]
)
def test_cross_validation_learns_the_vocabulary_in_each_fold(model):
    fold = [0, 1, 0, 1, 0, 1]
    theirs = make_pipeline(CountVectorizer(token_pattern=r"[\w’]+"), naive_bayes.MultinomialNB())
    options = {"cv": PredefinedSplit(fold), "method": "predict_proba"}
    expected = cross_val_predict(theirs, TEXTS, LABELS, **options)
    assert_close(wc.cross_validate(model, TEXTS, LABELS, folds=fold).probabilities, expected)
    assert_close(cross_val_predict(model, TEXTS, LABELS, **options), expected)


def test_the_message_column_is_found_by_name():
    model = wc.MultinomialNB().fit(pd.Series(TEXTS, name="Message"), LABELS)
    new = pd.DataFrame({"Id": [7], "Message": ["win"]})
    for record in new, new.iloc[0], new["Message"], {"Message": "win"}, "win":
        assert model.predict(record).tolist() == ["spam"]


def test_telling_words_and_explain():
    model = wc.MultinomialNB().fit(TEXTS, LABELS)
    assert model.telling_words(1, of="spam") == {"win": pytest.approx((5 / 20) / (1 / 15))}
    assert "win" in repr(model.summary())
    shown = model.explain("win win, you yacht")
    assert list(shown.likelihoods) == ["win", "you"]
    assert_close(shown.products, shown.priors * np.prod(list(shown.likelihoods.values()), axis=0))
    assert_close(shown.probabilities, model.predict_proba("win win you")[0])


def test_a_zero_in_every_class_names_the_words():
    with pytest.warns(UserWarning, match="'see', 'win'.*smoothing"):
        wc.MultinomialNB(smoothing=0).fit(TEXTS, LABELS).predict("win see")


def test_mistakes_are_named():
    model = wc.MultinomialNB().fit(wc.WordCounts().fit_transform(["a b", "b c"]), [0, 1])
    with pytest.raises(ValueError, match="different vocabulary"):
        model.predict(wc.WordCounts().fit_transform(["x y z"]))
    with pytest.raises(ValueError, match="count the new messages"):
        model.predict(["a b"])
    with pytest.raises(ValueError, match="missing in row 1"):
        wc.WordCounts().fit(["a", None])
    with pytest.raises(ValueError, match="'x1' has a negative"):
        wc.MultinomialNB().fit([[1, -1], [0, 2]], [0, 1])
