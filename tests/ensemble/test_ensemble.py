import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import fsel
from fsel.corpus.splitting import make_folds
from fsel.ensemble.settings import EnsembleSettings
from fsel.ensemble.sweeps import SWEEPS
from fsel.ensemble.validation import cross_validate

QUICK = EnsembleSettings(10, "quick", seed=1)


def test_runs_on_the_toy_and_with_a_class_of_two(toy, topics):
    assert fsel.ClassSpecificEnsemble().fit(toy.X, toy.y).score(toy.X, toy.y) > 0.9
    model = fsel.ClassSpecificEnsemble().fit(topics.X[:102], topics.y[:102])
    assert model.predict(topics.X[100:102]).tolist() == ["c", "c"]
    assert "“c”" in model.notes_[0]


def test_cross_validation_equals_the_estimator_on_each_training_fold(topics):
    folds = make_folds(topics, 3, 0)
    *_, result = cross_validate(topics, {"": QUICK}, folds, baselines=False)
    for held_out, accuracy in zip(folds.held_out, result.folds.accuracy, strict=True):
        kept = np.delete(np.arange(130), held_out)
        model = fsel.ClassSpecificEnsemble(10, setting="quick", random_state=1, n_jobs=2).fit(
            topics.X[kept], topics.y[kept]
        )
        assert model.score(topics.X[held_out], topics.y[held_out]) == accuracy


def test_baselines_get_both_sizes_and_a_stopped_run_has_whole_folds_only(topics):
    results = list(cross_validate(topics, {"": QUICK}, make_folds(topics, 3, 0)))
    assert sorted({len(result.rows) for result in results}) == [0, 11, 22, 33]
    sizes = results[-1].folds.groupby(["model", "terms"]).n_features.agg(list)
    assert sizes["svm", "k"] == [10] * 3
    assert sizes["lr", "used"] == sizes["ensemble", "used"]
    assert results[-1].progress == 1


def test_random_labels_stay_at_chance(make_matrix):
    rng = np.random.default_rng(0)
    matrix = make_matrix(rng.random((300, 2000)) < 0.03, rng.permutation([0, 1, 2] * 100))
    *_, result = cross_validate(
        matrix, {"": EnsembleSettings(60, "quick")}, make_folds(matrix, 3, 0), baselines=False
    )
    assert result.folds.accuracy.mean() == pytest.approx(1 / 3, abs=0.08)


@pytest.mark.parametrize("sweep", SWEEPS)
def test_sweeps_run_every_variant(toy, sweep):
    variants = SWEEPS[sweep](QUICK)
    *_, result = cross_validate(toy, variants, make_folds(toy, 5, 0), baselines=False, first_folds=1)
    assert result.summary.variant.tolist() == list(variants)


@parametrize_with_checks([fsel.ClassSpecificEnsemble(setting="quick")])
def test_sklearn_checks(estimator, check):
    check(estimator)
