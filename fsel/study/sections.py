"""The settings that make up a `Spec`, section by section. Each is declared here once."""

import re
from dataclasses import dataclass

from fsel import registry
from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.corpus.dates import DATE_ORDERS
from fsel.corpus.reading import ReadOptions
from fsel.evaluation.metrics import MEASURES
from fsel.registry import ALL_TERMS, GIVEN, OWN_LIST
from fsel.settings import Choices, setting

# A corpus is known by its catalogue name, by the id of an uploaded file, or by one of these two. Never by a path.
UPLOAD = "upload"  # a file that a link asks for without saying which
LOCAL = "local"  # the file or folder that `fsel --corpus` names
FILE_ID = "[0-9a-f]{24}"

MOST_TERMS = 100_000
MOST_MODEL_TERMS = 100_000_000  # the small model can be told to keep every word pair


def is_file_id(name: str) -> bool:
    """Tell whether a corpus's name is the id of an uploaded file."""
    return re.fullmatch(FILE_ID, name) is not None


def _corpora() -> Choices:
    return {name: name for name in (*CATALOGUE, UPLOAD, LOCAL)}


def _fefs() -> Choices:
    return {name: registry.fef_label(name) for name in (*registry.FEFS, GIVEN)}


def _selectors() -> Choices:
    return {name: label for name, label in registry.labels(registry.SELECTORS).items() if name != ALL_TERMS}


def _rivals() -> Choices:
    return {name: label for name, label in _selectors().items() if name != OWN_LIST}


@dataclass(frozen=True)
class CorpusSettings:
    name: str = setting("scipy-docs", "Corpus", choices=_corpora, key="corpus", pattern=FILE_ID)
    where: tuple[str, ...] = setting(
        (), "Keep rows where", "Such as airline=United, agreement>=0.7 or sent<2025-04-03.", form="CONDITION"
    )
    rename_classes: tuple[str, ...] = setting(
        (),
        "Rename classes",
        "Classes that get the same name are merged.",
        flags=("--rename-class",),
        form="OLD=NEW",
    )
    relabel: tuple[str, ...] = setting(
        (), "Changed labels", "Rows count from 0. With no class, the row is left out.", form="ROW=CLASS"
    )
    decisions: tuple[str, ...] = setting((), "Reviewed documents")  # see `fsel.study.decisions`
    drop_classes: tuple[str, ...] = setting((), "Drop classes", flags=("--drop-class",), form="LABEL")
    reading: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    digest: str = ""  # of the documents as read. It is filled in when they are, and is in no link


EDITS = ("where", "rename_classes", "relabel", "decisions", "drop_classes")  # they change the corpus as read


@dataclass(frozen=True)
class SelectionSettings:
    selector: str = setting("aloft", "Selector", choices=_selectors, is_method=True)
    fef: str = setting(
        "chi",
        "Scores (FEF)",
        "A feature evaluation function (FEF) scores how well a term tells the classes apart.",
        choices=_fefs,
        is_method=True,
    )
    n_features: int | None = setting(
        None, "Number of terms (n)", "For each selector that takes a number.", limits=(1, MOST_TERMS)
    )
    per_document: int = setting(2, "Terms per document (f)", "For MFD.", limits=(1, 50))
    banned: tuple[str, ...] = setting(
        (),
        "Ban words",
        "They are never selected, in any form or word pair. A * stands for any letters.",
        flags=("--ban",),
    )
    pinned: tuple[str, ...] = setting((), "Pin words", "They are always selected.", flags=("--pin",))
    word_list: tuple[str, ...] = setting((), "Your list", "The words or patterns of the selector “list”.")


@dataclass(frozen=True)
class RivalSettings:
    """What the selector is set against. By default that is VR at the same size, and for VR it is ALOFT."""

    rival: str | None = setting(None, "Against", choices=_rivals, is_method=True)
    rival_features: int | None = setting(None, "VR's number of terms, in Explore", limits=(1, MOST_TERMS))


@dataclass(frozen=True)
class ComparisonSettings:
    """Without a list of its own, a comparison takes the selection's FEF, and its selector with a rival."""

    selectors: tuple[str, ...] | None = setting(
        None,
        "Selectors",
        "The first one leads: in each fold, those that take a number of terms get the one that it found.",
        choices=_selectors,
        is_method=True,
    )
    fefs: tuple[str, ...] | None = setting(None, "Scores (FEFs)", choices=_fefs, is_method=True)
    classifiers: tuple[str, ...] = setting(
        ("nb",),
        "Classifiers",
        "Trained on the selected terms, to judge them. kNN is a vote of the five most similar documents.",
        choices=lambda: registry.labels(registry.CLASSIFIERS),
        is_method=True,
    )
    all_terms: bool = setting(True, "Also score all terms")


SMALL_MODEL, FROM_SELECTION = "small", "selection"


@dataclass(frozen=True)
class ModelSettings:
    """Which model Apply and the report speak of. `Spec.has_small_model` says which it is while that is left open."""

    model: str | None = setting(
        None, "Model", choices={SMALL_MODEL: "Best small model", FROM_SELECTION: "The selector's terms"}
    )
    model_terms: int | None = setting(None, "The small model's number of terms", limits=(1, MOST_MODEL_TERMS))
    find_class: str | None = setting(
        None, "Class to find", "The model is set to find a given share of this class."
    )
    find_share: float = setting(
        0.9,
        "Share to find",
        "Of that class, from 0 to 1. A larger share brings more false alarms.",
        limits=(0.01, 1),
    )


@dataclass(frozen=True)
class KeywordSettings:
    by: str | None = setting(
        None, "By", "Another column, whose values take the place of the classes. Dates are cut into periods."
    )


@dataclass(frozen=True)
class CorporaSettings:
    also_on: tuple[str, ...] = setting(
        (),
        "Also compare on",
        "The methods are then ranked over all these corpora.",
        choices=_corpora,
        pattern=FILE_ID,
    )


@dataclass(frozen=True)
class FoldSettings:
    folds: int = setting(
        10, "Folds", "Each fold is held out once, while the others select and train.", limits=(2, 20)
    )
    seed: int = setting(0, "Seed of the shuffle", limits=(0, 2**31 - 1))
    group_duplicates: bool | None = setting(
        None,
        "Keep the same terms in one fold",
        "Copies of a text stay together by default, except under the paper preset. "
        "Turned on, so do any documents with the same terms. Turned off, the folds are the papers' plain ones.",
    )
    group_column: str | None = setting(
        None, "Group column", "Documents with the same value in it, such as an author, stay in one fold."
    )


@dataclass(frozen=True)
class HoldOutSettings:
    """A single split in place of the folds, for a comparison and for a model's score."""

    test: str | None = setting(
        None, "Test set", choices={name: name for name in (UPLOAD, *TEST_SETS.values())}
    )
    split_column: str | None = setting(None, "Split column", "It marks each document as train or test.")
    time_column: str | None = setting(
        None, "Date column", "The earlier documents are for training, and the latest fifth for testing."
    )
    date_order: str | None = setting(
        None, "Date order", "For dates such as 03/04/2025, if the column leaves it open.", choices=DATE_ORDERS
    )
    test_digest: str = ""  # of the test set as read. Like the corpus's, it is in no link


WAYS_TO_HOLD_OUT = ("test", "split_column", "time_column", "group_column")  # at most one is set


@dataclass(frozen=True)
class EnsembleTrial:
    """What the ensemble is measured against: its baselines, or variants of itself."""

    baselines: bool = setting(True, "Run the baselines")
    sweep: str | None = setting(
        None,
        "Sweep",
        "Vary one thing, on the first folds and without baselines.",
        choices={
            "terms": "Terms per class",
            "rates": "Pruning and SMOTE rates",
            "stages": "Each stage turned off",
        },
    )


@dataclass(frozen=True)
class VerdictSettings:
    """How a comparison is read. Changing these needs no new run."""

    measure: str = setting(
        "micro_f1", "Verdict on", choices={name: label for name, (label, _) in MEASURES.items()}
    )
    tested: str | None = setting(
        None,
        "Test against the others",
        "By default, the leading selector is.",
        choices=_selectors,
        is_method=True,
    )
