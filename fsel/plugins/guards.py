"""A plug-in as fsel runs it. It gets its own copy of the counts, and any fault becomes a message that names it."""

import sysconfig
import traceback
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import clone

from fsel.errors import InputError
from fsel.registry import CLASSIFIERS, SELECTORS
from fsel.selection.base import Columns, TermSelector, shares_counts
from fsel.selection.ranking import in_order_found
from fsel.selection.sized import SizedSelector
from fsel.selection.training import Scorer, Training, checked_scores
from fsel.wording import quoted, shortened

_FSEL = str(Path(__file__).parents[1])
_NOT_THE_USERS = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), _FSEL, "<frozen")


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Around a plug-in's code, and the checks of what it returned."""
    try:
        yield
    except (CancelledError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        reason = shortened(f"{kind}{error}", 300).rstrip(".: ")
        raise InputError(f"The plug-in {quoted([name])} failed{_place(error)}. {reason}.") from error


def _place(error: BaseException) -> str:
    """The last line of the user's own code. A visitor may see it, so the file's folder is left out."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_USERS)]
    if not own:
        return ""
    last = own[-1]
    has_file = not last.filename.startswith("<")  # code loses its file's name on the way to a worker
    return f" in line {last.lineno}" + (
        f" of {Path(last.filename).name}" if has_file else f", in {last.name}"
    )


def score_with(name: str, function: Any, X: csr_matrix, y: np.ndarray) -> np.ndarray:
    with blaming(name):
        return checked_scores(function(X.copy(), y.copy()), X.shape[1])


class PluginSelector(TermSelector):
    """A plug-in that finds its own number of terms. It sees only those that are allowed."""

    def __init__(self, name: str, *, min_df: int = 1, banned: Columns = None, pinned: Columns = None) -> None:
        self.name = name
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        training = self._training(X, y)
        chosen = _chosen_by(self.name, training, np.flatnonzero(self._allowed(training)), {})
        self.selected_ = in_order_found(self._pins(training), chosen)
        return self


class SizedPluginSelector(SizedSelector):
    """A plug-in that is told its number of terms, through its parameter ``size_parameter``."""

    def __init__(
        self,
        name: str,
        size_parameter: str,
        fef: Scorer = "chi",
        n_features: int | None = None,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        super().__init__(fef, n_features, min_df=min_df, banned=banned, pinned=pinned)
        self.name = name
        self.size_parameter = size_parameter

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        training = self._training(X, y)
        pins = self._pins(training)
        columns = np.setdiff1d(np.flatnonzero(self._allowed(training)), pins)
        size = max(0, self._size(training) - len(pins))
        if 0 < size < len(columns):
            chosen = _chosen_by(self.name, training, columns, {self.size_parameter: size})
        else:
            chosen = columns[:size]
        self.selected_ = in_order_found(pins, chosen)
        return self


def _chosen_by(name: str, training: Training, columns: np.ndarray, parameters: dict[str, int]) -> np.ndarray:
    if not len(columns):
        return columns
    with blaming(name):
        selector = clone(SELECTORS[name].own_code, safe=False)
        for parameter, value in parameters.items():
            setattr(selector, parameter, value)
        selector.fit(training.X[:, columns], training.y.copy())
        support = np.asarray(selector.get_support())
        if support.dtype != bool or support.shape != columns.shape:
            raise InputError(
                f"get_support() must return True or False for each of the {len(columns):,} terms."
            )
        if not support.any():
            raise InputError("It selected no term.")
    return columns[support]


class PluginClassifier:
    def __init__(self, name: str) -> None:
        self.name = name

    def fit(self, X: csr_matrix, y: np.ndarray) -> Self:
        self.classes_ = set(y.tolist())
        with blaming(self.name):
            self.fitted_ = clone(CLASSIFIERS[self.name].own_code, safe=False)
            self.fitted_.fit(X.copy(), y.copy())
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        with blaming(self.name):
            labels = np.asarray(self.fitted_.predict(X.copy()))
            if labels.shape != (X.shape[0],):
                raise InputError(f"predict() must return one label for each of the {X.shape[0]:,} documents.")
            if unknown := [label for label in labels.tolist() if label not in self.classes_]:
                raise InputError(
                    f"predict() returned {unknown[0]!r:.40}, which is not one of the labels in y."
                )
        return labels
