"""A `Spec` as it stands in an experiment, a record or a saved run."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from fsel.corpus.reading import ReadOptions
from fsel.study.spec import SETTINGS, Spec
from fsel.text.preprocessing import PAPER_WORDS
from fsel.text.tokens import WORDS, WORDS_OF_0_1


def to_saved(spec: Spec) -> dict[str, Any]:
    """List every setting by its key, for a saved file."""
    return {key: spec[key] for key in SETTINGS} | {"reading": asdict(spec.corpus.reading)}


def from_saved(saved: Mapping[str, Any]) -> Spec:
    """Read the settings of a saved file, and clear those that can't apply."""
    return exactly_as_saved(saved).normalized()


def exactly_as_saved(saved: Mapping[str, Any]) -> Spec:
    """Read the settings of a saved file, and check each one."""
    if "stop_list" not in saved and not saved.get("preset") and saved.get("corpus") != "toy":
        saved = {**saved, **PAPER_WORDS}  # it is from a release that had no other stop list or tokens
    values = {key: declared.checked(saved[key]) for key, declared in SETTINGS.items() if key in saved}
    return Spec().change(reading=ReadOptions(**saved.get("reading", {})), **values)


def with_tokens_of_release_0_1(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Migrate the settings that release 0.1 saved, in which words still included IDs and e-mail addresses."""
    has_usual_tokens = "stop_list" in saved and not saved.get("preset") and saved.get("corpus") != "toy"
    if saved.get("tokens") == WORDS or (has_usual_tokens and not saved.get("tokens")):
        return {**saved, "tokens": WORDS_OF_0_1}
    return dict(saved)
