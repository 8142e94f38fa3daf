"""Which fsel this is. The number changes with a release, and the digests whenever a result might."""

import hashlib
from functools import cache
from pathlib import Path

__version__ = "0.2.0"

EARLIER_VERSION = "an earlier version of fsel"

_ONLY_SHOW_RESULTS = ("_app", "cli", "jobs", "lesson", "report", "ui", "visitor")
_LIBRARIES = ("numpy", "scipy", "scikit-learn", "imbalanced-learn", "PyStemmer", "icu4py", "py3langid")


@cache
def code_version() -> str:
    """Make a digest of the source that computes results. It is the same on every system."""
    package, sha = Path(__file__).parent, hashlib.sha256()
    for parts in sorted(file.relative_to(package).parts for file in package.rglob("*.py")):
        if parts[0] not in _ONLY_SHOW_RESULTS:
            sha.update(package.joinpath(*parts).read_text(encoding="utf-8").encode())
    return sha.hexdigest()[:16]


@cache
def library_versions() -> dict[str, str]:
    """Give the versions of the libraries that results depend on."""
    from importlib.metadata import version

    return {name: version(name) for name in _LIBRARIES}


def results_version() -> str:
    """Name all the code that a result depends on. A saved result is current only under the same name."""
    libraries = hashlib.sha256(repr(library_versions()).encode()).hexdigest()[:8]
    return f"{__version__}+{code_version()}.{libraries}"
