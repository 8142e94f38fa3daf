"""One selection over a whole corpus, beside its rival at the same size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from fsel.corpus.model import TermMatrix
from fsel.errors import InputError
from fsel.selection.coverage import first_cover, left_empty
from fsel.selection.ranking import NONE, document_picks
from fsel.selection.selectors import SELECTORS, Recipe, Selection, run_selector
from fsel.selection.training import Scorer, Training
from fsel.wording import counted, percent

if TYPE_CHECKING:
    import pandas as pd


def select(
    matrix: TermMatrix,
    selector: str = "aloft",
    fef: Scorer = "chi",
    *,
    n_features: int | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
) -> list[str]:
    """The terms that a selector chooses from a whole corpus, in the order found.

    The arguments are those of `fsel.compare`, for one selector and one FEF. To judge a selection use
    that function: this one learns from every document.

    Examples
    --------
    >>> import fsel
    >>> fsel.select(fsel.vectorize(fsel.load("toy")), "aloft", fef="s")
    ['w2', 'w4', 'w8', 'w6']
    """
    if not isinstance(matrix, TermMatrix):
        raise InputError(f"select takes the result of fsel.vectorize, not a {type(matrix).__name__}.")
    recipe = recipe_for(matrix, selector, fef, n_features, per_document, banned, pinned)
    return [matrix.terms[term] for term in run_selector(Training.from_matrix(matrix), recipe).terms]


def recipe_for(
    matrix: TermMatrix,
    selector: str,
    fef: Scorer,
    n_features: int | None,
    per_document: int,
    banned: Sequence[str],
    pinned: Sequence[str],
) -> Recipe:
    """The arguments of `select`, checked."""
    recipe = Recipe(selector, fef, n_features, per_document, matrix.columns(banned), matrix.columns(pinned))
    if n_features is not None and not SELECTORS[selector].takes_count:
        raise InputError(
            f"{SELECTORS[selector].label} finds its own number of terms. Leave n_features out, or use vr."
        )
    return recipe


@dataclass(frozen=True, eq=False)
class Exploration:
    matrix: TermMatrix
    training: Training  # with the recipe's bans applied
    recipe: Recipe
    selection: Selection

    @property
    def terms(self) -> np.ndarray:
        return self.selection.terms

    @property
    def label(self) -> str:
        return SELECTORS[self.recipe.selector].label

    @property
    def scores(self) -> np.ndarray:
        return self.training.scores(self.recipe.fef)

    @cached_property
    def rival(self) -> "Exploration":
        """VR at the same size. VR's own rival is ALOFT."""
        name = "aloft" if self.recipe.selector == "vr" else "vr"
        return explore(
            self.matrix,
            self.training,
            replace(self.recipe, selector=name, n_features=len(self.terms) or None),
        )

    @cached_property
    def empty(self) -> np.ndarray:
        """The documents left with no term."""
        return left_empty(self.matrix.X, self.terms)

    @property
    def coverage(self) -> float:
        return 1 - len(self.empty) / len(self.matrix.y)

    @cached_property
    def picks(self) -> np.ndarray:
        """Documents × picks. Where documents don't choose, a document's pick is its best selected term."""
        if self.selection.picks is not None:
            return self.selection.picks
        return document_picks(self.matrix.X, self.terms)

    @cached_property
    def first_picker(self) -> dict[int, int]:
        """For each picked term, the first document that picked it."""
        terms, places = np.unique(self.picks, return_index=True)
        return {
            t: place // self.picks.shape[1]
            for t, place in zip(terms.tolist(), places.tolist(), strict=True)
            if t != NONE
        }

    @cached_property
    def newly_covered(self) -> np.ndarray:
        """For each selected term, the documents that had none of the terms before it."""
        return np.bincount(first_cover(self.matrix.X, self.terms), minlength=len(self.terms) + 1)[:-1]

    def numbers(self, rows: np.ndarray) -> list[int]:
        """Rows of the matrix as people count the corpus's documents, from 1."""
        return (self.matrix.rows[rows] + 1).tolist()

    def headline(self) -> str:
        def outcome(found: Exploration) -> str:
            empty = f", leaving {len(found.empty):,} empty" if len(found.empty) else ""
            return f"{counted(len(found.terms), 'term')} and covers {percent(found.coverage)}{{}}{empty}"

        own = outcome(self).format(f" of the {len(self.matrix.y):,} documents")
        return f"{self.label} selects {own}. {self.rival.label} takes {outcome(self.rival).format('')}."

    def term_table(self, terms: np.ndarray | None = None) -> "pd.DataFrame":
        import pandas as pd

        terms = self.terms if terms is None else terms
        counts = self.training.counts
        rates = counts.present[:, terms] / counts.sizes[:, None]
        return pd.DataFrame(
            {
                "term": [self.matrix.terms[term] for term in terms],
                "score": self.scores[terms],
                "documents": counts.frequency[terms],
                "picked_by": np.bincount(self.picks[self.picks != NONE], minlength=len(self.scores))[terms],
                "typical_class": self.training.classes[rates.argmax(axis=0)],
            }
        )

    def pick_table(self) -> "pd.DataFrame":
        """Every document's pick, and whether it was the first to make it."""
        import pandas as pd

        names = np.array([*self.matrix.terms, ""], object)[self.picks]  # NONE is the last
        new = np.zeros(len(self.picks), bool)
        new[list(self.first_picker.values())] = True
        picks = names[:, 0] if names.shape[1] == 1 else [", ".join(filter(None, row)) for row in names]
        return pd.DataFrame(
            {"document": self.matrix.rows + 1, "class": self.matrix.y, "pick": picks, "new": new}
        )


def explore(
    matrix: TermMatrix, training: Training, recipe: Recipe, selection: Selection | None = None
) -> Exploration:
    """Run a recipe on the whole corpus, unless its ``selection`` was made elsewhere."""
    training = training.banning(recipe.banned)
    return Exploration(matrix, training, recipe, selection or run_selector(training, recipe))
