"""A `Spec`'s settings in words."""

from typing import Any

from fsel.corpus.reading import ReadOptions
from fsel.errors import as_tuple
from fsel.settings import Setting, settings_of
from fsel.study.spec import SETTINGS, Spec
from fsel.wording import counted

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space", "none": "a text a line"}


def value_in_words(declared: Setting, value: Any) -> str:
    """Write a setting's value as a reader should see it.

    >>> [value_in_words(SETTINGS[key], value) for key, value in [("stem", False), ("classifiers", ("nb", "lr"))]]
    ['no', 'Naive Bayes, Logistic regression']
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == ():
        return "–"
    if declared.key in ("relabel", "decisions"):
        return counted(len(value), "document")
    if declared.form:  # its items may have commas
        return "; ".join(value)
    labels = _SEPARATORS if declared.key == "separator" else declared.choices or {}
    return ", ".join(labels.get(item, str(item)) for item in as_tuple(value))


def setting_in_words(spec: Spec, key: str) -> tuple[str, str]:
    """Return a setting's name and its value, both in words."""
    if key != "reading":
        return SETTINGS[key].label, value_in_words(SETTINGS[key], spec[key])
    declared, overrides = settings_of(ReadOptions), spec.corpus.reading.overrides()
    choices = [
        f"{declared[name].label}: {value_in_words(declared[name], value)}"
        for name, value in overrides.items()
    ]
    return "Reading", "; ".join(choices) or "–"
