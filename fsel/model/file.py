"""What a model is made of, and its file: versioned JSON. docs/formats.md describes it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fsel.classifiers.linear_model import LinearModel
from fsel.errors import DAMAGE, InputError
from fsel.model.calibration import Calibration
from fsel.model.held_out import HeldOut
from fsel.settings import settings_of
from fsel.text.preprocessing import Preprocessing
from fsel.text.tokens import WORDS, WORDS_OF_0_1
from fsel.version import __version__

FORMAT, FORMAT_VERSION = "fsel-model", 2


@dataclass(frozen=True)
class Origin:
    """The corpus and the methods that a model was trained with."""

    corpus: str
    documents: int
    text_column: str | Sequence[str] | None  # a file to label is looked through for it first
    selector: str
    fef: str
    classifier: str
    find_class: str | None = None  # of which it was asked to find a share
    find_share: float | None = None


@dataclass(frozen=True)
class WordForms:
    """The forms of a model's words, which take the stemmer's place in an export."""

    of_stem: dict[str, list[str]]
    n_checked: int  # texts that had no part in the list
    n_agreeing: int  # of those, the ones that the list gives the model's own label

    @property
    def stem_of_form(self) -> dict[str, str]:
        return {form: stem for stem, forms in self.of_stem.items() for form in forms}


@dataclass(frozen=True, eq=False, repr=False)
class ModelParts:
    origin: Origin
    preprocessing: Preprocessing | None  # a model of a ready-made matrix has none
    terms: list[str]
    stems: list[str]
    classes: list[Any]  # texts, or else all integers or all truth values
    linear: LinearModel
    calibration: Calibration
    head_start: np.ndarray  # is added to each class's score to decide the label, but not the probabilities
    held_out: HeldOut | None
    word_forms: WordForms | None = None
    notes: tuple[str, ...] = ()  # on its score. They may quote a test file, and are not saved

    @property
    def class_names(self) -> list[str]:
        """The `classes` as texts."""
        return [str(label) for label in self.classes]

    @cached_property
    def column_of_stem(self) -> dict[str, int]:
        return {stem: column for column, stem in enumerate(self.stems)}


def dumps(model: ModelParts) -> bytes:
    """Write a model as the bytes of its file. JSON keeps every digit of a float, so the predictions stay the same."""
    content = {
        "origin": asdict(model.origin),
        "preprocessing": model.preprocessing and asdict(model.preprocessing),
        "classes": model.classes,
        "terms": model.terms,
        "stems": model.stems,
        "word_forms": model.word_forms and asdict(model.word_forms),
        "held_out": model.held_out and model.held_out.to_saved(),
        "calibration": asdict(model.calibration),
        "head_start": model.head_start.tolist(),
        "takes_log": model.linear.takes_log,
        "scales": None if model.linear.scales is None else model.linear.scales.tolist(),
        "bias": model.linear.bias.tolist(),
        "weights": model.linear.weights.tolist(),
    }
    about = {"format": FORMAT, "format_version": FORMAT_VERSION, "fsel_version": __version__}
    parts = about | {"sha256": _checksum(content)} | content
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in parts.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def is_model(data: bytes) -> bool:
    return data[:50].lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and f'"{FORMAT}"'.encode() in data[:200]


def loads(name: str, data: bytes) -> ModelParts:
    """Read a model from the bytes of its file. ``name`` stands for the file in error messages."""
    damaged = InputError(f"The model {name} is damaged or cut short. Copy it again, or train a new one.")
    other_kind = InputError(f"{name} is no fsel model. Make one with fsel train, or on the Apply page.")
    try:
        content = json.loads(data)
    except DAMAGE as error:
        raise (damaged if is_model(data) or len(data) < 30 else other_kind) from error
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise other_kind
    version = content.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"The model {name} was saved by a newer fsel. Update fsel to open it.")
    try:
        return _parts(content)
    except DAMAGE as error:
        raise damaged from error


def _parts(content: dict[str, Any]) -> ModelParts:
    saved = {
        key: value
        for key, value in content.items()
        if key not in ("format", "format_version", "fsel_version")
    }
    if content["format_version"] not in range(1, FORMAT_VERSION + 1) or saved.pop("sha256") != _checksum(
        saved
    ):
        raise ValueError("it has been changed")
    if content["format_version"] == 1:
        saved = _migrate_from_1(saved)
    terms, stems = ([str(item) for item in saved[key]] for key in ("terms", "stems"))
    classes = [label if isinstance(label, int) else str(label) for label in saved["classes"]]
    weights, bias, head_start = (np.array(saved[key], float) for key in ("weights", "bias", "head_start"))
    scales = None if saved["scales"] is None else np.array(saved["scales"], float)
    if (
        weights.shape != (len(terms), len(classes))
        or not bias.shape == head_start.shape == (len(classes),)
        or (scales is not None and scales.shape != (len(terms),))
        or len(set(stems)) != len(terms)
    ):
        raise ValueError("its parts differ in size")
    return ModelParts(
        Origin(**saved["origin"]),
        _preprocessing(saved["preprocessing"]),
        terms,
        stems,
        classes,
        LinearModel(np.arange(len(classes)), weights, bias, bool(saved["takes_log"]), scales),
        Calibration(**saved["calibration"]),
        head_start,
        saved["held_out"] and HeldOut.from_saved(saved["held_out"]),
        WordForms(**saved["word_forms"]) if saved.get("word_forms") else None,
    )


def _migrate_from_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Bring a model of version 1 up to date, so that it predicts as it did.

    It had no score and no calibration. Its words included IDs, and a switch could be any true value.
    """
    saved = saved | {
        "held_out": None,
        "calibration": {},
        "head_start": [0] * len(saved["classes"]),
        "scales": None,
    }
    if preprocessing := saved["preprocessing"]:
        switches = [key for key, declared in settings_of(Preprocessing).items() if declared.kind is bool]
        tokens = WORDS_OF_0_1 if preprocessing["tokens"] == WORDS else preprocessing["tokens"]
        saved["preprocessing"] = (
            preprocessing | {key: bool(preprocessing[key]) for key in switches} | {"tokens": tokens}
        )
    return saved


def _preprocessing(saved: dict[str, Any] | None) -> Preprocessing | None:
    if saved is None:
        return None
    declared = settings_of(Preprocessing)
    # min_df has done its work in training, where Python may have taken it past a link's limits.
    return Preprocessing(
        **{key: value if key == "min_df" else declared[key].checked(value) for key, value in saved.items()}
    )


def _checksum(content: dict[str, Any]) -> str:
    """Hash a model's values, and not its text, so that an editor may indent the file or change its line ends."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
