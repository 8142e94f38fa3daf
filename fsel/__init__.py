"""Feature selection for text classification: ALOFT, Variable Ranking and a class-specific ensemble.

Everything public is named here. Names load on first use, so ``import fsel`` stays light.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fsel.errors import InputError

if TYPE_CHECKING:
    from fsel.corpus.loading import load
    from fsel.corpus.vectorizing import vectorize
    from fsel.ensemble.estimator import ClassSpecificEnsemble
    from fsel.evaluation.comparison import compare
    from fsel.selection.estimators import ALOFT, MFD, ResidualSelection, VariableRanking, score_terms
    from fsel.selection.exploration import select

__version__ = "0.1.0"
__all__ = [
    "ALOFT",
    "MFD",
    "ClassSpecificEnsemble",
    "InputError",
    "ResidualSelection",
    "VariableRanking",
    "compare",
    "load",
    "score_terms",
    "select",
    "vectorize",
]

_HOMES = {
    "load": "corpus.loading",
    "vectorize": "corpus.vectorizing",
    "score_terms": "selection.estimators",
    "ALOFT": "selection.estimators",
    "MFD": "selection.estimators",
    "VariableRanking": "selection.estimators",
    "ResidualSelection": "selection.estimators",
    "select": "selection.exploration",
    "compare": "evaluation.comparison",
    "ClassSpecificEnsemble": "ensemble.estimator",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fsel' has no attribute {name!r}")
    return getattr(import_module(f"fsel.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
