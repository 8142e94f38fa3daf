import json

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

import fsel
from fsel.corpus.corpus import Corpus
from fsel.model.held_out import Predictions
from tests.messages import support_messages

NEW = [*support_messages(60, seed=1).text, "", "Nothing known here"]


@pytest.mark.parametrize("dropped", [[], ["refund"]])
@pytest.mark.parametrize(
    ("classifier", "steps"),
    [
        ("nb", [MultinomialNB()]),
        ("lr", [FunctionTransformer(np.log1p), LogisticRegression(max_iter=300)]),
        ("svm", [FunctionTransformer(np.log1p), LinearSVC(random_state=0)]),
    ],
)
def test_a_saved_model_predicts_as_scikit_learn_does(tmp_path, classifier, steps, dropped):
    corpus = fsel.load(support_messages(), drop_classes=dropped)
    options = {"word_pairs": True, "stop_words": ["chip"]}
    matrix = fsel.vectorize(corpus, **options)
    model = fsel.train(matrix, "vr", "ig", n_features=30, classifier=classifier)
    model.save(tmp_path / "model.json")
    loaded = fsel.load_model(tmp_path / "model.json")
    expected = make_pipeline(fsel.Vectorizer(**options), fsel.VariableRanking("ig", 30), *steps)
    expected.fit(corpus.texts, corpus.labels)

    assert loaded.terms == fsel.select(matrix, "vr", "ig", n_features=30)
    assert loaded.predict(NEW).tolist() == expected.predict(NEW).tolist()
    np.testing.assert_array_equal(loaded.predict_proba(NEW), model.predict_proba(NEW))
    if classifier != "svm":
        np.testing.assert_allclose(loaded.predict_proba(NEW), expected.predict_proba(NEW))


@pytest.mark.parametrize("classifier", ["nb", "svm"])
def test_a_scored_models_confidence_is_about_its_accuracy(docs, classifier):
    is_test = np.arange(len(docs.y)) % 3 == 0
    train, test = docs.corpus.subset(~is_test), docs.corpus.subset(is_test)
    model = fsel.train(train, "aloft", classifier=classifier, folds=3)
    confidence = model.predict_proba(test.texts).max(axis=1)
    assert confidence.mean() == pytest.approx((model.predict(test.texts) == test.labels).mean(), abs=0.05)
    assert confidence.max() < 0.9999


def test_the_words_that_decided_by_hand():
    """Food has bread 3, goal 1 of 4, after smoothing. Sport has bread 1, goal 4 of 5."""
    corpus = Corpus("tiny", ["food", "sport"], ["bread bread", "goal goal goals"])
    explanation = fsel.train(fsel.vectorize(corpus), "aloft").explain("Breads, more BREAD and a goal!")
    for_bread, for_goal = 2 * np.log((3 / 4) / (1 / 5)), np.log((1 / 4) / (4 / 5))
    assert (explanation.label, explanation.runner_up) == ("food", "sport")
    assert explanation.words == pytest.approx({"bread": for_bread, "goal": for_goal})
    assert explanation.confidence == pytest.approx(1 / (1 + np.exp(-for_bread - for_goal)))
    assert "".join(text for text, _ in explanation.pieces) == "Breads, more BREAD and a goal!"
    assert [text for text, weight in explanation.pieces if weight] == ["Breads", "BREAD", "goal"]


def test_a_text_with_none_of_the_terms_is_no_confident_answer():
    corpus = Corpus("skewed", ["ham"] * 99 + ["spam"], ["lunch"] * 99 + ["prize"])
    explanation = fsel.train(fsel.vectorize(corpus, min_df=1)).explain("Something else")
    assert (explanation.confidence, explanation.words) == (0, {})
    assert "none of the model's terms" in str(explanation)


def test_a_model_of_a_ready_made_matrix_takes_lists_of_terms(toy):
    model = fsel.train(toy, fef="s")
    expected = MultinomialNB().fit(toy.X[:, [1, 3, 5, 7]], toy.y).predict([[0, 0, 0, 1], [1, 0, 1, 0]])
    assert model.predict(["w8, w1", "w2 w6"]).tolist() == expected.tolist()
    assert model.predict([]).tolist() == []


def test_leaving_the_least_sure_keeps_equally_sure_documents_together():
    held_out = Predictions(
        np.arange(5), np.ones(5), np.array([0, 0, 1, 0, 1]), np.array([0, 0.5, 0.5, 0.7, 0.9])
    )
    assert [held_out.leaving(share) for share in (0, 0.4, 0.6)] == [
        (0, 0, 0.4),
        (0.2, 0.5, 0.5),
        (0.6, 0.7, 0.5),
    ]


def test_the_models_score_is_the_comparisons(messages):
    held_out = fsel.train(messages, "aloft", time_column="date").held_out
    assert held_out.accuracy == fsel.compare(messages, time_column="date").folds.micro_f1[0]


@pytest.mark.parametrize(
    ("classifier", "why"), [("knn", "training documents"), ("rf", "trees"), ("ensemble", "nine")]
)
def test_the_other_classifiers_say_why_not(toy, classifier, why):
    with pytest.raises(fsel.InputError, match=f"{why}.*nb, lr, svm"):
        fsel.train(toy, classifier=classifier)


def test_a_bad_model_file_gets_a_message(toy, tmp_path):
    path = tmp_path / "model.json"
    fsel.train(toy).save(path)
    whole = path.read_bytes()
    content = json.loads(whole)

    def refused(data, words):
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        with pytest.raises(fsel.InputError, match=words):
            fsel.load_model(path)

    for length in range(0, len(whole) - 2, 7):
        refused(whole[:length], "damaged or cut short")
    refused(content | {"bias": [0, 0]}, "damaged")
    refused({key: value for key, value in content.items() if key != "terms"}, "damaged")
    refused(content | {"format_version": 3}, "newer fsel")
    for other in (b"\x80\x04\x95" * 20, b"[" * 100_000, [1], {"format": "fsel-experiment"}):
        refused(other, "no fsel model")
    path.write_text(json.dumps(content, indent=4), "utf-8-sig", newline="\r\n")  # as an editor leaves it
    assert fsel.load_model(path).terms == content["terms"]


@pytest.mark.parametrize(
    "options",
    [{"word_pairs": 1}, {"stem": np.False_}, {"min_df": np.int64(1)}, {"stop_words": np.array(["chip"])}],
    ids=str,
)
def test_a_model_saves_and_loads_whatever_type_its_options_had(tmp_path, options):
    model = fsel.train(fsel.vectorize(fsel.load(support_messages(60)), **options))
    model.save(tmp_path / "model.json")
    np.testing.assert_array_equal(
        fsel.load_model(tmp_path / "model.json").predict_proba(NEW), model.predict_proba(NEW)
    )


def test_a_switch_that_is_no_truth_value_is_refused():
    with pytest.raises(fsel.InputError, match="word_pairs must be True or False"):
        fsel.vectorize(fsel.load(support_messages(60)), word_pairs="no")
