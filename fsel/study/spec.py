"""`Spec`: all that decides a result. Links, flags, widgets, saved files and cache keys derive from it."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fsel import registry
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.corpus.reading import ReadOptions
from fsel.errors import as_tuple
from fsel.registry import FOR_MODELS, GIVEN, LINEAR, PRUNE, takes
from fsel.settings import Setting, settings_of
from fsel.study.sections import (
    FROM_SELECTION,
    SMALL_MODEL,
    UPLOAD,
    WAYS_TO_HOLD_OUT,
    ComparisonSettings,
    CorporaSettings,
    CorpusSettings,
    EnsembleTrial,
    FoldSettings,
    HoldOutSettings,
    KeywordSettings,
    ModelSettings,
    RivalSettings,
    SelectionSettings,
    VerdictSettings,
)
from fsel.text.preprocessing import Preprocessing, words_for_pruning


@dataclass(frozen=True)
class Spec:
    """A whole set of settings, read and changed by their keys: ``spec["fef"]``, and ``spec.change(fef="ig")``."""

    corpus: CorpusSettings = CorpusSettings()
    preprocessing: Preprocessing = Preprocessing()
    selection: SelectionSettings = SelectionSettings()
    against: RivalSettings = RivalSettings()
    comparison: ComparisonSettings = ComparisonSettings()
    splits: FoldSettings = FoldSettings()
    hold_out: HoldOutSettings = HoldOutSettings()
    ensemble: EnsembleSettings = EnsembleSettings()
    trial: EnsembleTrial = EnsembleTrial()
    verdict: VerdictSettings = VerdictSettings()
    corpora: CorporaSettings = CorporaSettings()
    model: ModelSettings = ModelSettings()
    keywords: KeywordSettings = KeywordSettings()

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
        """Take an item off one of the lists, such as the bans."""
        return self.change(**{key: tuple(other for other in self[key] if other != item)})

    @property
    def key(self) -> str:
        """The hash under which its work is run and kept. Editing one of its plug-ins changes it."""
        return self.hash + self.plugin_versions

    @cached_property
    def hash(self) -> str:
        """A hash of the settings, whatever the versions of their plug-ins."""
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
        """List the keys of the settings in which the two differ."""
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
        """The selectors that a comparison runs."""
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
    def has_small_model(self) -> bool:
        """Whether its model is the best small one. It is, unless the settings name other methods for it."""
        if self["selector"] == PRUNE:
            return True
        if self["model"] is not None:
            return self["model"] == SMALL_MODEL
        names_no_selection = (self["selector"], self["fef"]) == (
            SelectionSettings.selector,
            SelectionSettings.fef,
        )
        return names_no_selection and self.model_classifier in (ComparisonSettings.classifiers[0], LINEAR)

    def with_model_of(self, other: "Spec") -> "Spec":
        """Keep another Spec's kind of model, so that trying a selector or a FEF elsewhere doesn't change it."""
        kind = SMALL_MODEL if other.has_small_model else FROM_SELECTION
        return self.change(model=kind).normalized()

    def for_model(self) -> "Spec":
        """Spell out the model's words, selector, size and classifier, in the place of Explore's and Compare's."""
        if not self.has_small_model:
            return self.change(classifiers=(self.model_classifier,))
        size = (self["n_features"] if self["selector"] == PRUNE else None) or self["model_terms"]
        small = self.change(selector=PRUNE, fef=SelectionSettings.fef, n_features=size, classifiers=(LINEAR,))
        return replace(small, preprocessing=words_for_pruning(self.preprocessing))

    @property
    def way_to_hold_out(self) -> str | None:
        """The key of the setting that says which documents are held out, or None for plain folds."""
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
        """Clear the settings that can't apply, so that none lingers where no page shows it."""
        if self["rival"] in (self["selector"], self._usual_rival):
            return self.change(rival=None).normalized()
        if self["test"] not in (None, UPLOAD, TEST_SETS.get(self["corpus"])):
            return self.change(test=None).normalized()
        changes: dict[str, Any] = {"pinned": tuple(t for t in self["pinned"] if t not in self["banned"])}
        ways = [key for key in WAYS_TO_HOLD_OUT if self[key] is not None]
        changes |= dict.fromkeys(ways[1:])
        if ways[:1] != ["time_column"] and self["by"] is None and not self["where"]:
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
        if self["find_class"] is None:
            changes["find_share"] = ModelSettings.find_share
        tidy = self.change(**changes)
        left_open = tidy.change(model=None)
        return left_open if left_open.has_small_model == tidy.has_small_model else tidy

    def with_methods(self, other: "Spec") -> "Spec":
        """Take over another Spec's choice of methods. What belongs to this corpus's text and classes stays."""
        methods = replace(
            self,
            comparison=other.comparison,
            ensemble=other.ensemble,
            trial=other.trial,
            verdict=other.verdict,
        )
        keys = ("selector", "rival", "fef", "per_document", "word_list", "folds", "seed")
        shared = {key: other[key] for key in keys}
        return methods.change(**shared).with_model_of(other)


def _fields(section: Any) -> dict[str, Any]:
    """List a section's fields for JSON. `asdict` would copy every value, and a page hashes a dozen Specs."""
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
