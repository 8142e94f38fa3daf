"""Training a model, and how it did on held-out documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fsel.classifiers.linear_model import check_is_linear, fit_linear_model
from fsel.errors import InputError
from fsel.evaluation.result import Result
from fsel.model.file import Origin
from fsel.model.model import Model
from fsel.registry import CLASSIFIERS
from fsel.selection.selecting import fit_to_matrix
from fsel.selection.suitability import check_size
from fsel.selection.training import Scorer
from fsel.sparse import canonical
from fsel.text.matrix import TermMatrix


def train(
    matrix: TermMatrix,
    selector: str = "aloft",
    fef: Scorer = "chi",
    *,
    classifier: str = "nb",
    n_features: int | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
) -> Model:
    """Select terms and fit a classifier, on every document of the matrix.

    Parameters
    ----------
    matrix, selector, fef, n_features, per_document, banned, pinned
        As for `fsel.select`.
    classifier : {"nb", "lr", "svm"}
        Naive Bayes, logistic regression or a linear SVM. Each comes down to a weight for each term and class,
        which can be saved as text and can say which words decided.

    Returns
    -------
    Model
        With ``terms``, ``classes``, ``predict``, ``predict_proba``, ``explain`` and ``save``.

    Examples
    --------
    >>> import fsel
    >>> model = fsel.train(fsel.vectorize(fsel.load("scipy-docs")), "vr", n_features=500)
    >>> model.predict(["Design a digital bandpass filter"]).tolist()
    ['signal']
    """
    if not isinstance(matrix, TermMatrix):
        raise InputError(f"train takes the result of fsel.vectorize, not a {type(matrix).__name__}.")
    check_size(CLASSIFIERS[check_is_linear(classifier)], len(matrix.y), len(matrix.classes))
    terms = fit_to_matrix(matrix, selector, fef, n_features, per_document, banned, pinned).selected_
    return model_on(matrix, terms, selector, fef, classifier)


def model_on(matrix: TermMatrix, terms: np.ndarray, selector: str, fef: Scorer, classifier: str) -> Model:
    """Fit a classifier on terms that are already selected. The selector and the FEF are only recorded."""
    if not len(terms):
        raise InputError(
            "No term could be selected: all are banned, or too rare. A model needs at least one."
        )
    check_size(CLASSIFIERS[classifier], len(matrix.y), len(matrix.classes))
    in_order = np.argsort(terms)  # fitted as in a comparison or a pipeline, where columns keep their order
    linear = fit_linear_model(classifier, canonical(matrix.X[:, terms[in_order]]), matrix.codes)
    corpus = matrix.corpus
    fef_name = fef if isinstance(fef, str) else getattr(fef, "__name__", "custom")
    return Model(
        Origin(corpus.name, len(matrix.y), corpus.decided("text_column"), selector, fef_name, classifier),
        matrix.preprocessing if matrix.transform else None,
        [matrix.terms[term] for term in terms],
        [matrix.stems[term] for term in terms],
        matrix.classes,
        replace(linear, weights=linear.weights[np.argsort(in_order)]),
    )


@dataclass(frozen=True, eq=False)
class HeldOut:
    """How models made in the same way did on documents that they had not seen."""

    is_right: np.ndarray  # for each document, from the least sure to the surest
    confidence: np.ndarray
    result: Result

    @property
    def accuracy(self) -> float:
        """The share of right labels, which is a comparison's micro-F1."""
        (scores,) = self.result.overall.values()
        return scores["micro_f1"]

    def leaving(self, share: float) -> tuple[float, float, float]:
        """Leave about this share of the documents, the least sure, to a person.

        Returns the real share, the confidence that it lies below, and the accuracy on the rest. Documents that are
        equally sure stay together, as they would under a threshold.
        """
        threshold = self.confidence[min(round(share * len(self.confidence)), len(self.confidence) - 1)]
        left = int(np.searchsorted(self.confidence, threshold))
        accuracy = float(self.is_right[left:].mean()) if left else self.accuracy
        return left / len(self.confidence), float(threshold), accuracy
