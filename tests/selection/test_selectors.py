import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import fsel
from fsel.registry import FEFS
from fsel.selection.aloft_by_class import ALOFTByClass
from fsel.selection.cmim import CMIM
from fsel.selection.coverage import coverage_curve, greedy_cover, left_empty
from fsel.selection.memory import training_of
from fsel.selection.mrmr import MRMR
from fsel.selection.training import TrainingFold


@st.composite
def corpora(draw):
    n, width = draw(st.integers(2, 14)), draw(st.integers(1, 9))
    X = draw(arrays(np.int64, (n, width), elements=st.sampled_from([0, 0, 0, 1, 2]), fill=st.nothing()))
    return X, np.array([0, 1, *draw(st.lists(st.integers(0, 2), min_size=n - 2, max_size=n - 2))])


def algorithm_2(X, scores):
    selected = []
    for document in X:
        best_score, best = -np.inf, None
        for h, weight in enumerate(document):
            if weight > 0 and float(f"{scores[h]:.11e}") > best_score:
                best_score, best = float(f"{scores[h]:.11e}"), h
        if best is not None and best not in selected:
            selected.append(best)
    return selected


@given(corpora(), st.sampled_from(["chi", "ig", "bns", "dfs"]))
def test_aloft_by_class_equals_a_literal_loop(corpus, fef):
    X, y = corpus
    selected = []
    for document, label in zip(X, y, strict=True):
        scores = [float(f"{score:.11e}") for score in fsel.score_terms(X, y == label, fef)]
        terms = [term for term, count in enumerate(document) if count > 0]
        inside, outside = X[y == label] > 0, X[y != label] > 0
        for_it = [t for t in terms if inside[:, t].sum() * len(outside) > outside[:, t].sum() * len(inside)]
        if terms:
            pick = max(for_it, key=scores.__getitem__) if for_it else min(terms, key=scores.__getitem__)
            selected += [pick] * (pick not in selected)
    assert ALOFTByClass(fef).fit(X, y).selected_.tolist() == selected


def test_aloft_by_class_learns_from_the_training_fold_only_and_takes_bans_and_pins(topics):
    held_out = np.arange(0, 130, 4)
    kept = np.delete(np.arange(130), held_out)
    in_a_fold = ALOFTByClass(banned=[0], pinned=[59]).fit_training(
        TrainingFold(training_of(topics), held_out)
    )
    alone = ALOFTByClass(banned=[0], pinned=[59]).fit(topics.X[kept], topics.y[kept])
    assert in_a_fold.selected_.tolist() == alone.selected_.tolist()
    assert alone.selected_[0] == 59
    assert 0 not in alone.selected_


def test_table_1(toy):
    assert toy.X.toarray()[[0, 7, 12]].tolist() == [
        [0, 1, 0, 0, 0, 0, 1, 0, 0],
        [1, 0, 1, 1, 1, 0, 0, 0, 1],
        [1, 0, 0, 1, 0, 1, 0, 0, 0],
    ]
    assert toy.given_scores.tolist() == [11, 7, 4, 15, 10, 8, 2, 5, 13]


def test_table_2(toy):
    printed = {
        "vr": ("w4 w9 w1 w5", "0000 1001 1110 0000 0000 0000 1100 1111 0000 0000 1011 1101 1010"),
        "aloft": ("w2 w4 w8 w6", "1000 0110 0110 1000 0010 0001 0101 0100 0001 0001 0100 0100 0101"),
    }
    for selector, (terms, rows) in printed.items():
        assert fsel.select(toy, selector, "s") == terms.split()
        assert [
            "".join(map(str, row)) for row in toy.X[:, toy.columns(terms.split())].toarray()
        ] == rows.split()
    assert (left_empty(toy.X, np.array([3, 8, 0, 4])) + 1).tolist() == [1, 4, 5, 6, 9, 10]


def test_mfd_on_the_toy(toy):
    assert set(toy.terms) - set(fsel.select(toy, "mfd", "s", per_document=2)) == {"w3"}
    assert fsel.select(toy, "mfd", "s", per_document=1) == ["w2", "w4", "w8", "w6"]


@given(corpora(), st.sampled_from(list(FEFS)), st.randoms(use_true_random=False))
def test_aloft_is_algorithm_2_covers_and_ignores_row_order(corpus, fef, random):
    X, y = corpus
    fitted = fsel.ALOFT(fef).fit(csr_matrix(X), y)
    assert fitted.selected_.tolist() == algorithm_2(X, fitted.scores_)
    assert (X[:, fitted.selected_].any(axis=1) == X.any(axis=1)).all()
    order = random.sample(range(len(y)), len(y))
    assert set(fsel.ALOFT(fef).fit(X[order], y[order]).selected_) == set(fitted.selected_)


@given(corpora(), st.integers(1, 4), st.data())
def test_mfd_with_tied_and_negative_scores(corpus, f, data):
    X, y = corpus
    scores = data.draw(arrays(np.int64, X.shape[1], elements=st.integers(-2, 2)))
    picks = [h for row in X for h in sorted(np.flatnonzero(row), key=lambda h: -scores[h])[:f]]
    assert fsel.MFD(lambda X, y: scores, f).fit(X, y).selected_.tolist() == list(dict.fromkeys(picks))


def test_near_ties_go_to_the_lowest_column_and_absent_terms_are_never_selected():
    scores = [0.3, 0.1 + 0.2, 9.0]
    assert fsel.VariableRanking(lambda X, y: scores, 3).fit(
        [[1, 1, 0], [1, 1, 0]], [0, 1]
    ).selected_.tolist() == [0, 1]


def test_stored_zeros_are_absent_and_the_input_is_unchanged():
    X = csr_matrix(([0, 1, 1], [0, 1, 1], [0, 2, 3]), (2, 2))
    assert fsel.ALOFT(lambda X, y: [5, 1]).fit(X, [0, 1]).selected_.tolist() == [1]
    assert X.nnz == 3


def test_bans_and_pins(toy):
    # Without w4: D2 takes w5 (10), D3 w9 (13), D11 w1 (11).
    assert fsel.select(toy, fef="s", banned=["w4"]) == ["w2", "w5", "w9", "w8", "w6", "w1"]
    assert fsel.select(toy, fef="s", pinned=["w7"]) == ["w7", "w2", "w4", "w8", "w6"]
    assert fsel.select(toy, "vr", "s", n_features=3, pinned=["w7"], banned=["w9"]) == ["w7", "w4", "w1"]
    with pytest.raises(fsel.InputError, match=r"“w44” is not a term.*“w4”"):
        fsel.select(toy, banned=["w44"])


def test_classes_take_turns(make_matrix):
    # t0 and t1 mark a, t2 marks half of b, t3 half of c. Globally, a's two terms come first.
    matrix = make_matrix(
        [[1, 1, 0, 0]] * 4 + [[0, 0, 1, 0]] * 3 + [[0, 0, 0, 0]] + [[0, 0, 0, 1]] * 3 + [[0] * 4],
        "aaaabbbbcccc",
    )
    assert fsel.select(matrix, "vr", n_features=3) == ["t0", "t1", "t2"]
    assert fsel.select(matrix, "class-specific", n_features=3) == ["t0", "t2", "t3"]


def test_greedy_cover_and_coverage_curve():
    X = csr_matrix([[1, 0, 1], [0, 1, 1], [0, 0, 0]])
    assert greedy_cover(X, np.ones(3, bool)).tolist() == [2]
    assert coverage_curve(X, np.array([0, 1])) == pytest.approx([0, 1 / 3, 2 / 3])


@pytest.fixture
def redundant(make_matrix):
    """t0 to t2 are copies that mark a. t3 marks most of b, t4 most of c."""
    rows = (
        [[1, 1, 1, 0, 0]] * 20
        + [[0, 0, 0, 1, 0]] * 16
        + [[0] * 5] * 4
        + [[0, 0, 0, 0, 1]] * 16
        + [[0] * 5] * 4
    )
    return make_matrix(rows, "a" * 20 + "b" * 20 + "c" * 20)


def test_residual_passes_over_redundant_terms(redundant):
    assert fsel.select(redundant, "vr", n_features=3) == ["t0", "t1", "t2"]
    assert set(fsel.select(redundant, "residual", n_features=3)) == {"t0", "t3", "t4"}


def test_residual_steps_name_the_rescued_documents(redundant):
    third = fsel.ResidualSelection(3).fit(redundant.X, redundant.y).steps_[2]
    assert third.rescued.tolist() == np.flatnonzero(redundant.X[:, third.term].toarray()).tolist()


def test_residual_is_deterministic_nested_and_stops_by_itself(docs):
    long = fsel.select(docs, "residual", n_features=40)
    assert len(set(long)) == 40
    assert fsel.select(docs, "residual", n_features=25) == long[:25]
    assert 11 <= len(fsel.select(docs, "residual")) < 300


@pytest.mark.parametrize("selector", ["vr", "class-specific", "prune", "residual", "l1", "mrmr", "cmim"])
def test_counts_bans_and_pins_hold_for_every_selector(topics, selector):
    best = fsel.select(topics, selector, n_features=8)
    again = fsel.select(topics, selector, n_features=8, banned=best[:2], pinned=["t59"])
    assert (len(set(best)), len(set(again)), again[0]) == (8, 8, "t59")
    assert not set(best[:2]) & set(again)
    assert sum(int(term[1:]) < 30 for term in best) >= 7  # the informative ones


def test_in_a_pipeline():
    texts, labels = (
        ["goal match", "late goal", "warm bread", "bread soup"],
        ["sport", "sport", "food", "food"],
    )
    model = make_pipeline(CountVectorizer(), fsel.ALOFT(), MultinomialNB()).fit(texts, labels)
    assert model[:-1].get_feature_names_out().tolist() == ["bread", "goal"]
    assert model.predict(["a goal"]).tolist() == ["sport"]


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (fsel.ALOFT("chi2"), "Unknown FEF 'chi2'. Choose one of: bns"),
        (fsel.VariableRanking(n_features=0), "n_features must be a whole number of at least 1"),
        (fsel.ALOFT(["chi"]), "Unknown FEF"),
        (fsel.MFD(per_document=1.5), "per_document"),
        (fsel.ALOFT(banned=[9]), "from 0 to 8"),
        (fsel.ALOFT(lambda X, y: [1]), "must return 9 scores"),
    ],
)
def test_bad_parameters(toy, estimator, message):
    with pytest.raises(fsel.InputError, match=message):
        estimator.fit(toy.X, toy.y)


@parametrize_with_checks(
    [
        fsel.ALOFT(),
        ALOFTByClass(),
        fsel.MFD(),
        fsel.VariableRanking(n_features=2),
        fsel.Pruning(),
        fsel.ResidualSelection(),
        MRMR(n_features=2),
        CMIM(n_features=2),
    ]
)
def test_sklearn_checks(estimator, check):
    check(estimator)
