"""Everything that the story says of an example, computed by the steps that the library's selectors are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from fsel.classifiers.naive_bayes import NaiveBayes
from fsel.lesson.example import Example
from fsel.selection.coverage import left_empty
from fsel.selection.ranking import in_order_found, rank_terms, significant
from fsel.selection.training import Training, TrainingFold
from fsel.sparse import row_terms


@dataclass(frozen=True, eq=False)
class Analysis:
    """The scores, selections and covers of one example of the lesson."""

    example: Example

    @cached_property
    def scores(self) -> np.ndarray:
        return self.example.training.scores(self.example.fef)

    @cached_property
    def chosen(self) -> dict[str, list[int]]:
        """The terms that ALOFT selects, and as many of VR's, by the selector's name."""
        return self._select(self.example.training)

    def candidates(self, row: int) -> list[int]:
        """List a document's terms, best first."""
        present = row_terms(self.example.X, row)
        return present[rank_terms(self.scores[present], np.ones(len(present), bool))].tolist()

    def ties(self, term: int, among: Iterable[int]) -> list[int]:
        """List the terms in ``among`` that have the same score as ``term``, which may be one of them."""
        rounded = significant(self.scores)
        return [other for other in among if rounded[other] == rounded[term]]

    def empty(self, terms: list[int]) -> list[int]:
        """List the documents, held-out ones included, that have none of the terms."""
        return left_empty(self.example.X, np.array(terms, int)).tolist()

    def leave_one_out(self, selector: str) -> dict[int, str]:
        """Predict each training document's label by Naive Bayes, with scores, terms and model from the others."""
        whole, labels = self.example.training, {}
        for place, row in enumerate(self.example.training_rows):
            training = TrainingFold(whole, np.array([place]))
            terms = self._select(training)[selector]
            model = NaiveBayes().fit(training.X[:, terms], training.codes)
            (code,) = model.predict(whole.X[place][:, terms])
            labels[row] = str(whole.classes[code])
        return labels

    def smallest_cover(self) -> list[int]:
        """Find a smallest set of terms that covers the training documents, by trying every way."""
        documents = frozenset(frozenset(self.candidates(row)) for row in self.example.training_rows) - {
            frozenset()
        }

        @cache
        def cover(rest: frozenset[frozenset[int]]) -> tuple[int, ...]:
            if not rest:
                return ()
            options = min((sorted(document) for document in rest), key=lambda terms: (len(terms), terms))
            return min(
                ((term, *cover(frozenset(d for d in rest if term not in d))) for term in options), key=len
            )

        return sorted(cover(documents))

    def _select(self, training: Training) -> dict[str, list[int]]:
        """Select the terms that ALOFT and VR would.

        Their estimators are not used here, as scikit-learn takes seconds to import.
        """
        aloft = in_order_found(training.best_term_of_each_document(self.example.fef, training.vocabulary))
        vr = training.ranking(self.example.fef)[: len(aloft)]
        return {"aloft": aloft.tolist(), "vr": vr.tolist()}
