"""Real text that needs no download: the docstrings of the installed SciPy's public functions."""

import inspect
import re
import warnings
from importlib import import_module

from fsel.corpus.corpus import Corpus

SUBPACKAGES = (
    "fft",
    "integrate",
    "interpolate",
    "linalg",
    "ndimage",
    "optimize",
    "signal",
    "sparse",
    "spatial",
    "special",
    "stats",
)
# Public modules inside a subpackage, whose functions count towards it.
_INNER = {
    "linalg": ("interpolative",),
    "signal": ("windows",),
    "sparse": ("linalg", "csgraph"),
    "spatial": ("distance",),
    "stats": ("contingency", "mstats", "qmc"),
}
# These sections name the subpackage, which would give the label away.
_TAIL = re.compile(r"^\s*(See Also|References|Examples)\s*\n\s*-{3,}", re.MULTILINE | re.IGNORECASE)
# SciPy prints a set of names into its deprecation notes, in an order that changes with each process.
_PRINTED_SET = re.compile(r"(?<=argument\(s\) ``\{)[^}]+(?=\}``)")


def scipy_docs_corpus() -> Corpus:
    label_of: dict[str, str] = {}  # by text, so that a function with two names counts once
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        for package in SUBPACKAGES:
            for path in (package, *(f"{package}.{inner}" for inner in _INNER.get(package, ()))):
                module = import_module(f"scipy.{path}")
                for name in sorted(module.__all__):
                    member = getattr(module, name, None)
                    if _is_function(member) and (text := _docstring(member)):
                        label_of.setdefault(text, package)
    return Corpus("scipy-docs", list(label_of.values()), list(label_of))


def _docstring(member: object) -> str:
    text = _TAIL.split(inspect.getdoc(member) or "")[0].strip()
    return _PRINTED_SET.sub(lambda match: ", ".join(sorted(match[0].split(", "))), text)


def _is_function(member: object) -> bool:
    return inspect.isroutine(member) or type(member).__name__.lower().endswith("ufunc")
