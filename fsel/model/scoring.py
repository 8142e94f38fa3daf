"""Scoring a model: on the test documents if there are any, and else on the folds of its search."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from fsel.evaluation.metrics import CLASS_COLUMNS, class_rows, measures_of_predictions
from fsel.model.held_out import HeldOut, Predictions, accuracy_interval
from fsel.model.model import Model
from fsel.model.search import Search
from fsel.model.trials import FairLabels, Wanted, as_if_every_class_were_known
from fsel.sparse import in_row_blocks
from fsel.text.matrix import TermMatrix


@dataclass(frozen=True, eq=False)
class Scoring:
    """What is needed to score the model of one size from a search."""

    matrix: TermMatrix
    search: Search
    labels: Sequence[Any]  # for each of the matrix's class codes
    terms: np.ndarray  # the model's
    size_place: int | None  # in the search's sizes, or None if the search chose it

    def score(self, model: Model, wanted: Wanted | None) -> tuple[Predictions | None, HeldOut | None]:
        """Label the held-out documents, and sum that up. Both are None if no document was held out."""
        search = self.search
        if test := search.splitting.test:
            predictions = self._on_test_documents(model, test.held_out)
            return predictions, self._summary(
                predictions, self._all_terms_on_test(), search.splitting.test_described
            )
        if search.trials:
            predictions = self._on_folds(model, search.trials.fair_labels(self.size_place, wanted))
            all_terms = float(search.trials.by_size["micro_f1"][0])
            return predictions, self._summary(predictions, all_terms, search.folds_described)
        return None, None

    def measures_on_folds(self) -> dict[str, float] | None:
        """Score the folds on every measure, without any head start, or give None if there are no folds."""
        if not (trials := self.search.trials):
            return None
        labels = trials.fair_labels(self.size_place, None).labels
        return measures_of_predictions(trials.truth, labels, len(self.labels))

    def _on_test_documents(self, model: Model, rows: np.ndarray) -> Predictions:
        def code_and_confidence(X: csr_matrix) -> np.ndarray:
            decisions = model.decide(X)
            return np.column_stack([model.linear.codes[decisions.label], decisions.confidence])

        counts = self.matrix.X[rows][:, self.terms]
        codes, confidence = in_row_blocks(code_and_confidence, counts, len(self.labels)).T
        return Predictions(rows, self.matrix.codes[rows], codes.astype(int), confidence)

    def _all_terms_on_test(self) -> float:
        search = self.search
        assert search.splitting.test and search.selected.all_terms_on_test is not None
        lean_place = search.trials.choose(0).lean_place if search.trials else 0
        truth = self.matrix.codes[search.splitting.test.held_out]
        return float(np.mean(search.selected.all_terms_on_test[lean_place] == truth))

    def _on_folds(self, model: Model, fair: FairLabels) -> Predictions:
        rows, each = self.search.held_out, np.arange(len(fair.labels))
        probabilities = model.calibration.probabilities(as_if_every_class_were_known(fair.scores))
        has_a_term = np.hstack([scored.has_a_term for scored in self.search.folds])[fair.size_places, each]
        confidence = np.where(has_a_term, probabilities[each, fair.labels], 0)
        return Predictions(
            rows, self.matrix.codes[rows], self.search.splitting.classes[fair.labels], confidence
        )

    def _summary(self, predictions: Predictions, all_terms: float, scored_on: str) -> HeldOut:
        truth, predicted, splitting = predictions.truth, predictions.predicted, self.search.splitting
        measures = measures_of_predictions(truth, predicted, len(self.labels))
        low, high = accuracy_interval(predictions.is_right, splitting.clusters[predictions.rows])
        return HeldOut(
            accuracy=measures["micro_f1"],
            low=low,
            high=high,
            macro_f1=measures["macro_f1"],
            majority=float(np.mean(truth == splitting.classes[splitting.class_sizes.argmax()])),
            all_terms=all_terms,
            n_all_terms=self.search.sizes[0],
            classes=pd.DataFrame(class_rows(truth, predicted, self.labels), columns=CLASS_COLUMNS),
            scored_on=scored_on,
        )
