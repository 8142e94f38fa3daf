from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, TimeSeriesSplit, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import fsel
from tests.messages import support_messages

ROWS = support_messages()


def pipeline():
    return make_pipeline(fsel.Vectorizer(), fsel.ALOFT(), MultinomialNB())


def matrix_of(rows):
    return fsel.vectorize(fsel.load(rows, text_column="text", label_column="label"))


def rows_trained_on(rows, **split):
    """For each split, the rows that a selector is really given and the rows that are scored."""
    seen = []

    class Spy(SelectKBest):
        def fit(self, X, y):
            seen.append(X[:, 0].toarray().ravel().astype(int) - 1)
            return super().fit(X, y)

    numbers = np.arange(len(rows))
    counts = pd.DataFrame({"number": numbers + 1, "a": numbers % 3, "b": numbers % 2, "label": rows.label})
    corpus = replace(fsel.load(counts), columns=rows[["date", "author", "split"]].to_dict("list"))
    result = fsel.compare(fsel.vectorize(corpus), [Spy(k=2)], **split)
    assert len(seen) == len(result.scores)
    return [
        (rows.iloc[train], rows.iloc[score.held_out])
        for train, score in zip(seen, result.scores, strict=True)
    ]


def test_no_group_reaches_training_however_it_is_spelt():
    rows = ROWS.assign(author=[name.upper() if i % 2 else name for i, name in enumerate(ROWS.author)])
    splits = rows_trained_on(rows, group_column="author", folds=5)
    for train, test in splits:
        assert set(train.author.str.lower()).isdisjoint(test.author.str.lower())
    assert sorted(pd.concat([test for _, test in splits]).index) == list(range(300))


def test_no_later_date_reaches_training_and_an_undated_row_is_on_neither_side():
    rows = ROWS.assign(date=ROWS.date.mask(ROWS.index < 10, ""))
    ((train, test),) = rows_trained_on(rows, time_column="date")
    assert "" < train.date.min() <= train.date.max() < test.date.min()
    assert len(train) + len(test) == 290
    assert len(test) == pytest.approx(58, abs=3)


def test_a_split_column_leaves_validation_rows_out():
    rows = ROWS.assign(split=ROWS.split.mask(ROWS.index < 10, "dev"))
    ((train, test),) = rows_trained_on(rows, split_column="split")
    assert (set(train.split), set(test.split), len(train) + len(test)) == ({"train"}, {"test"}, 290)
    assert (
        "10 documents whose “split” is “dev”" in fsel.compare(matrix_of(rows), split_column="split").notes[0]
    )


@pytest.mark.parametrize(
    "splitter", [KFold(4), TimeSeriesSplit(3), ShuffleSplit(3, train_size=0.3, test_size=0.2, random_state=0)]
)
def test_a_splitter_gives_scikit_learns_scores(messages, splitter):
    expected = cross_val_score(
        pipeline().set_params(vectorizer__min_df=2), ROWS.text, ROWS.label, cv=splitter
    )
    assert fsel.compare(messages, ["aloft"], folds=splitter).folds.micro_f1.tolist() == pytest.approx(
        expected
    )


def test_the_stricter_test_knows_a_splitters_own_ratio(messages):
    splitter = ShuffleSplit(5, train_size=0.3, test_size=0.6, random_state=0)
    assert fsel.compare(messages, folds=splitter).test_per_training == 2


def test_a_test_set_and_a_split_column_give_the_pipelines_score(messages):
    train, test = ROWS[ROWS.split == "train"], ROWS[ROWS.split == "test"]
    expected = pipeline().fit(train.text, train.label).score(test.text, test.label)
    by_file = fsel.compare(
        matrix_of(train), ["aloft"], test=fsel.load(test.assign(label=test.label.str.title()))
    )
    by_column = fsel.compare(messages, ["aloft"], split_column="split")
    assert by_file.folds.micro_f1.item() == by_column.folds.micro_f1.item() == expected


@pytest.mark.parametrize("way", ["test", "split_column", "time_column", "group_column", "folds"])
def test_random_labels_stay_at_chance(way):
    """Of 2,000 words, some always suit the labels. A selector that had seen the test documents would find them."""
    random = np.random.default_rng(1)
    words = ["".join(random.choice(list("bcdfgklmnp"), 7)) for _ in range(2_000)]
    rows = support_messages(2_000).assign(
        text=[" ".join(random.choice(words, 12)) for _ in range(2_000)],
        label=random.choice(["a", "b"], 2_000),
    )
    arguments = {
        "test": fsel.load(rows[1_400:]),
        "split_column": "split",
        "time_column": "date",
        "group_column": "author",
        "folds": TimeSeriesSplit(3),
    }
    matrix = matrix_of(rows[:1_400] if way == "test" else rows)
    result = fsel.compare(matrix, ["aloft", "vr", "all"], n_features=[100, 500], **{way: arguments[way]})
    assert result.summary.query("measure == 'micro_f1'")["mean"].between(0.43, 0.57).all()
    learnt_by_heart = fsel.train(matrix, "vr", n_features=500).predict(matrix.corpus.texts) == matrix.y
    assert learnt_by_heart.mean() > 0.7


def test_repeats_and_new_classes_are_told(messages):
    test = support_messages(20, seed=5)
    test.loc[:2, "text"] = ROWS.text[:3].str.upper()
    test.loc[18:, "label"] = "loan"
    result = fsel.compare(messages, test=fsel.load(test))
    assert result.notes == (
        "Of the 20 test documents, 3 repeat a training one. Repeats flatter the score.",
        "Training has no document of “loan”, so 2 test documents can only be classified wrongly.",
    )
    assert result.folds.micro_f1[0] == pipeline().fit(ROWS.text, ROWS.label).score(test.text, test.label)


def test_a_ready_made_test_set_is_matched_by_the_names_of_its_terms():
    counts = pd.DataFrame({"tea": [2, 1, 0, 0], "goal": [0, 0, 1, 2], "label": list("aabb")})
    test = counts[["goal", "label", "tea"]].assign(unknown=[1, 0, 1, 3])
    assert fsel.compare(fsel.vectorize(fsel.load(counts)), test=fsel.load(test)).folds.micro_f1.tolist() == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"time_column": "when"}, "no column “when”.*“date”"),
        ({"time_column": "author"}, "is not a date"),
        ({"split_column": "author"}, "mark some rows train"),
        ({"time_column": "date", "group_column": "author"}, "Choose one way"),
        ({"time_column": ["date"]}, "one name"),
        ({"time_column": "date", "date_order": "uk"}, "Unknown date order"),
        ({"test": "test.csv"}, "used as a test set"),
        ({"test": fsel.load("toy")}, "one has texts and one has counts"),
        ({"test": fsel.load(ROWS, label_column="split")}, "none of the classes"),
        ({"folds": GroupKFold(3)}, "group_column"),
        ({"folds": KFold(3), "group_column": "author"}, "divides a group"),
        ({"folds": [([0, 1, 2], [2, 3])]}, "both its sides"),
        ({"folds": [([0, 1], [999])]}, "rows of this matrix"),
        ({"folds": object()}, "folds"),
        ({"folds": 2.5}, "whole number"),
    ],
)
def test_a_split_that_cant_be_made_says_why(messages, arguments, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.compare(messages, **arguments)


def test_banking77_equals_the_pipeline(benchmark_corpus, tmp_path):
    corpus, test = benchmark_corpus("banking77"), benchmark_corpus("banking77-test")
    expected = pipeline().fit(corpus.texts, corpus.labels)
    matrix = fsel.vectorize(corpus)
    assert fsel.compare(matrix, test=test).folds.micro_f1[0] == expected.score(test.texts, test.labels)
    fsel.train(matrix, "aloft").save(tmp_path / "model.json")
    model = fsel.load_model(tmp_path / "model.json")
    assert model.predict(test.texts).tolist() == expected.predict(test.texts).tolist()
    np.testing.assert_allclose(model.predict_proba(test.texts), expected.predict_proba(test.texts))
