"""`Spec`: all that decides a result. Links, flags, widgets, saved files and cache keys derive from it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from fsel import registry
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.corpus.dates import DATE_ORDERS
from fsel.corpus.reading import ReadOptions
from fsel.errors import as_tuple
from fsel.evaluation.metrics import MEASURES
from fsel.registry import ALL_TERMS, ENSEMBLE, FOR_MODELS, GIVEN, takes
from fsel.settings import Choices, Setting, setting, settings_of
from fsel.text.preprocessing import PAPER_WORDS, Preprocessing
from fsel.text.tokens import WORDS, WORDS_AND_IDS

# What stands for a file in a link, which never holds a path.
UPLOAD = "upload"  # a visitor's own
LOCAL = "local"  # the one that `fsel --corpus` names

MOST_TERMS = 100_000


def _corpora() -> Choices:
    return {name: name for name in (*CATALOGUE, UPLOAD, LOCAL)}


def _fefs() -> Choices:
    return {name: registry.fef_label(name) for name in (*registry.FEFS, GIVEN)}


def _selectors() -> Choices:
    return {name: label for name, label in registry.labels(registry.SELECTORS).items() if name != ALL_TERMS}


@dataclass(frozen=True)
class CorpusSettings:
    name: str = setting("scipy-docs", "Corpus", choices=_corpora, key="corpus")
    drop_classes: tuple[str, ...] = setting((), "Drop classes", flags=("--drop-class",))
    reading: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    digest: str = ""  # of the documents as read. It is filled in when they are, and is in no link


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
        (), "Ban words", "They are never selected, in any form or word pair.", flags=("--ban",)
    )
    pinned: tuple[str, ...] = setting((), "Pin words", "They are always selected.", flags=("--pin",))


@dataclass(frozen=True)
class RivalSettings:
    """What the selector is set against. By default that is VR at the same size, and for VR it is ALOFT."""

    rival: str | None = setting(None, "Against", choices=_selectors, is_method=True)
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
        flags=("--selectors", "--selector"),
    )
    fefs: tuple[str, ...] | None = setting(
        None, "Scores (FEFs)", choices=_fefs, is_method=True, flags=("--fefs", "--fef")
    )
    classifiers: tuple[str, ...] = setting(
        ("nb",),
        "Classifiers",
        "Trained on the selected terms, to judge them. kNN is a vote of the five most similar documents.",
        choices=lambda: registry.labels(registry.CLASSIFIERS),
        is_method=True,
        flags=("--classifiers", "--classifier"),
    )
    all_terms: bool = setting(True, "Also score all terms")


@dataclass(frozen=True)
class CorporaSettings:
    also_on: tuple[str, ...] = setting(
        (), "Also compare on", "The methods are then ranked over all these corpora.", choices=_corpora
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


@dataclass(frozen=True)
class Spec:
    """Its settings are read and changed by their keys: ``spec["fef"]``, and ``spec.change(fef="ig")``."""

    corpus: CorpusSettings = CorpusSettings()
    preprocessing: Preprocessing = Preprocessing()  # noqa: RUF009
    selection: SelectionSettings = SelectionSettings()
    against: RivalSettings = RivalSettings()
    comparison: ComparisonSettings = ComparisonSettings()
    splits: FoldSettings = FoldSettings()
    hold_out: HoldOutSettings = HoldOutSettings()
    ensemble: EnsembleSettings = EnsembleSettings(setting="quick")  # noqa: RUF009
    trial: EnsembleTrial = EnsembleTrial()
    verdict: VerdictSettings = VerdictSettings()
    corpora: CorporaSettings = CorporaSettings()

    def __getitem__(self, key: str) -> Any:
        section, name = _PLACES[key]
        return getattr(getattr(self, section), name)

    def change(self, **values: Any) -> "Spec":
        changes: dict[str, dict[str, Any]] = {}
        for key, value in values.items():
            section, name = _PLACES[key]
            changes.setdefault(section, {})[name] = value
        sections = {section: replace(getattr(self, section), **new) for section, new in changes.items()}
        return replace(self, **sections)

    def without(self, key: str, item: str) -> "Spec":
        """With an item taken off one of the lists."""
        return self.change(**{key: tuple(other for other in self[key] if other != item)})

    @property
    def key(self) -> str:
        """The hash under which its work is run and kept. Editing one of its plug-ins changes it."""
        return self.hash + self.plugin_versions

    @cached_property
    def hash(self) -> str:
        """Of the settings alone."""
        return hashlib.sha256(json.dumps(self, default=_fields).encode()).hexdigest()

    @cached_property
    def methods(self) -> set[str | None]:
        """The names of all its FEFs, selectors and classifiers."""
        keys = (key for key, declared in SETTINGS.items() if declared.is_method)
        return {name for key in keys for name in as_tuple(self[key])}

    @property
    def plugin_versions(self) -> str:
        return registry.plugin_versions(self.methods)

    def differences(self, other: "Spec") -> list[str]:
        """The keys of the settings in which the two differ."""
        return [key for key in ("reading", *SETTINGS) if self[key] != other[key]]

    # What follows from the settings.

    @property
    def rival(self) -> str:
        return self.against.rival or self._usual_rival

    @property
    def _usual_rival(self) -> str:
        return "aloft" if self.selection.selector == "vr" else "vr"

    @property
    def selectors(self) -> tuple[str, ...]:
        """The ones that a comparison runs."""
        if self.comparison.selectors is not None:
            return self.comparison.selectors
        pair = (self.selection.selector, self.rival)
        return ("aloft", "vr") if pair == ("vr", "aloft") else pair  # ALOFT leads, as in the paper

    @property
    def fefs(self) -> tuple[str, ...]:
        return (self.selection.fef,) if self.comparison.fefs is None else self.comparison.fefs

    @property
    def model_classifier(self) -> str:
        """The first of the comparison's classifiers that a model can have."""
        return next((name for name in self.comparison.classifiers if name in FOR_MODELS), FOR_MODELS[0])

    @property
    def way_to_hold_out(self) -> str | None:
        """The key of the one that is set, or None for plain folds."""
        return next((key for key in WAYS_TO_HOLD_OUT if self[key] is not None), None)

    @property
    def has_single_split(self) -> bool:
        return any(self[key] is not None for key in ("test", "split_column", "time_column"))

    @property
    def follows_the_papers(self) -> bool:
        """Whether its folds are by default the papers' plain ones, which may part the copies of a text."""
        return self["preset"] == "paper" or self["corpus"] == "toy"

    @property
    def takes_size(self) -> bool:
        """Whether n can be set: the selector takes one, or the one that leads a comparison does."""
        return any(takes(name, "n_features") for name in (self.selection.selector, *self.selectors[:1]))

    def normalized(self) -> "Spec":
        """Without the settings that can't apply, so that none lingers where no page shows it."""
        if self["rival"] in (self["selector"], self._usual_rival):
            return self.change(rival=None).normalized()
        if self["test"] not in (None, UPLOAD, TEST_SETS.get(self["corpus"])):
            return self.change(test=None).normalized()
        changes: dict[str, Any] = {"pinned": tuple(t for t in self["pinned"] if t not in self["banned"])}
        ways = [key for key in WAYS_TO_HOLD_OUT if self[key] is not None]
        changes |= dict.fromkeys(ways[1:])
        if ways[:1] != ["time_column"]:
            changes["date_order"] = None
        if self.rival != "vr":
            changes["rival_features"] = None
        if not self.takes_size:
            changes["n_features"] = None
        if self["tested"] not in self.selectors:
            changes["tested"] = None
        changes["also_on"] = tuple(name for name in self["also_on"] if name != self["corpus"])
        if self["corpus"] in CATALOGUE:
            changes["reading"] = ReadOptions()
        if self["corpus"] != "toy":  # only the toy has the scores S
            if self["fef"] == GIVEN:
                changes["fef"] = SelectionSettings.fef
            if GIVEN in (self["fefs"] or ()):
                changes["fefs"] = tuple(fef for fef in self["fefs"] if fef != GIVEN) or None
        return self.change(**changes)

    def with_methods(self, other: "Spec") -> "Spec":
        """With the other's choice of methods. What belongs to this corpus's text and classes stays."""
        methods = replace(
            self,
            comparison=other.comparison,
            ensemble=other.ensemble,
            trial=other.trial,
            verdict=other.verdict,
        )
        shared = {key: other[key] for key in ("selector", "rival", "fef", "per_document", "folds", "seed")}
        return methods.change(**shared).normalized()

    # The part that one kind of work depends on. Work is given only that part, and is known by its hash.

    def for_counting(self) -> "Spec":
        return Spec(self.corpus, self.preprocessing)

    def for_bans(self) -> "Spec":
        return self.for_counting().change(banned=self["banned"])

    def for_selection(self) -> "Spec":
        spec = replace(self.for_counting(), selection=self.selection)
        return spec if takes(self["selector"], "n_features") else spec.change(n_features=None)

    def for_rival(self, size: int) -> "Spec":
        """The rival's selection. If it takes a number of terms, it gets ``size``, which is the selector's."""
        n_features = self["rival_features"] or size or None
        return self.change(selector=self.rival, n_features=n_features).for_selection()

    def for_pair(self) -> "Spec":
        """The selection with its rival's name."""
        return self.for_selection().change(rival=self["rival"])

    def for_splitting(self) -> "Spec":
        return replace(self.for_counting(), splits=self.splits, hold_out=self.hold_out)

    def for_comparison(self) -> "Spec":
        spec = replace(self.for_splitting(), selection=self.selection, comparison=self.comparison)
        if ENSEMBLE in self["classifiers"]:
            spec = replace(spec, ensemble=self.ensemble)
        lists = {"selectors": self.selectors, "fefs": self.fefs}
        return spec.change(selector=SelectionSettings.selector, fef=SelectionSettings.fef, **lists)

    def for_corpora(self) -> "Spec":
        """The comparison on several corpora, by plain folds. A baseline of another size is not ranked."""
        spec = replace(self.for_comparison(), corpora=self.corpora, hold_out=HoldOutSettings())
        return spec.change(all_terms=False, group_column=None)

    def for_curve(self) -> "Spec":
        """The comparison under its first FEF and classifier, with ALOFT, all terms, and a selector that takes n."""
        selectors = ["aloft", *self.selectors, self["selector"]]
        if not any(takes(name, "n_features") for name in selectors):
            selectors.append("vr")
        in_order = tuple(name for name in registry.SELECTORS if name in selectors)
        only = ComparisonSettings(in_order, self.fefs[:1], self.comparison.classifiers[:1])
        return (
            replace(self, comparison=only).change(n_features=None, test=None, test_digest="").for_comparison()
        )

    def for_model(self) -> "Spec":
        return self.for_selection().change(classifiers=(self.model_classifier,))

    def for_scoring_the_model(self) -> "Spec":
        only = {"selectors": (self["selector"],), "all_terms": False}
        return replace(self.for_model(), splits=self.splits, hold_out=self.hold_out).change(**only)

    def for_scoring_the_selection(self) -> "Spec":
        """The comparison that has only the selection's selector and FEF, with Naive Bayes."""
        only = ComparisonSettings((self["selector"],), None, ("nb",), all_terms=False)
        return replace(self.for_selection(), comparison=only, splits=self.splits)

    def for_scoring_the_pair(self) -> "Spec":
        """The same with its rival, which gets the same number of terms in each fold."""
        pair = self.for_pair().selectors
        return self.for_scoring_the_selection().change(selectors=pair)

    def for_ensemble(self) -> "Spec":
        """Without the trial, which only a cross-validation of it has."""
        return replace(self.for_bans(), ensemble=self.ensemble, splits=self.splits)


def _fields(section: Any) -> dict[str, Any]:
    """For JSON. `asdict` gives the same, but copies every value on the way, and a page hashes a dozen Specs."""
    return {name: getattr(section, name) for name in section.__dataclass_fields__}


_SECTIONS: dict[str, Any] = {name: field.type for name, field in Spec.__dataclass_fields__.items()}
SETTINGS: dict[str, Setting] = {
    key: declared for kind in _SECTIONS.values() for key, declared in settings_of(kind).items()
}
_PLACES = {
    "reading": ("corpus", "reading"),
    "digest": ("corpus", "digest"),
    "test_digest": ("hold_out", "test_digest"),
} | {
    key: (section, declared.name)
    for section, kind in _SECTIONS.items()
    for key, declared in settings_of(kind).items()
}


def to_saved(spec: Spec) -> dict[str, Any]:
    """Every setting by its key, for a saved file."""
    return {key: spec[key] for key in SETTINGS} | {"reading": asdict(spec.corpus.reading)}


def from_saved(saved: Mapping[str, Any]) -> Spec:
    return exactly_as_saved(saved).normalized()


def exactly_as_saved(saved: Mapping[str, Any]) -> Spec:
    if "stop_list" not in saved and not saved.get("preset") and saved.get("corpus") != "toy":
        saved = {**saved, **PAPER_WORDS}  # it is from a release that had no other stop list or tokens
    values = {key: declared.checked(saved[key]) for key, declared in SETTINGS.items() if key in saved}
    return Spec().change(reading=ReadOptions(**saved.get("reading", {})), **values)


def with_tokens_of_release_0_1(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Migrate the settings that release 0.1 saved, in which words still included IDs and e-mail addresses."""
    has_usual_tokens = "stop_list" in saved and not saved.get("preset") and saved.get("corpus") != "toy"
    if saved.get("tokens") == WORDS or (has_usual_tokens and not saved.get("tokens")):
        return {**saved, "tokens": WORDS_AND_IDS}
    return dict(saved)
