"""A `Spec`'s selection over the whole corpus, beside its rival at the same size."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fsel import progress
from fsel.errors import InputError
from fsel.evaluation.result import Result
from fsel.registry import ALOFT_BY_CLASS, FEFS, SELECTORS
from fsel.selection.aloft_by_class import ranking_for_class
from fsel.selection.coverage import first_cover, greedy_cover, left_empty
from fsel.selection.memory import training_of
from fsel.selection.ranking import NONE, best_term, in_order_found, ranks
from fsel.selection.selecting import fit_to_matrix
from fsel.selection.training import Training
from fsel.sparse import row_terms
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix


def fit_selection(matrix: TermMatrix, spec: Spec) -> Any:
    """Fit a Spec's selector to every document."""
    return fit_to_matrix(matrix, **asdict(spec.selection))


def _allowed(training: Training, banned: Sequence[int]) -> np.ndarray:
    allowed = training.vocabulary
    allowed[list(banned)] = False
    return allowed


def smallest_cover_found(matrix: TermMatrix, spec: Spec) -> np.ndarray:
    """Find a few terms that cover every document, greedily and without the banned ones."""
    return greedy_cover(matrix.X, _allowed(training_of(matrix), matrix.banned_columns(spec.selection.banned)))


def ranks_under_every_fef(matrix: TermMatrix) -> dict[str, np.ndarray]:
    """Rank the terms from 0 under each FEF, before any ban. A plug-in that fails is left out here."""
    training, by_fef = training_of(matrix), {}
    for done, fef in enumerate(list(FEFS)):
        progress.report(done / len(FEFS))
        with suppress(InputError):
            by_fef[fef] = ranks(training.ranking(fef), training.n_terms)
    return by_fef


@dataclass(frozen=True, eq=False)
class Exploration:
    """A selector that has been fitted to a whole corpus, with what follows from its terms."""

    matrix: TermMatrix
    spec: Spec
    selector: Any  # fitted

    @property
    def name(self) -> str:
        return self.spec.selection.selector

    @property
    def label(self) -> str:
        return SELECTORS[self.name].label

    @property
    def terms(self) -> np.ndarray:
        return self.selector.selected_

    @cached_property
    def training(self) -> Training:
        return training_of(self.matrix)

    @cached_property
    def allowed(self) -> np.ndarray:
        return _allowed(self.training, self.selector.banned)

    @property
    def scores(self) -> np.ndarray:
        return self.training.scores(self.spec.selection.fef)

    @cached_property
    def ranking(self) -> np.ndarray:
        """The terms that are not banned, best first."""
        return self.training.ranking(self.spec.selection.fef, self.allowed)

    @cached_property
    def ranks(self) -> np.ndarray:
        """Each term's place in `ranking`, from 1."""
        return ranks(self.ranking, len(self.matrix.terms)) + 1

    @property
    def pins(self) -> np.ndarray:
        return np.array(self.selector.pinned, int)

    @cached_property
    def vr_order(self) -> np.ndarray:
        """The order in which VR takes the terms as n grows: the pins, and then by score."""
        return in_order_found(self.pins, self.ranking)

    def best_of(self, terms: np.ndarray) -> np.ndarray:
        """Find each document's best-scoring term among these, or `NONE`."""
        return best_term(self.matrix.X, self.ranking[np.isin(self.ranking, terms)])

    def preferences_of(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """List a document's terms that are not banned, in the order in which it prefers them, and their scores."""
        fef, code = self.spec.selection.fef, self.matrix.codes[row]
        ranking, scores = self.ranking, self.scores
        if self.name == ALOFT_BY_CLASS:
            ranking = ranking_for_class(self.training, fef, code, self.allowed)
            scores = self.training.scores_for_class(fef, code)
        terms = ranking[np.isin(ranking, row_terms(self.matrix.X, row))]
        return terms, scores[terms]

    @cached_property
    def empty(self) -> np.ndarray:
        """The documents left with no term."""
        return left_empty(self.matrix.X, self.terms)

    @property
    def coverage(self) -> float:
        return 1 - len(self.empty) / len(self.matrix.y)

    @property
    def documents_pick(self) -> bool:
        return hasattr(self.selector, "picks_")

    @property
    def picks_several(self) -> bool:
        """Whether a document may pick more than one term. It lies on the map's tile of the first."""
        return self.documents_pick and self.picks.shape[1] > 1

    @cached_property
    def picks(self) -> np.ndarray:
        """Documents × picks. Where documents don't choose, it is their best-scoring selected term."""
        picks = self.selector.picks_ if self.documents_pick else self.best_of(self.terms)
        return picks.reshape(len(picks), -1)

    @cached_property
    def first_picker(self) -> dict[int, int]:
        """For each picked term, the first document that picked it."""
        terms, places = np.unique(self.picks, return_index=True)
        rows = places // self.picks.shape[1]
        return {term: row for term, row in zip(terms.tolist(), rows.tolist(), strict=True) if term != NONE}

    @cached_property
    def newly_covered(self) -> np.ndarray:
        """For each selected term, the documents that had none of the terms before it."""
        return np.bincount(first_cover(self.matrix.X, self.terms), minlength=len(self.terms) + 1)[:-1]

    def numbers(self, rows: np.ndarray) -> list[int]:
        """Turn rows of the matrix into the numbers of their documents in the corpus, from 1."""
        return (self.matrix.rows[rows] + 1).tolist()


@dataclass(frozen=True, eq=False)
class Pair:
    """A selection and its rival's, on the same matrix and under the same bans and pins."""

    chosen: Exploration
    rival: Exploration

    @property
    def sides(self) -> tuple[Exploration, Exploration]:
        return self.chosen, self.rival

    @property
    def key(self) -> str:
        """A hash of all that the two selections depend on."""
        return self.chosen.spec.key + self.rival.spec.key


def f1_of(scored: Result, selector: str, measure: str = "micro_f1") -> float:
    """Give a selector's score, from a result that has each selector once."""
    (scores,) = (scores for key, scores in scored.overall.items() if key.selector == selector)
    return scores[measure]


@dataclass(frozen=True)
class SelectionSummary:
    """A selection's terms and coverage on the whole corpus, and the cross-validated F1 of Naive Bayes on it."""

    terms: tuple[str, ...]
    coverage: float
    micro_f1: float
    macro_f1: float

    @classmethod
    def of(cls, exploration: Exploration, scored: Result) -> "SelectionSummary":
        terms = tuple(exploration.matrix.terms[term] for term in exploration.terms)
        micro, macro = (f1_of(scored, exploration.name, measure) for measure in ("micro_f1", "macro_f1"))
        return cls(terms, exploration.coverage, micro, macro)
