"""Sets of variants of the ensemble: the paper's two sweeps, and each stage turned off."""

from collections.abc import Callable
from dataclasses import replace

from fsel.classifiers.ensemble.settings import EnsembleSettings, model_label
from fsel.registry import fef_label

Variants = dict[str, EnsembleSettings]

TERM_COUNTS = (25, 50, 100, 200, 300, 400, 500)
RATES = (0.0, 0.05, 0.1, 0.2, 0.3)
SWEEP_FOLDS = 3  # a sweep runs on the first folds only
WHOLE = "As set"


def by_terms(base: EnsembleSettings) -> Variants:
    return {str(k): replace(base, n_features_per_class=k) for k in TERM_COUNTS}


def by_rates(base: EnsembleSettings) -> Variants:
    """Vary each rate while the other stays as set. Names read "Pruning 0.1"."""
    pruning = {f"Pruning {rate}": replace(base, prune=rate, prune_distance=None) for rate in RATES}
    return pruning | {f"SMOTE {rate}": replace(base, smote=rate) for rate in RATES}


def by_stages(base: EnsembleSettings) -> Variants:
    without_a_stage = {
        "No pruning": replace(base, prune=0.0, prune_distance=None),
        "No SMOTE": replace(base, smote=0.0),
        "Equal weights": replace(base, weighted=False),
    }
    return {
        WHOLE: base,
        **{name: variant for name, variant in without_a_stage.items() if variant != base},
        **{f"{fef_label(fef)} terms only": replace(base, fefs=(fef,)) for fef in base.fefs},
        **{f"{model_label(name)} only": replace(base, classifiers=(name,)) for name in base.classifiers},
    }


SWEEPS: dict[str, Callable[[EnsembleSettings], Variants]] = {
    "terms": by_terms,
    "rates": by_rates,
    "stages": by_stages,
}
