"""The part of a `Spec` that each kind of work depends on.

Work is given only its part, and its result is kept under that part's hash. So a result is found again when
another setting changes, and is never stale. Pages don't pick parts: `fsel.study.compute` does it for them.
"""

from dataclasses import replace

from fsel.registry import ENSEMBLE, OWN_LIST, SELECTORS, takes
from fsel.study.sections import EDITS, ComparisonSettings, SelectionSettings
from fsel.study.spec import Spec


def editing(spec: Spec) -> Spec:
    """Keep the corpus with its edits, and the way to read the dates that a filter may be on."""
    return Spec(spec.corpus).change(date_order=spec["date_order"] if spec["where"] else None)


def counting(spec: Spec) -> Spec:
    """Keep the edited corpus and its preprocessing."""
    return replace(editing(spec), preprocessing=spec.preprocessing)


def counting_as_read(spec: Spec) -> Spec:
    """Keep the corpus as it was read, and its preprocessing."""
    return counting(spec.change(**dict.fromkeys(EDITS, ())))


def keywords(spec: Spec) -> Spec:
    """Keep the matrix, the column that groups its documents, and the way to read its dates."""
    return counting(spec).change(by=spec["by"], date_order=spec["date_order"])


def bans(spec: Spec) -> Spec:
    """Keep the matrix and the banned words."""
    return counting(spec).change(banned=spec["banned"])


def doubts(spec: Spec) -> Spec:
    """Keep the matrix, any test set, and the banned words."""
    return bans(spec).change(test=spec["test"], test_digest=spec["test_digest"] if spec["test"] else "")


def selection(spec: Spec) -> Spec:
    """Keep what decides the terms that the selector takes from the whole corpus."""
    part = replace(counting(spec), selection=spec.selection).change(
        word_list=word_list(spec, spec["selector"])
    )
    return part if takes(spec["selector"], "n_features") else part.change(n_features=None)


def word_list(spec: Spec, *selectors: str) -> tuple[str, ...]:
    """Give the words of the visitor's own list, if it is one of these selectors."""
    return spec["word_list"] if OWN_LIST in selectors else ()


def pair(spec: Spec) -> Spec:
    """Keep the selection, and the name of its rival."""
    return selection(spec).change(rival=spec["rival"])


def splitting(spec: Spec) -> Spec:
    """Keep what decides which documents are held out."""
    part = replace(counting(spec), splits=spec.splits, hold_out=spec.hold_out)
    return part if spec["time_column"] or spec["where"] else part.change(date_order=None)


def comparison(spec: Spec) -> Spec:
    """Keep what decides a comparison's scores, with its selectors and FEFs spelt out."""
    part = replace(splitting(spec), selection=spec.selection, comparison=spec.comparison)
    if ENSEMBLE in spec["classifiers"]:
        part = replace(part, ensemble=spec.ensemble)
    lists = {"selectors": spec.selectors, "fefs": spec.fefs, "word_list": word_list(spec, *spec.selectors)}
    return part.change(selector=SelectionSettings.selector, fef=SelectionSettings.fef, **lists)


def several_corpora(spec: Spec) -> Spec:
    """Keep a comparison, and the list of the other corpora that it runs on."""
    return replace(comparison(spec), corpora=spec.corpora)


def curve(spec: Spec) -> Spec:
    """Keep the comparison under its first FEF and classifier, with ALOFT, all terms and a selector that takes n."""
    selectors = ["aloft", *spec.selectors, spec["selector"]]
    if not any(takes(name, "n_features") for name in selectors):
        selectors.append("vr")
    in_order = tuple(name for name in SELECTORS if name in selectors)
    methods = ComparisonSettings(in_order, spec.fefs[:1], spec.comparison.classifiers[:1])
    return comparison(replace(spec, comparison=methods).change(n_features=None, test=None, test_digest=""))


def model_search(spec: Spec) -> Spec:
    """Keep a model's selection and classifier, and what is held out. The Spec is from `Spec.for_model`."""
    part = replace(splitting(spec), selection=selection(spec).selection)
    return part.change(classifiers=(spec.model_classifier,))


def model(spec: Spec) -> Spec:
    """Keep what decides the search, and any share of a class to find."""
    return model_search(spec).change(find_class=spec["find_class"], find_share=spec["find_share"])


def selection_score(spec: Spec) -> Spec:
    """Keep the comparison that has only the selection's selector and FEF, with Naive Bayes and by folds."""
    methods = ComparisonSettings((spec["selector"],), None, ("nb",), all_terms=False)
    return replace(selection(spec), comparison=methods, splits=spec.splits)


def pair_score(spec: Spec) -> Spec:
    """Keep the comparison of the selection and its rival, which gets the same number of terms in each fold."""
    return selection_score(spec).change(selectors=pair(spec).selectors)


def ensemble(spec: Spec) -> Spec:
    """Keep what decides the ensemble and its folds, but not what it is measured against."""
    return replace(bans(spec), ensemble=spec.ensemble, splits=spec.splits)
