"""What can be set in the ensemble."""

from dataclasses import dataclass
from numbers import Real

from fsel.errors import InputError, check_choice, check_count
from fsel.selection.fefs import FEFS

PAPER_FEFS = ("ig", "gini", "chi")
MODELS = {"svm": "SVM", "rf": "Random forest", "nb": "Naive Bayes"}
SETTINGS = {
    "quick": "Quick uses a linear SVM on log counts in place of the RBF kernel, "
    "and 10 trees on samples of at most "
    "2,000 documents in place of 50 on all.",
    "paper": "The paper uses an SVM with an RBF kernel and C = 100, and a forest of 50 trees.",
}


@dataclass(frozen=True)
class EnsembleSettings:
    """The parameters of `fsel.ClassSpecificEnsemble`, checked."""

    n_features_per_class: int = 300
    setting: str = "paper"
    prune: float = 0.1
    prune_distance: float | None = None
    smote: float = 0.1
    weighted: bool = True
    fefs: tuple[str, ...] = PAPER_FEFS
    classifiers: tuple[str, ...] = tuple(MODELS)
    min_df: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("n_features_per_class", self.n_features_per_class)
        check_count("The seed", self.seed, 0, 2**32 - 1)
        check_count("min_df", self.min_df)
        check_choice("setting", self.setting, SETTINGS)
        for name, most in (("prune", 0.9), ("smote", 10), ("prune_distance", 1)):
            value = getattr(self, name)
            if not (
                (value is None and name == "prune_distance")
                or (isinstance(value, Real) and 0 <= float(value) <= most)
            ):
                raise InputError(f"{name} must be a number from 0 to {most}, not {value!r}.")
        if not self.fefs or not self.classifiers:
            raise InputError("The ensemble needs at least one FEF and one classifier.")
        for fef in self.fefs:
            check_choice("FEF", fef, FEFS)
        for classifier in self.classifiers:
            check_choice("classifier", classifier, MODELS)

    @property
    def prunes(self) -> bool:
        return self.prune > 0 or self.prune_distance is not None
