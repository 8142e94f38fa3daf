import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.utils.estimator_checks import parametrize_with_checks

import fsel
from fsel.evaluation.splits import make_folds
from fsel.report.ensemble_scores import fold_table, summary_table
from fsel.study.ensemble import run_ensemble, variants
from fsel.study.spec import Spec
from fsel.study.sweeps import SWEEPS

QUICK = Spec().change(n_features_per_class=10, setting="quick", folds=3, seed=1)


def test_runs_on_the_toy_and_with_a_class_of_two(toy, topics):
    assert fsel.ClassSpecificEnsemble(setting="paper").fit(toy.X, toy.y).score(toy.X, toy.y) > 0.9
    model = fsel.ClassSpecificEnsemble(setting="paper").fit(topics.X[:102], topics.y[:102])
    assert model.predict(topics.X[100:102]).tolist() == ["c", "c"]
    assert "“c”" in model.notes_[0]


@pytest.mark.slow
def test_cross_validation_equals_the_estimator_on_each_training_fold(topics):
    *_, result = run_ensemble(topics, QUICK.change(baselines=False))
    for fold, accuracy in zip(make_folds(topics, 3, 1).folds, result.folds.micro_f1, strict=True):
        kept = np.delete(np.arange(130), fold.held_out)
        model = fsel.ClassSpecificEnsemble(10, setting="quick", random_state=1, n_jobs=2)
        model.fit(topics.X[kept], topics.y[kept])
        assert model.score(topics.X[fold.held_out], topics.y[fold.held_out]) == accuracy


def test_it_is_one_more_classifier_of_compare(topics):
    *_, own = run_ensemble(topics, QUICK.change(banned=("t1", "t12")))
    ensemble = fsel.ClassSpecificEnsemble(10, setting="quick", random_state=1)
    folds = fsel.compare(
        topics, ["all"], classifiers=[ensemble, "nb"], folds=3, seed=1, banned=["t1", "t12"]
    ).folds
    for column in ("micro_f1", "n_features"):
        assert folds[column][:3].tolist() == own.folds[column][:3].tolist()
    assert folds.classifier.tolist() == ["ensemble"] * 3 + ["nb"] * 3
    assert not {1, 12} & set(np.concatenate([score.terms for score in own.scores]))


def test_baselines_get_both_sizes_and_a_stopped_run_has_whole_folds_only(topics):
    results = list(run_ensemble(topics, QUICK))
    assert [len(result.scores) for result in results] == [11, 22, 33]
    sizes = fold_table(results[-1]).groupby(["model", "terms"]).n_features.agg(list)
    assert sizes["svm", "k"] == [10] * 3
    assert sizes["lr", "used"] == sizes["ensemble", "used"]


def test_random_labels_stay_at_chance(make_matrix):
    rng = np.random.default_rng(0)
    matrix = make_matrix(rng.random((300, 2000)) < 0.03, rng.permutation([0, 1, 2] * 100))
    *_, result = run_ensemble(matrix, QUICK.change(n_features_per_class=60, seed=0, baselines=False))
    assert result.folds.micro_f1.mean() == pytest.approx(1 / 3, abs=0.08)


@pytest.mark.parametrize("sweep", SWEEPS)
def test_sweeps_run_every_variant(toy, sweep):
    spec = QUICK.change(sweep=sweep, folds=2)
    *_, result = run_ensemble(toy, spec)
    assert summary_table(result).variant.tolist() == list(variants(spec))


@pytest.mark.parametrize("rows", [slice(None), slice(100)], ids=["three classes", "two"])
def test_probabilities_add_up_to_1_and_agree_with_predict(topics, rows):
    model = fsel.ClassSpecificEnsemble(5, setting="quick").fit(topics.X[rows], topics.y[rows])
    X = np.random.default_rng(0).poisson(0.25, (500, 60))
    p, votes = model.predict_proba(X), model._ensemble.votes(csr_matrix(X))
    assert p.sum(axis=1) == pytest.approx(np.ones(500))
    assert p.min() >= 0
    by_the_rule = [
        max(np.flatnonzero(claims) if claims.any() else range(len(claims)), key=lambda c: means[c])
        for claims, means in zip(votes.claims, votes.averages.mean(axis=2), strict=True)
    ]
    assert p.argmax(axis=1).tolist() == by_the_rule
    assert model.predict(X).tolist() == model.classes_[by_the_rule].tolist()


def test_a_numpy_integer_is_the_same_seed(topics):
    def probabilities(seed):
        model = fsel.ClassSpecificEnsemble(10, setting="quick", random_state=seed)
        return model.fit(topics.X, topics.y).predict_proba(topics.X).tolist()

    assert probabilities(np.int64(0)) == probabilities(0) != probabilities(1)


@pytest.mark.slow
@parametrize_with_checks([fsel.ClassSpecificEnsemble(setting="quick")])
def test_sklearn_checks(estimator, check):
    check(estimator)
