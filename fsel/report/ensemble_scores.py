"""The ensemble's cross-validation, in the class-specific paper's terms: tables and sentences."""

import numpy as np
import pandas as pd

from fsel.classifiers.ensemble.settings import model_label
from fsel.evaluation.result import TEST_VALUES, Result, sample_deviation
from fsel.evaluation.rows import ENSEMBLE_MEASURES, ensemble_names, ensemble_rows
from fsel.evaluation.verdict import p_text
from fsel.registry import ENSEMBLE
from fsel.study.ensemble import BASELINES
from fsel.study.sweeps import WHOLE
from fsel.wording import counted

MODEL_LABELS = {name: model_label(name) for name in (ENSEMBLE, *BASELINES)}
_IN_WORDS = {">": "the ensemble is better", "<": "the ensemble is worse", "~": "no clear difference"}


def fold_table(result: Result) -> pd.DataFrame:
    return pd.DataFrame(ensemble_rows(result))


def summary_table(result: Result) -> pd.DataFrame:
    return pd.DataFrame(
        ensemble_names(result, key)
        | {"n_features": values["n_features"].mean()}
        | {name: result.overall[key][measure] for name, measure in ENSEMBLE_MEASURES.items()}
        | {"accuracy_sd": sample_deviation(values["micro_f1"]), "folds": len(values["micro_f1"])}
        for key, values in result.values.items()
    )


def significance_table(result: Result) -> pd.DataFrame:
    """Make a table of the ensemble's tests against each baseline. It is empty until there are two folds."""
    names = {measure: name for name, measure in ENSEMBLE_MEASURES.items()}
    rows = [
        test | {"against": baseline.classifier, "terms": baseline.selector, "measure": names[test["measure"]]}
        for _, baseline, test in result.tested(names)
    ]
    return pd.DataFrame(rows, columns=["against", "terms", *TEST_VALUES])


def readable_table(result: Result, measure: str) -> pd.DataFrame:
    """Make a table of each model's scores as text, with the ensemble's test against it on ``measure``."""
    tests = significance_table(result)
    marks = {
        (test.against, test.terms): f"{test.mark}  {p_text(test.p)}; stricter, {p_text(test.p_corrected)}"
        for test in tests[tests.measure == measure].itertuples()
    }
    return pd.DataFrame(
        {"model": MODEL_LABELS[row.model], "terms": f"{row.n_features:,.0f}"}
        | {name: f"{getattr(row, name):.1%}" for name in ENSEMBLE_MEASURES}
        | {f"Ensemble against it, on {measure}": marks.get((row.model, row.terms), "")}
        for row in summary_table(result).itertuples()
    ).drop_duplicates()  # a small corpus gives a baseline the same terms at both sizes


def verdict(result: Result) -> str:
    """Say how the ensemble's accuracy compares with the best baseline's at each size."""
    summary, tests = summary_table(result), significance_table(result)
    ensemble = summary[summary.model == ENSEMBLE].iloc[0]
    sentences = [
        f"The ensemble's accuracy is {ensemble.accuracy:.1%} over {counted(ensemble.folds, 'fold')}, "
        f"from {ensemble.n_features:,.0f} distinct terms."
    ]
    tests = tests[tests.measure == "accuracy"].set_index(["against", "terms"])
    baselines = summary[summary.model != ENSEMBLE]
    if baselines.n_features.round().nunique() == 1:  # a small corpus has fewer terms than either size
        baselines = baselines[baselines.terms == "used"]
    for terms, rivals in baselines.groupby("terms"):
        best = rivals.loc[rivals.accuracy.idxmax()]
        sentence = (
            f"On {best.n_features:,.0f} global terms the best baseline is {MODEL_LABELS[best.model]}, "
            f"at {best.accuracy:.1%}"
        )
        if (best.model, terms) in tests.index:
            test = tests.loc[best.model, terms]
            sentence += f": {_IN_WORDS[test.mark[0]]}"
            if (test.mark != "~") != (test.p_corrected <= 0.05):
                sentence += ", though the stricter test disagrees"
        sentences.append(sentence + ".")
    return " ".join(filter(None, [*sentences, result.beside_guessing()]))


def sweep_accuracy(result: Result) -> pd.Series:
    return summary_table(result).set_index("variant").accuracy


def sweep_sentence(sweep: str, result: Result) -> str:
    accuracy = sweep_accuracy(result)
    if len(accuracy) > 1 and f"{accuracy.max():.1%}" == f"{accuracy.min():.1%}":
        return f"Accuracy is {accuracy.max():.1%} in all {len(accuracy)} variants."
    if len(accuracy) == 1 and sweep != "stages":
        return f"The first variant's accuracy is {accuracy.max():.1%}."
    if sweep == "terms":
        return (
            f"Accuracy is highest, {accuracy.max():.1%}, with {accuracy.idxmax()} terms for each class, "
            f"and lowest, {accuracy.min():.1%}, with {accuracy.idxmin()}."
        )
    if sweep == "rates":
        return f"Across these rates, accuracy stays between {accuracy.min():.1%} and {accuracy.max():.1%}."
    if WHOLE not in accuracy:
        return "The ensemble as set has not finished a fold yet."
    change = 100 * (accuracy - accuracy[WHOLE])
    worst = f" “{change.idxmin()}” does worst, at {change.min():+.1f} points." if change.min() < 0 else ""
    return f"As set, accuracy is {accuracy[WHOLE]:.1%}.{worst}"


def sweep_caution(result: Result) -> str:
    spread = summary_table(result).accuracy_sd.mean()
    if not np.isfinite(spread):
        return ""
    return (
        f"One variant's folds differ by about {100 * spread:.1f} points (standard deviation), "
        "so smaller gaps may be chance."
    )
