"""The experiment file: a `Spec` and its results as versioned JSON. docs/formats.md describes it."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Generic, TypeVar

import numpy as np

from fsel.corpus.corpus import Corpus
from fsel.corpus.reading import ReadOptions
from fsel.corpus.roles import Column
from fsel.errors import DAMAGE, InputError, as_tuple
from fsel.evaluation.result import Result
from fsel.evaluation.rows import (
    comparison_from_rows,
    comparison_pairs,
    comparison_rows,
    finite,
    overall_fields,
    with_overall_fields,
)
from fsel.registry import takes
from fsel.study import parts
from fsel.study.exploration import SelectionSummary
from fsel.study.saved_spec import from_saved, to_saved, with_tokens_of_release_0_1
from fsel.study.sections import UPLOAD, is_file_id
from fsel.study.spec import Spec
from fsel.version import __version__, results_version

FORMAT, FORMAT_VERSION = "fsel-experiment", 4
T = TypeVar("T")
_MOST_READINGS = 8


@dataclass(frozen=True, eq=False)
class Saved(Generic[T]):
    """A result with the Spec that gave it, which may be older than the experiment's."""

    spec: Spec
    result: T
    made_by: str = field(default_factory=results_version)

    @property
    def is_current(self) -> bool:
        return self.made_by == results_version()


@dataclass(frozen=True, eq=False)
class Experiment:
    """Settings and their results, without the corpus."""

    spec: Spec
    corpus_name: str
    corpus_digest: str  # of the corpus as read, before any edit
    documents: int
    baseline: Spec | None = None
    selection: Saved[SelectionSummary] | None = None
    comparison: Saved[Result] | None = None
    test_file: str | None = None  # the id of the upload that it was tested on

    @property
    def has_older_selection(self) -> bool:
        """Whether the saved selection was made under other settings than the experiment's."""
        return bool(
            self.selection and parts.selection_score(self.selection.spec) != parts.selection_score(self.spec)
        )

    def comparison_fits(self, spec: Spec) -> bool:
        """Tell whether these settings, on the same corpus, would give the saved comparison."""
        saved = self.comparison and self.comparison.spec.change(corpus=spec["corpus"])
        return bool(saved and not parts.comparison(saved).differences(parts.comparison(spec)))

    def read_with(self, reading: ReadOptions) -> "Experiment":
        """Put these options for reading the file into each of its Specs."""

        def changed(saved: Saved[T] | None) -> Saved[T] | None:
            return saved and replace(saved, spec=saved.spec.change(reading=reading))

        return replace(
            self,
            spec=self.spec.change(reading=reading),
            baseline=self.baseline and self.baseline.change(reading=reading),
            selection=changed(self.selection),
            comparison=changed(self.comparison),
        )


def other_readings(corpus: Corpus) -> list[ReadOptions]:
    """List the ways that an earlier release may have read a file: with other text columns, or another label."""
    asked, text = corpus.reading, corpus.decided("text_column")
    texts = [*text] if isinstance(text, tuple) and not asked.text_column else [asked.text_column]
    if text and not asked.text_column:
        prose = [name for name, cells in corpus.columns.items() if Column.of(name, cells[:200]).is_prose]
        in_file_order = corpus.decisions["text_column"].choices
        texts += [
            tuple(name for name in in_file_order if name in (*as_tuple(text), more)) for more in prose[:2]
        ]
    repeating = [name for name, cells in corpus.columns.items() if 2 * len(set(cells)) <= len(cells)]
    labels = [asked.label_column] if asked.label_column else [None, *repeating]
    readings = [replace(asked, text_column=one, label_column=label) for label in labels for one in texts]
    return [reading for reading in readings if reading != asked][:_MOST_READINGS]


def dumps(experiment: Experiment) -> str:
    selection, comparison = experiment.selection, experiment.comparison
    content: dict[str, Any] = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "fsel_version": __version__,
        "corpus": {
            "name": experiment.corpus_name,
            "sha256": experiment.corpus_digest,
            "documents": experiment.documents,
        },
        "settings": _settings(experiment.spec),
        "baseline": _settings(experiment.baseline) if experiment.baseline else None,
        "test_file": experiment.test_file,
        "selection": None,
        "comparison": None,
    }
    if selection:
        content["selection"] = {
            "settings": _settings(selection.spec),
            "made_by": selection.made_by,
            **asdict(selection.result),
        }
    if comparison:
        content["comparison"] = {
            "settings": _settings(comparison.spec),
            "made_by": comparison.made_by,
            "n_folds": comparison.result.n_folds,
            "notes": comparison.result.notes,
            "scored_on": comparison.result.scored_on,
            **overall_fields(comparison.result),
            "pairs": comparison_pairs(comparison.result),
            "folds": comparison_rows(comparison.result),
        }
        if comparison.result.is_single_split:  # its tests are made from the documents, not from fold scores
            scores = comparison.result.scores
            content["comparison"]["truth"] = _codes_text(scores[0].truth)
            content["comparison"]["predicted"] = [_codes_text(score.predicted) for score in scores]
    return json.dumps(content, indent=1, ensure_ascii=False)


def _settings(spec: Spec) -> dict[str, Any]:
    """List settings for the file. An upload's id is left out, since the experiment finds its corpus by digest."""
    return to_saved(spec.change(corpus=UPLOAD) if is_file_id(spec["corpus"]) else spec)


def is_experiment(data: bytes) -> bool:
    """Tell an experiment file from a corpus, even if it is damaged."""
    is_object = data[:1_000].lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t\0")[:1] == b"{"
    return is_object and FORMAT.encode() in data[:2_000_000].replace(b"\0", b"")


def loads(data: bytes) -> Experiment:
    try:
        content = json.loads(data)
        if content["format"] != FORMAT:
            raise KeyError("format")
        if content["format_version"] > FORMAT_VERSION:
            raise InputError("This experiment was saved by a newer fsel. Update fsel to open it.")
        if content["format_version"] == 1:
            _migrate_from_1(content)
        if content["format_version"] <= 3:
            _migrate_from_3(content)
        return _experiment(content)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(f"The experiment file is damaged in line {error.lineno}: {error.msg}.") from error
    except DAMAGE as error:
        raise InputError(
            f"This is no fsel experiment file, or a part of it is missing or wrong ({error})."
        ) from error


def _migrate_from_1(content: dict[str, Any]) -> None:
    """Give the selection the experiment's settings, and clear the comparison's n unless its leader took one."""
    if content.get("selection"):
        content["selection"]["settings"] = content["settings"]
    if content.get("comparison"):
        settings = content["comparison"]["settings"]
        if not any(takes(leader, "n_features") for leader in from_saved(settings).selectors[:1]):
            settings["n_features"] = None


def _migrate_from_3(content: dict[str, Any]) -> None:
    """Keep the tokens that it was made with, and mark its results as from an earlier fsel."""
    for key in ("settings", "baseline"):
        content[key] = content.get(key) and with_tokens_of_release_0_1(content[key])
    for saved in filter(None, map(content.get, ("selection", "comparison"))):
        saved["settings"] = with_tokens_of_release_0_1(saved["settings"])
        saved["made_by"] = content.get("fsel_version", "")


def _experiment(content: dict[str, Any]) -> Experiment:
    corpus = content["corpus"]
    return Experiment(
        from_saved(content["settings"]),
        str(corpus["name"]),
        str(corpus["sha256"]),
        int(corpus["documents"]),
        from_saved(content["baseline"]) if content.get("baseline") else None,
        _selection(content["selection"]) if content.get("selection") else None,
        _comparison(content["comparison"]) if content.get("comparison") else None,
        str(content["test_file"]) if is_file_id(str(content.get("test_file"))) else None,
    )


def _selection(saved: dict[str, Any]) -> Saved[SelectionSummary]:
    figures = [finite(saved[key]) for key in ("coverage", "micro_f1", "macro_f1")]
    summary = SelectionSummary(tuple(map(str, saved["terms"])), *figures)
    return Saved(from_saved(saved["settings"]), summary, str(saved["made_by"]))


def _comparison(saved: dict[str, Any]) -> Saved[Result]:
    n_folds = 1 if "truth" in saved else max(int(saved["n_folds"]), 2)
    result = comparison_from_rows(saved["folds"], saved["pairs"], n_folds, saved["notes"])
    result = with_overall_fields(result, saved)
    if result.is_single_split:
        truth, predicted = _codes(saved["truth"]), map(_codes, saved["predicted"])
        scores = [
            replace(s, truth=truth, predicted=codes)
            for s, codes in zip(result.scores, predicted, strict=True)
        ]
        result = replace(result, scores=scores)
        result.intervals  # noqa: B018
    if {len(values["n_features"]) for values in result.values.values()} != {len(result.finished)}:
        raise ValueError("the comparison lacks some folds")
    result.verdict()  # which shows any other fault before a page does
    return Saved(from_saved(saved["settings"]), result, str(saved["made_by"]))


def _codes_text(codes: Any) -> str:
    """Write class codes on one line, where a list would take one for each document."""
    return " ".join(map(str, codes.tolist()))


def _codes(text: str) -> np.ndarray:
    return np.array([int(code) for code in text.split()], np.int16)
