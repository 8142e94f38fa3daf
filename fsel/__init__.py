"""Feature selection for text classification: ALOFT, Variable Ranking and a class-specific ensemble.

Everything public is named here. Names load on first use, so ``import fsel`` stays light.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fsel.errors import InputError
from fsel.version import __version__ as __version__

if TYPE_CHECKING:
    from fsel.classifiers.ensemble.estimator import ClassSpecificEnsemble
    from fsel.corpus.loading import load
    from fsel.evaluation.comparison import compare
    from fsel.model.model import load_model
    from fsel.model.training import train
    from fsel.plugins.registering import register
    from fsel.selection.aloft import ALOFT
    from fsel.selection.base import score_terms
    from fsel.selection.mfd import MFD
    from fsel.selection.residual import ResidualSelection
    from fsel.selection.selecting import select
    from fsel.selection.variable_ranking import VariableRanking
    from fsel.text.vectorizer import Vectorizer, vectorize

__all__ = [
    "ALOFT",
    "MFD",
    "ClassSpecificEnsemble",
    "InputError",
    "ResidualSelection",
    "VariableRanking",
    "Vectorizer",
    "compare",
    "load",
    "load_model",
    "register",
    "score_terms",
    "select",
    "train",
    "vectorize",
]

_HOMES = {
    "load": "corpus.loading",
    "Vectorizer": "text.vectorizer",
    "vectorize": "text.vectorizer",
    "score_terms": "selection.base",
    "ALOFT": "selection.aloft",
    "MFD": "selection.mfd",
    "VariableRanking": "selection.variable_ranking",
    "ResidualSelection": "selection.residual",
    "select": "selection.selecting",
    "compare": "evaluation.comparison",
    "train": "model.training",
    "load_model": "model.model",
    "register": "plugins.registering",
    "ClassSpecificEnsemble": "classifiers.ensemble.estimator",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fsel' has no attribute {name!r}")
    return getattr(import_module(f"fsel.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
