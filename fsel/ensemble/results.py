"""The ensemble's fold scores, their summary, and the tests against its baselines."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from fsel.ensemble.baselines import BASELINES
from fsel.evaluation.significance import both_tests, holm
from fsel.wording import counted

ENSEMBLE = "ensemble"
MODEL_LABELS = {ENSEMBLE: "Ensemble", **BASELINES}
SCORES = ("accuracy", "precision", "recall", "f1")  # the last three are means over the classes
BUDGETS = {"k": "k terms", "used": "as many terms as the ensemble"}
_KEYS = ["variant", "model", "terms"]


@dataclass(frozen=True, eq=False)
class EnsembleResult:
    rows: list[dict[str, Any]]
    n_folds: int
    notes: tuple[str, ...] = ()
    progress: float = 1.0

    @cached_property
    def folds(self) -> pd.DataFrame:
        """One row a model and fold. ``terms`` is a key of `BUDGETS`."""
        return pd.DataFrame(self.rows, columns=[*_KEYS, "fold", "n_features", *SCORES])

    @cached_property
    def summary(self) -> pd.DataFrame:
        groups = self.folds.groupby(_KEYS, sort=False)
        means = groups[["n_features", *SCORES]].mean()
        return means.assign(accuracy_sd=groups["accuracy"].std(), folds=groups.size()).reset_index()

    @cached_property
    def tests(self) -> pd.DataFrame:
        """The ensemble's scores against each baseline's, once there are two folds."""
        ensemble = self.folds[self.folds.model == ENSEMBLE]
        rows = [
            {"against": model, "terms": terms, "measure": score}
            | both_tests(ensemble[score].to_numpy(), rival[score].to_numpy(), self.n_folds)
            for (model, terms), rival in self.folds[self.folds.model != ENSEMBLE].groupby(
                ["model", "terms"], sort=False
            )
            for score in SCORES
            if len(rival) > 1
        ]
        tests = pd.DataFrame(
            rows, columns=["against", "terms", "measure", "difference", "p", "mark", "p_corrected"]
        )
        return tests.assign(p_corrected=holm(tests.p_corrected.to_numpy(float)))

    def verdict(self) -> str:
        """The ensemble's accuracy against the best baseline at each size, in words."""
        if self.folds.empty:
            return "No fold has finished."
        own = self.summary[self.summary.model == ENSEMBLE].iloc[0]
        sentences = [
            f"The ensemble's accuracy is {own.accuracy:.1%} over {counted(own.folds, 'fold')}, "
            f"from {own.n_features:,.0f} distinct terms."
        ]
        tests = self.tests[self.tests.measure == "accuracy"].set_index(["against", "terms"])
        for terms, rivals in self.summary[self.summary.model != ENSEMBLE].groupby("terms"):
            best = rivals.loc[rivals.accuracy.idxmax()]
            sentence = (
                f"On {best.n_features:,.0f} global terms the best baseline is {BASELINES[best.model]}, "
                f"at {best.accuracy:.1%}"
            )
            if (best.model, terms) in tests.index:
                test = tests.loc[best.model, terms]
                sentence += {
                    ">": ": the ensemble is better",
                    "<": ": the ensemble is worse",
                    "~": ": no clear difference",
                }[test.mark[0]]
                if (test.mark != "~") != (test.p_corrected <= 0.05):
                    sentence += ", though the stricter test disagrees"
            sentences.append(sentence + ".")
        return " ".join(sentences)
