"""A selector that is not fsel's, under fsel's bans and pins."""

from contextlib import nullcontext
from typing import Any

import numpy as np
from sklearn.base import clone

from fsel.blaming import blaming
from fsel.errors import InputError
from fsel.registry import SELECTORS
from fsel.selection.base import Columns
from fsel.selection.ranking import in_order_found
from fsel.selection.sized import SizedSelector
from fsel.selection.training import Scorer, Training


class ForeignSelector(SizedSelector):
    """Run another library's selector, or a plug-in, on the terms that are allowed.

    Parameters
    ----------
    selector : estimator or str
        Anything with ``fit`` and ``get_support``, or the name under which a plug-in is registered.
    size_parameter : str, optional
        The selector's parameter for its number of terms, such as "k". Without one, it decides that itself.
    """

    def __init__(
        self,
        selector: Any,
        size_parameter: str | None = None,
        fef: Scorer = "chi",
        n_features: int | None = None,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        super().__init__(fef, n_features, min_df=min_df, banned=banned, pinned=pinned)
        self.selector = selector
        self.size_parameter = size_parameter

    @property
    def _takes_size(self) -> bool:
        return self.size_parameter is not None

    def _select(self, training: Training) -> np.ndarray:
        pins = self._pins(training)
        columns = np.flatnonzero(self._allowed(training))
        if self.size_parameter is None:
            return in_order_found(pins, self._choose(training, columns, {}))

        # The pins take some of the places, and the selector fills the rest.
        columns = np.setdiff1d(columns, pins)
        places = max(0, self._size(training) - len(pins))
        if 0 < places < len(columns):
            return in_order_found(pins, self._choose(training, columns, {self.size_parameter: places}))
        return in_order_found(pins, columns[:places])

    def _choose(self, training: Training, columns: np.ndarray, parameters: dict[str, int]) -> np.ndarray:
        """Fit a copy of the selector, with ``parameters`` set, to some columns. Return those that it keeps."""
        if not len(columns):
            return columns
        is_plugin = isinstance(self.selector, str)
        with blaming(self.selector) if is_plugin else nullcontext():
            unfitted = SELECTORS[self.selector].registered if is_plugin else self.selector
            selector = clone(unfitted, safe=False)
            for parameter, value in parameters.items():
                setattr(selector, parameter, value)
            selector.fit(training.X[:, columns], training.y.copy())
            support = np.asarray(selector.get_support())
            if support.dtype != bool or support.shape != columns.shape:
                raise InputError(
                    f"get_support() must return True or False for each of the {len(columns):,} terms."
                )
            if is_plugin and not support.any():
                raise InputError("It selected no term.")
        return columns[support]
