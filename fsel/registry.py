"""Every FEF, selector and classifier that has a name. Menus, flags, links, charts and workers all read this.

A row names its code as an entry point does, so that a menu can be drawn without importing scikit-learn.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import inf
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from fsel.errors import InputError, check_choice


@dataclass(frozen=True)
class Look:
    """A colour, with a marker and a dash so that colour is never the only cue. The first six are Okabe and Ito's."""

    colour: str
    symbol: str = "circle"
    dash: str = "solid"


BLUE = Look("#2179bd")
ORANGE = Look("#d55e00", "square", "dash")
SKY = Look("#56b4e9", "triangle-up", "dashdot")
PINK = Look("#cc79a7", "diamond", "longdash")
GREEN = Look("#009e73", "star", "longdashdot")
YELLOW = Look("#e69f00", "triangle-down", "dashdot")
VIOLET = Look("#8e6bd6", "cross", "dash")
BROWN = Look("#a6761d", "hexagon", "longdash")
TEAL = Look("#00857a", "star-diamond")
INDIGO = Look("#5566d8", "triangle-right", "longdashdot")
CRIMSON = Look("#c2455f", "hexagram", "dot")
GREY = Look("#8a8a8a", "x", "dot")
GUESSING = Look("#8a8a8a", "x", "longdash")
PLUGIN_LOOKS = (
    Look("#d6336c", "pentagon", "dash"),
    Look("#0c9aa8", "hourglass", "dashdot"),
    Look("#7f9c1b", "bowtie", "longdash"),
)


@dataclass(frozen=True, eq=False)
class Plugin:
    """The code that was given to `fsel.register`, and the file that it came from."""

    code: Any
    file: Path | None = None  # if ``--plugin`` named one
    # A digest of that file. Without one, fsel can't tell when the code changes, and keeps nothing.
    version: str = ""


@dataclass(frozen=True)
class Method:
    """One row of the registry."""

    label: str
    code: Any  # "module:name", or the function or class itself
    about: str = ""
    look: Look = GREY
    parameters: tuple[str, ...] = ()  # which of fef, n_features, per_document and word_list a selector takes
    formula: str = ""  # one class's part of a FEF, with the names that `worked_score` fills in
    takes_largest: bool = False  # of the classes' parts, where other FEFs take their sum
    cost: float = inf  # roughly the seconds that a fit takes on a million counts. See `estimated_seconds`
    most_cells: float = inf  # documents × classes, for a method whose memory grows with those
    slow: bool = False  # the dashboard fits it in a worker process
    selects_terms: bool = False  # a classifier that does its own selection, and has ``selected_``
    plugin: Plugin | None = None

    @property
    def registered(self) -> Any:
        """A plug-in's code as it was registered, without the checks that ``code`` puts around it, or else None."""
        return self.plugin and self.plugin.code

    def load(self) -> Any:
        return resolve_name(self.code) if isinstance(self.code, str) else self.code


_CHI = "({a}·{d} − {b}·{c})² / (({a}+{b})·({c}+{d})·({a}+{c})·({b}+{d}))"
FEFS = {
    "bns": Method(
        "BNS",
        "fsel.selection.fefs:bns",
        "Bi-normal separation: the gap between a term's rates inside and outside a class, as z-scores.",
        formula="|Φ⁻¹({p}) − Φ⁻¹({q})|",
    ),
    "cdm": Method(
        "CDM",
        "fsel.selection.fefs:cdm",
        "Class discriminating measure: the log ratio of a term's rates inside and outside a class.",
        formula="|ln({p} / {q})|",
    ),
    "chi": Method(
        "CHI",
        "fsel.selection.fefs:chi",
        "Chi-squared: how far a term is from being independent of the class.",
        formula=_CHI,
    ),
    "ig": Method(
        "IG",
        "fsel.selection.fefs:ig",
        "Information gain: how much a term's presence or absence tells about the class.",
        formula="{a}/{N}·ln({a}·{N} / (({a}+{b})·({a}+{c}))) + {c}/{N}·ln({c}·{N} / (({c}+{d})·({a}+{c})))",
    ),
    "mor": Method(
        "MOR",
        "fsel.selection.fefs:mor",
        "Multi-class odds ratio: the log ratio of a term's odds inside and outside a class.",
        formula="|ln({p}·(1−{q}) / ({q}·(1−{p})))|",
    ),
    "gini": Method(
        "Gini",
        "fsel.selection.fefs:gini",
        "Gini index: high for a term that is both common in a class and rare elsewhere.",
        formula="({a} / ({a}+{c}))² · ({a} / ({a}+{b}))²",
    ),
    "dfs": Method(
        "DFS",
        "fsel.selection.fefs:dfs",
        "Distinguishing feature selector: high for a term that all of one class have, and no other document.",
        formula="({a} / ({a}+{b})) / (2 − {a}/({a}+{c}) + {b}/({b}+{d}))",
    ),
    "chi-max": Method(
        "CHI-max",
        "fsel.selection.fefs:chi",
        "Chi-squared for the one class where it is largest, in place of the sum over the classes.",
        formula=_CHI,
        takes_largest=True,
    ),
    "df": Method(
        "DF",
        "fsel.selection.fefs:df",
        "Document frequency: the number of documents with the term.",
        formula="{a}",
    ),
    "mor-skip": Method(
        "MOR-skip",
        "fsel.selection.fefs:mor_skip",
        "MOR that skips a class where the odds ratio is undefined. It is a poor score, but fits the ALOFT paper.",
        formula="|ln({a}·{d} / ({b}·{c}))| (0 if a count is 0)",
    ),
}
GIVEN = "s"  # stands where a FEF would, for the scores that come with the toy corpus

ALL_TERMS, ALOFT_BY_CLASS, PRUNE, OWN_LIST = "all", "aloft-class", "prune", "list"
SELECTORS = {
    "aloft": Method(
        "ALOFT",
        "fsel.selection.aloft:ALOFT",
        "Every document contributes its best term.",
        BLUE,
        ("fef",),
        cost=0.01,
    ),
    ALOFT_BY_CLASS: Method(
        "ALOFT by class",
        "fsel.selection.aloft_by_class:ALOFTByClass",
        "Every document contributes the term that speaks best for its own class.",
        INDIGO,
        ("fef",),
        cost=0.05,
    ),
    "vr": Method(
        "VR",
        "fsel.selection.variable_ranking:VariableRanking",
        "Variable Ranking: the n terms with the best scores.",
        ORANGE,
        ("fef", "n_features"),
        cost=0.005,
    ),
    OWN_LIST: Method(
        "Your list",
        "fsel.selection.word_list:WordList",
        "The words that you choose yourself.",
        CRIMSON,
        ("word_list",),
        cost=0.005,
    ),
    "mfd": Method(
        "MFD",
        "fsel.selection.mfd:MFD",
        "Every document contributes its f best terms.",
        SKY,
        ("fef", "per_document"),
        cost=0.02,
    ),
    "class-specific": Method(
        "Class-specific",
        "fsel.selection.class_specific:ClassSpecificSelection",
        "The classes take turns to give their best term.",
        PINK,
        ("fef", "n_features"),
        cost=0.03,
    ),
    PRUNE: Method(
        "Pruning",
        "fsel.selection.pruning:Pruning",
        "Starts with every term, and keeps dropping those that a linear classifier would miss least.",
        TEAL,
        ("n_features",),
        cost=5,
        most_cells=100_000_000,
        slow=True,
    ),
    "residual": Method(
        "Residual",
        "fsel.selection.residual:ResidualSelection",
        "Keeps adding the term that most helps the documents still served badly.",
        GREEN,
        ("n_features",),
        cost=5,
        most_cells=100_000_000,
        slow=True,
    ),
    "l1": Method(
        "L1 SVM",
        "fsel.selection.l1:L1Selection",
        "The terms that a linear SVM keeps under an L1 penalty.",
        YELLOW,
        ("n_features",),
        cost=2,
        slow=True,
    ),
    "mrmr": Method(
        "mRMR",
        "fsel.selection.mrmr:MRMR",
        "Keeps adding the term that tells most about the class, less what it shares with those chosen.",
        VIOLET,
        ("n_features",),
        cost=1,
        slow=True,
    ),
    "cmim": Method(
        "CMIM",
        "fsel.selection.cmim:CMIM",
        "Keeps adding the term that tells most about the class that no chosen term has told already.",
        BROWN,
        ("n_features",),
        cost=2,
        slow=True,
    ),
    ALL_TERMS: Method(
        "All terms", "fsel.selection.all_terms:AllTerms", "No selection: every term is kept.", cost=0.01
    ),
}

ENSEMBLE, LINEAR = "ensemble", "linear"
CLASSIFIERS = {
    "nb": Method("Naive Bayes", "fsel.classifiers.naive_bayes:NaiveBayes", cost=0.004),
    "knn": Method("kNN", "fsel.classifiers.knn:NearestNeighbours", cost=0.04),
    "svm": Method("Linear SVM", "fsel.classifiers.linear:linear_svm", cost=0.17),
    "lr": Method(
        "Logistic regression", "fsel.classifiers.linear:logistic_regression", cost=0.6, most_cells=100_000_000
    ),
    LINEAR: Method("Weighted SVM", "fsel.selection.weighted_svm:WeightedSVM", cost=0.3),
    "rf": Method("Random forest", "fsel.classifiers.forest:RandomForest", cost=2.5, most_cells=10_000_000),
    ENSEMBLE: Method(
        "Ensemble",
        "fsel.classifiers.ensemble.estimator:ClassSpecificEnsemble",
        look=PINK,
        most_cells=10_000_000,
        selects_terms=True,
    ),
}

# The classifiers that come down to a weight for each term and class.
FOR_MODELS = ("nb", "lr", "svm", LINEAR)

TABLES = (FEFS, SELECTORS, CLASSIFIERS)


class UnknownMethod(InputError):
    """A name that is misspelt, or that belongs to a plug-in which is not loaded."""


def check_method(what: str, name: object, choices: Collection[str]) -> str:
    try:
        return check_choice(what, name, choices)
    except InputError as error:
        advice = "If it is a plug-in, it is not loaded: start fsel with --plugin and its file, or call fsel.register."
        raise UnknownMethod(f"{error} {advice}") from None


def plugins(names: Collection[str | None] | None = None) -> list[tuple[str, Plugin]]:
    """List the registered plug-ins with their names: all of them, or only those among ``names``."""
    rows = [(name, row.plugin) for table in TABLES for name, row in table.items() if row.plugin]
    return [(name, plugin) for name, plugin in rows if names is None or name in names]


def plugin_versions(names: Collection[str | None] | None = None) -> str:
    """Return a string that changes whenever one of these plug-ins is edited. It is empty if there is none."""
    return "".join(sorted(f"{name}:{plugin.version};" for name, plugin in plugins(names)))


def labels(table: Mapping[str, Method]) -> dict[str, str]:
    """Map each method's name to the label that users see."""
    return {name: method.label for name, method in table.items()}


def has_formula(fef: object) -> bool:
    """Tell whether a FEF is one of fsel's own, which are worked out from each class's 2×2 table."""
    return isinstance(fef, str) and fef in FEFS and not FEFS[fef].plugin


def fef_label(name: str) -> str:
    if name == GIVEN:
        return "S (set by hand)"
    return FEFS[name].label if name in FEFS else name


def selector_label(name: str) -> str:
    return SELECTORS[name].label if name in SELECTORS else name


def classifier_label(name: str) -> str:
    return CLASSIFIERS[name].label if name in CLASSIFIERS else name


def selector_look(name: str) -> Look:
    return SELECTORS[name].look if name in SELECTORS else GREY


def takes(selector: str, parameter: str) -> bool:
    """Tell whether a selector takes a parameter."""
    return parameter in SELECTORS[selector].parameters


def name_of(estimator: object, table: Mapping[str, Method]) -> str | None:
    """Return the name of the row whose class is the estimator's own, or else its closest ancestor, or else None."""
    names = {method.load(): name for name, method in table.items()}
    return next((names[kind] for kind in type(estimator).__mro__ if kind in names), None)
