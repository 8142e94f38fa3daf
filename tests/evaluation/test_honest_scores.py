"""With no options, a score is not flattered by copies, by uneven folds or by one large class."""

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_score

import fsel
from fsel.corpus.corpus import Corpus
from fsel.evaluation.keys import Key
from fsel.report.comparison_tables import score_caption, score_table
from fsel.study.comparing import run_comparison
from fsel.study.spec import Spec
from tests.messages import support_messages

ALOFT = Key("aloft", "chi", "nb")


@pytest.fixture(scope="module")
def pasted_twice():
    """Random words under random labels, so that only a copy's label can be learnt. The copies are retyped."""
    random = np.random.default_rng(0)
    words = [f"{a}{b}{c}x" for a in "bdfgklmnpr" for b in "aiou" for c in "bdgkmnptvz"]
    texts = [" ".join(random.choice(words, 8)) for _ in range(200)]
    labels = random.choice(["a", "b"], 200).tolist()
    return Corpus("twice", labels * 2, texts + [f" {text.upper()}!" for text in texts])


def test_copies_of_a_text_stay_in_one_of_ten_folds(pasted_twice):
    matrix = fsel.vectorize(pasted_twice, language="none")
    result = fsel.compare(matrix, ["all"])
    assert result.n_folds == 10
    for score in result.scores:
        assert set(score.held_out % 200) == set(score.held_out[score.held_out < 200])
    assert result.folds.micro_f1.mean() == pytest.approx(0.5, abs=0.11)  # three standard errors
    assert fsel.compare(matrix, ["all"], group_duplicates=False).folds.micro_f1.mean() > 0.7


def test_the_paper_preset_keeps_the_papers_folds(pasted_twice):
    matrix = fsel.vectorize(pasted_twice, "paper")
    plain = StratifiedKFold(10, shuffle=True, random_state=0).split(matrix.X, matrix.y)
    scores = fsel.compare(matrix, ["all"]).scores
    assert [score.held_out.tolist() for score in scores] == [held_out.tolist() for _, held_out in plain]


def test_a_groups_fold_does_not_train_on_a_copy_from_another_group(pasted_twice):
    desks = [f"desk {row % 7}" for row in range(400)]
    frame = pd.DataFrame({"text": pasted_twice.texts, "label": pasted_twice.labels, "desk": desks})
    result = fsel.compare(fsel.vectorize(fsel.load(frame), language="none"), ["all"], group_column="desk")
    assert result.n_folds == 7
    assert result.folds.micro_f1.mean() == pytest.approx(0.5, abs=0.11)


@pytest.fixture(scope="module")
def one_large_desk():
    frame = support_messages().assign(desk=["large"] * 240 + ["north", "south", "east"] * 20)
    return fsel.vectorize(fsel.load(frame))


def test_uneven_folds_give_one_score_over_all_the_documents(one_large_desk):
    result = fsel.compare(one_large_desk, group_column="desk")
    rows, predicted = result.predictions(ALOFT)
    truth = one_large_desk.codes[rows]
    accuracy = accuracy_score(truth, predicted)
    assert abs(result.values[ALOFT]["micro_f1"].mean() - accuracy) > 0.02  # so a mean of folds would show

    summary = result.summary.query("selector == 'aloft'").set_index("measure")["mean"]
    assert summary["micro_f1"] == pytest.approx(accuracy)
    assert summary["macro_f1"] == pytest.approx(f1_score(truth, predicted, average="macro"))
    held_out = fsel.train(one_large_desk, "aloft", folds=10, group_column="desk").held_out
    assert held_out.accuracy == pytest.approx(accuracy)
    for shown in (result.verdict(), result.to_latex(), score_table(result, ("micro_f1",)).to_string()):
        assert f"{100 * accuracy:.1f}" in shown


def test_a_score_stands_beside_guessing_the_largest_class(topics):
    result = fsel.compare(topics)
    guessing = cross_val_score(DummyClassifier(), topics.X, topics.y, cv=10, scoring="f1_macro").mean()
    assert (result.guessing["micro_f1"], result.guessing["macro_f1"]) == pytest.approx((60 / 130, guessing))
    curve = fsel.compare(topics, ["vr"], n_features=[2, 9])
    for shown in (result.verdict(), curve.verdict(), result.to_latex(), score_caption(result, ("micro_f1",))):
        assert "argest class" in shown and "46.2" in shown


def test_a_cancelled_comparison_counts_the_folds_that_it_has(topics):
    partial = next(result for result in run_comparison(topics, Spec()) if len(result.finished) == 8)
    assert partial.scored_on == "8 of 10 folds"
    assert "Partial: 8 of 10 folds" in partial.to_latex()
    assert "Partial" not in fsel.compare(topics).to_latex()
