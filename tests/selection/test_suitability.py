"""Input on which a selection would be wrong gets a message, and a change in place is noticed."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

import fsel
from fsel import registry

IRIS = load_iris()
ESTIMATORS = [fsel.ALOFT(), fsel.MFD(), fsel.VariableRanking(), fsel.ResidualSelection(), fsel.Pruning()]


@pytest.mark.parametrize("work", [fsel.select, fsel.compare, fsel.train])
def test_a_table_of_measurements_is_refused(make_matrix, work):
    with pytest.raises(fsel.InputError, match=r"presence.*every row has every column"):
        work(make_matrix(IRIS.data, IRIS.target))


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_an_estimator_warns_of_measurements_and_refuses_negative_values(estimator):
    with pytest.warns(UserWarning, match="presence"):
        estimator.fit(IRIS.data, IRIS.target)
    with pytest.raises(ValueError, match="Negative values"):
        estimator.fit(IRIS.data - 1, IRIS.target)


def test_new_labels_give_a_new_selection(make_matrix, topics):
    matrix = make_matrix(topics.X, topics.y)
    before = fsel.select(matrix)
    matrix.y[:] = np.roll(matrix.y, 45)
    assert fsel.select(matrix) == fsel.select(make_matrix(topics.X, matrix.y)) != before


@pytest.mark.parametrize("options", [{"selector": "residual"}, {"classifier": "lr"}], ids=str)
def test_too_many_documents_and_classes_are_refused_before_any_work(make_matrix, options):
    classes = 1_000
    documents = registry.SELECTORS["residual"].most_cells // classes + 1
    X = (np.ones(documents), (np.arange(documents), np.arange(documents) % 50))
    with pytest.raises(fsel.InputError, match="100,001 documents × 1,000 classes is over its limit"):
        fsel.train(make_matrix(X, np.arange(documents) % classes), **options)


def test_residual_gives_a_usable_model_on_many_small_classes(make_matrix):
    """Each of 200 classes has four words, each in three of its twelve documents. No word gains much."""
    documents = np.arange(2_400)
    matrix = make_matrix((np.ones(2_400), (documents, documents // 3)), documents // 12)
    model = fsel.train(matrix, "residual")
    assert (model.predict([f"t{word}" for word in documents // 3]) == matrix.y).mean() > 0.9
