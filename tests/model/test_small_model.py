"""The model that `fsel.train` gives with no options: its choices, its score and its confidence."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support

import fsel
from fsel.cli import main
from fsel.model.calibration import Calibration, calibration_error, fit_calibration
from fsel.model.held_out import accuracy_interval
from fsel.model.trials import Trials
from fsel.workers import open_executor
from tests.messages import support_messages

FILLER = [a + b + c for a in "bdfgklmnpr" for b in "aiou" for c in ("x", "z", "v", "k", "p")]


def reviews(count, seed=0, unhappy=0.1):
    """Noisy texts, in which only the pair "not good" tells an unhappy one, and most of the time."""
    random = np.random.default_rng(seed)
    labels = np.where(random.random(count) < unhappy, "unhappy", "happy")
    texts = []
    for label in labels:
        words = list(random.choice(FILLER, 6))
        seems_unhappy = random.random() < (0.6 if label == "unhappy" else 0.03)
        ending = ["so", "not", "good"] if seems_unhappy else ["not", "so", "good"]
        hints = ["broke"] * (random.random() < (0.6 if label == "unhappy" else 0.15))
        texts.append(" ".join(words + hints + ending))
    return pd.DataFrame({"text": texts, "label": labels})


@pytest.fixture(scope="module")
def corpus():
    return fsel.load(reviews(2_000))


@pytest.fixture(scope="module")
def unseen():
    return reviews(6_000, seed=1)


@pytest.fixture(scope="module")
def model(corpus):
    return fsel.train(corpus)


def test_it_finds_the_phrase_and_leaves_the_filler(model):
    assert len(model.terms) <= 10
    assert {"not good", "so not", "so good", "not so"} & set(model.terms)
    assert model.predict(["bax so not good", "bax not so good"]).tolist() == ["unhappy", "happy"]


def test_its_score_and_its_confidence_hold_on_new_documents(model, unseen):
    is_right = model.predict(unseen.text) == unseen.label.to_numpy()
    assert model.held_out.low < is_right.mean() < model.held_out.high
    assert calibration_error(model.predict_proba(unseen.text).max(axis=1), is_right) < 0.03


def test_the_yardsticks_are_a_comparisons_on_the_same_documents():
    matrix = fsel.vectorize(fsel.load(support_messages().groupby("label").head(80)))
    held_out = fsel.train(matrix, n_features=20, folds=4).held_out
    result = fsel.compare(matrix, ["prune", "all"], classifiers=["linear"], n_features=20, folds=4)
    expected = result.summary.query("measure == 'micro_f1'")["mean"].tolist()
    assert [held_out.accuracy, held_out.all_terms] == pytest.approx(expected, abs=0.005)
    assert held_out.majority == pytest.approx(1 / 3)


def test_a_test_set_gives_the_score_and_has_no_say(corpus, model, unseen):
    unseen = pd.concat([unseen, reviews(2_000)[::-50]])  # some repeat a training document
    tested = fsel.train(corpus, test=fsel.load(unseen))
    np.testing.assert_array_equal(tested.predict_proba(unseen.text), model.predict_proba(unseen.text))
    predicted = tested.predict(unseen.text)
    assert tested.held_out.accuracy == pytest.approx(accuracy_score(unseen.label, predicted))
    assert tested.held_out.macro_f1 == pytest.approx(f1_score(unseen.label, predicted, average="macro"))
    precision, recall, *_ = precision_recall_fscore_support(unseen.label, predicted)
    np.testing.assert_allclose(tested.held_out.classes[["precision", "recall"]].T, [precision, recall])


@pytest.mark.parametrize("way", [{"split_column": "split"}, {"time_column": "date"}])
@pytest.mark.parametrize("selector", ["prune", "aloft"])
def test_the_test_rows_of_a_column_have_no_say_either(way, selector):
    rows = support_messages()
    is_test = rows.split == "test" if "split_column" in way else rows.date >= sorted(rows.date)[-40]
    spoilt = rows.assign(label=rows.label.mask(is_test, "refund"), text=rows.text.mask(is_test, "card zebra"))
    one, other = (fsel.train(fsel.load(table), selector, **way) for table in (rows, spoilt))
    assert one.stems == other.stems
    np.testing.assert_array_equal(one.predict_proba(rows.text), other.predict_proba(rows.text))
    assert one.held_out.accuracy != other.held_out.accuracy


@pytest.mark.parametrize("copies", [1, 5])
def test_choosing_the_luckiest_size_doesnt_flatter_the_score(copies):
    """Every size labels at random, so whichever is best on some documents is no better on others."""
    random, fair, luckiest = np.random.default_rng(0), [], []
    texts = np.arange(200).repeat(copies)
    for _ in range(40):
        truth, scores = random.integers(0, 2, 200)[texts], random.normal(size=(15, 200, 2))[:, texts]
        trials = Trials(list(range(400, 100, -20)), [scores], truth, texts, np.zeros((1, 2)))
        fair.append(np.mean(trials.fair_labels(None, None).labels == truth))
        luckiest.append(trials.by_size["micro_f1"][trials.choose(None).size_place])
    assert np.mean(luckiest) > 0.55
    assert np.mean(fair) == pytest.approx(0.5, abs=0.015)


def test_every_group_is_held_out_however_large(monkeypatch):
    monkeypatch.setattr("fsel.model.splitting.ENOUGH_DOCUMENTS", 50)
    corpus = fsel.load(support_messages().assign(desk=["north", "south", "west"] * 100))
    assert fsel.train(corpus).held_out.classes.held_out.sum() == 60
    assert fsel.train(corpus, group_column="desk").held_out.classes.held_out.sum() == 300


def test_what_flatters_a_score_is_told_and_one_training_class_is_refused():
    rows = support_messages(60)
    assert "Repeats flatter the score" in fsel.train(fsel.load(rows), test=fsel.load(rows)).notes[0]
    with pytest.raises(fsel.InputError, match="every training document is labelled “card”"):
        fsel.train(
            fsel.load(rows.assign(split=np.where(rows.label == "card", "train", "test"))),
            split_column="split",
        )


def test_random_labels_stay_at_chance(unseen):
    rows = reviews(600).assign(label=np.random.default_rng(0).permutation(list("abc") * 200))
    model = fsel.train(fsel.load(rows))
    assert model.held_out.low < 1 / 3 < model.held_out.high
    assert model.predict_proba(unseen.text).max(axis=1).mean() < 0.4


def test_it_leans_towards_a_rare_class_where_that_costs_little():
    """Four scores of the rare class fall just short. A lean wins them, for one false alarm."""
    truth = np.array([0] * 96 + [1] * 4)
    scores = np.column_stack([np.zeros(100), np.where((truth == 1) | (np.arange(100) == 0), -0.1, -1)])
    offsets = np.array([[0, 0], [0, 0.2], [0, 2]])
    assert Trials([10], [scores[None]], truth, np.arange(100), offsets).choose(None).lean_place == 1
    scores[:6, 1] = -0.1  # now it costs two points of accuracy
    assert Trials([10], [scores[None]], truth, np.arange(100), offsets).choose(None).lean_place == 0


@pytest.mark.parametrize("share", [0.96, 0.99])
def test_it_finds_the_share_that_is_asked_for_and_is_saved_so(tmp_path, share):
    rows, unseen = support_messages(6_000), support_messages(6_000, seed=1)
    corpus = fsel.load(rows[(rows.label != "refund") | (rows.index < 1_200)])
    model = fsel.train(corpus)
    fsel.train(corpus, find_class="refund", find_share=share).save(tmp_path / "model.json")
    saved, refunds = fsel.load_model(tmp_path / "model.json"), unseen.text[unseen.label == "refund"]
    assert (model.predict(refunds) == "refund").mean() < 0.94
    assert (saved.predict(refunds) == "refund").mean() > share - 0.015
    assert saved.held_out.classes.recall[1] == pytest.approx(share, abs=0.02)
    np.testing.assert_array_equal(saved.predict_proba(refunds), model.predict_proba(refunds))


def test_asking_for_less_than_it_finds_changes_nothing(corpus, model, unseen):
    modest = fsel.train(corpus, find_class="happy", find_share=0.5)
    assert modest.predict(unseen.text).tolist() == model.predict(unseen.text).tolist()


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"find_class": "sad"}, "no class “sad”"),
        ({"find_class": "happy", "find_share": 90}, "0.9 for 90%"),
        ({"find_share": 0.5}, "Name that class"),
    ],
)
def test_a_wish_that_cant_be_met_is_refused(corpus, wish, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.train(corpus, **wish)


def test_what_the_user_has_set_holds(corpus):
    model = fsel.train(corpus, n_features=37, banned=["good"], pinned=["bax"], folds=3)
    assert (len(model.terms), model.terms[0], model.held_out.scored_on) == (37, "bax", "3 folds")
    assert not any("good" in term.split() for term in model.terms)
    words_only = fsel.vectorize(corpus, stop_words=["broke"])
    assert set(fsel.train(words_only).terms) <= set(words_only.terms)


@pytest.mark.slow
def test_workers_give_the_same_model(corpus, model, tmp_path):
    with open_executor(2) as executor:
        fsel.train(corpus, executor=executor).save(tmp_path / "workers.json")
    model.save(tmp_path / "here.json")
    assert (tmp_path / "workers.json").read_bytes() == (tmp_path / "here.json").read_bytes()


def test_the_file_says_all_that_is_needed_to_predict(model, tmp_path):
    """This follows docs/formats.md."""
    model.save(tmp_path / "model.json")
    saved = json.loads((tmp_path / "model.json").read_bytes())
    counts = model.count(["broke broke so not good"]).toarray()[0]
    values = np.log1p(counts) * saved["scales"]
    scores = saved["bias"] + values / np.sqrt(1 + values @ values) @ saved["weights"]
    calibration = saved["calibration"]
    odds = np.exp(
        np.interp(scores.max() - np.median(scores), calibration["leads"], calibration["factors"]) * scores
    )
    expected = (1 - calibration["doubt"]) * odds / odds.sum() + calibration["doubt"] / 2
    np.testing.assert_allclose(model.predict_proba(["broke broke so not good"])[0], expected)
    pd.testing.assert_frame_equal(
        fsel.load_model(tmp_path / "model.json").held_out.classes, model.held_out.classes
    )


@pytest.mark.parametrize("labels", [(2, 10, -1), (True, False, False), (2.0, 10.0, None)], ids=str)
@pytest.mark.parametrize("dtype", [None, "object", "category"])
def test_labels_are_predicted_in_their_own_type(labels, dtype, tmp_path, capsys):
    rows = support_messages(90)[["text", "label"]]
    rows["label"] = pd.Series(
        rows.label.map(dict(zip(("card", "refund", "transfer"), labels, strict=True))), dtype=dtype
    )
    fsel.train(fsel.load(rows)).save(tmp_path / "model.json")
    model, known = fsel.load_model(tmp_path / "model.json"), rows.dropna()
    predicted = model.predict(known.text)
    assert predicted.dtype == (bool if labels[0] is True else int)
    assert model.classes == sorted(set(known.label))
    assert (predicted == known.label.to_numpy()).mean() > 0.85
    assert predicted.tolist() == [
        model.classes[code] for code in model.predict_proba(known.text).argmax(axis=1)
    ]
    known[["text"]].to_csv(tmp_path / "new.csv", index=False)
    assert (
        main(
            [
                "predict",
                str(tmp_path / "model.json"),
                str(tmp_path / "new.csv"),
                "-o",
                str(tmp_path / "out.csv"),
            ]
        )
        == 0
    )
    assert pd.read_csv(tmp_path / "out.csv").label.tolist() == predicted.tolist()


def test_a_corpus_too_small_for_folds_gets_a_model_and_no_score():
    model = fsel.train(
        fsel.load(pd.DataFrame({"text": ["warm bread", "late goal"], "label": ["food", "sport"]}))
    )
    assert model.held_out is None
    assert model.predict(["bread", "goal"]).tolist() == ["food", "sport"]


def test_classes_that_only_the_test_set_has_change_nothing_in_the_model(corpus, model, unseen):
    tested = fsel.train(corpus, test=fsel.load(unseen[:60].assign(label=["angry", "happy", "sad"] * 20)))
    assert tested.classes == ["happy", "unhappy"]
    np.testing.assert_array_equal(tested.predict_proba(unseen.text), model.predict_proba(unseen.text))
    assert tested.held_out.classes.set_index("class").recall["angry"] == 0


def test_the_interval_is_wilsons_and_copies_count_once():
    is_right = np.arange(60) < 45
    expected = binomtest(45, 60).proportion_ci(method="wilson")
    assert accuracy_interval(is_right, np.arange(60)) == pytest.approx(expected, abs=1e-4)
    assert accuracy_interval(is_right.repeat(5), np.arange(60).repeat(5)) == pytest.approx(expected, abs=1e-4)


def test_calibration_finds_the_factor_that_made_the_labels():
    random = np.random.default_rng(0)
    scores = random.normal(size=(20_000, 4))
    truth = (3 * scores + random.gumbel(size=scores.shape)).argmax(axis=1)  # a draw from their softmax
    fitted = fit_calibration(scores, truth)
    assert np.median(fitted.factors) == pytest.approx(3, rel=0.15)
    expected = Calibration(factors=(3,)).probabilities(scores)
    assert np.abs(fitted.probabilities(scores) - expected).mean() < 0.01
