"""What can be set in the ensemble."""

from dataclasses import dataclass

from fsel.errors import InputError, check_choice, check_count
from fsel.registry import CLASSIFIERS, FEFS, check_method, labels
from fsel.settings import setting as declare
from fsel.settings import settings_of

PAPER_FEFS = ("ig", "gini", "chi")
MODELS = ("svm", "rf", "nb")
ABOUT_SETTINGS = {
    "quick": "Quick uses a linear SVM on log counts in place of the RBF kernel, "
    "and 10 trees on samples of at most 2,000 documents in place of 50 on all.",
    "paper": "The paper uses an SVM with an RBF kernel and C = 100, and a forest of 50 trees.",
}


def model_label(name: str) -> str:
    """Name one of the ensemble's classifiers. The SVM's name has no kernel, since that follows the setting."""
    return "SVM" if name == "svm" else CLASSIFIERS[name].label


@dataclass(frozen=True)
class EnsembleSettings:
    """The parameters of `fsel.ClassSpecificEnsemble` that belong to the method."""

    n_features_per_class: int = declare(300, "Terms per class (k)", limits=(1, 5_000))
    setting: str = declare(
        "quick", "Models", ABOUT_SETTINGS["quick"], choices={"quick": "Quick", "paper": "Paper"}
    )
    prune: float = declare(0.1, "Share to prune", "Of the larger side. 0 turns pruning off.", limits=(0, 0.9))
    prune_distance: float | None = declare(None, "Or prune within this cosine distance (λ)", limits=(0, 1))
    smote: float = declare(0.1, "Share to add", "Of the smaller side. 0 turns SMOTE off.", limits=(0, 10))
    weighted: bool = declare(True, "Weigh the models by their F1", flags=("--equal-weights",))
    fefs: tuple[str, ...] = declare(
        PAPER_FEFS,
        "Each class's scores (FEFs)",
        choices=lambda: labels(FEFS),
        key="ensemble_fefs",
        is_method=True,
    )
    classifiers: tuple[str, ...] = declare(
        MODELS,
        "Classifiers",
        choices={name: model_label(name) for name in MODELS},
        key="ensemble_classifiers",
    )

    def check(self) -> None:
        check_count("n_features_per_class", self.n_features_per_class)  # only a visitor has an upper limit
        for key in ("setting", "prune", "prune_distance", "smote"):
            settings_of(EnsembleSettings)[key].checked(getattr(self, key))
        for fef in self.fefs:
            check_method("FEF", fef, FEFS)
        for classifier in self.classifiers:
            check_choice("classifier", classifier, MODELS)
        if not self.fefs or not self.classifiers:
            raise InputError("The ensemble needs at least one FEF and one classifier.")

    @property
    def prunes(self) -> bool:
        return self.prune > 0 or self.prune_distance is not None
