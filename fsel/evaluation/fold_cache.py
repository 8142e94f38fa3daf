"""Finished cells, kept so that a long study can resume.

A cell is the score of one candidate (a selector, a FEF and a classifier) on one fold of one corpus.
It is known by a digest of all that decides it: the counts, the fold, the settings, and the code. So a cell is
never out of date. It is only found, or not.
"""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from fsel.errors import DAMAGE, InputError
from fsel.evaluation.folds import Fold
from fsel.evaluation.keys import Key
from fsel.evaluation.plan import Candidate
from fsel.evaluation.result import FoldScore
from fsel.files import write_whole
from fsel.registry import plugin_versions, plugins
from fsel.text.matrix import TermMatrix
from fsel.version import results_version

FORMAT_VERSION = 1
FOLDER = "cells"  # within a workspace


@dataclass(eq=False)
class FoldCache:
    """A store of finished cells. It keeps them in a workspace's folder, or in memory if there is no workspace."""

    workspace: Path | None = None
    n_hits: int = 0  # fold scores that were found, and so not run again
    fault: str = ""  # why a cell could not be written. The study goes on without
    _memory: dict[str, bytes] = field(default_factory=dict)

    def read(self, address: str) -> dict[str, Any] | None:
        """Return the cell saved at an address. Return None if it is missing or damaged, so that it is run again."""
        with suppress(OSError, *DAMAGE):
            data = self._path(address).read_bytes() if self.workspace else self._memory[address]
            saved = json.loads(data)
            if saved["format_version"] == FORMAT_VERSION and saved["check"] == _digest(
                address, saved["cell"]
            ):
                self.n_hits += 1
                return saved["cell"]
        return None

    def write(self, address: str, cell: dict[str, Any]) -> None:
        saved = {"format_version": FORMAT_VERSION, "check": _digest(address, cell), "cell": cell}
        data = json.dumps(saved).encode()
        if self.workspace is None:
            self._memory[address] = data
            return
        with suppress(OSError):  # writing will say what is wrong
            self.workspace.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            write_whole(self._path(address), data)
        except InputError as error:
            self.fault = f"This study can't be resumed. {error}"

    def _path(self, address: str) -> Path:
        return Path(self.workspace or "", FOLDER, f"{address}.json")


class CachedComparison:
    """The cells of one comparison on one matrix."""

    def __init__(self, cells: FoldCache, matrix: TermMatrix, candidates: Sequence[Candidate]) -> None:
        self._cells = cells
        self._codes = matrix.codes
        self._versions = plugin_versions()
        X = matrix.X
        arrays = (X.data, X.indices, X.indptr, matrix.codes, matrix.given_scores)
        corpus = _digest(results_version(), X.shape, matrix.classes, matrix.min_df, *arrays)
        self._digests: dict[Key, str] = {}
        for candidate in candidates:
            with suppress(_NotCacheable):
                self._digests[candidate.key] = _digest(corpus, _recipe(candidate, candidates))
        self.keeps_all = len(self._digests) == len(candidates)

    def finished(self, fold: Fold, group: Sequence[Candidate]) -> tuple[list[FoldScore], list[str]]:
        """Return the scores that an earlier run left for these candidates on a fold, with that run's notes."""
        scores, notes = [], []
        truth = self._codes[fold.held_out].astype(np.int16)
        for key in (candidate.key for candidate in group if candidate.key in self._digests):
            if cell := self._cells.read(self._address(key, fold)):
                predicted = np.array(cell["predicted"], np.int16)
                scores.append(
                    FoldScore(key, fold.number, cell["values"], fold.held_out, predicted, truth=truth)
                )
                notes += cell["notes"]
        return scores, notes

    def keep(self, fold: Fold, scores: Sequence[Any], notes: Sequence[str]) -> None:
        """Save the scores and notes of a fold, so that a later run can skip them."""
        if plugin_versions() != self._versions:  # one was edited while the fold ran
            return
        for score in (score for score in scores if score.key in self._digests):
            cell = {"values": score.values, "predicted": score.predicted.tolist(), "notes": list(notes)}
            self._cells.write(self._address(score.key, fold), cell)

    def _address(self, key: Key, fold: Fold) -> str:
        return _digest(self._digests[key], fold.held_out, fold.unseen)


class _NotCacheable(Exception):
    """The error for an estimator that has a user's own code, which may have changed since the last run."""


def _recipe(candidate: Candidate, candidates: Sequence[Candidate]) -> list[Any]:
    """Describe all that decides a candidate's scores, as plain data.

    That includes the recipe of its leader, the selector whose number of terms it may be given. It also includes
    the largest size of its curve, at which it is fitted.
    """
    leader = next((other for other in candidates if other.key == candidate.leader), None)
    largest = max(other.key.size or 0 for other in candidates if other.selector is candidate.selector)
    settings = [candidate.key.size, largest, _described(candidate.selector), _described(candidate.classifier)]
    return [*settings, _recipe(leader, candidates) if leader else None]


def _described(thing: Any) -> Any:
    """Describe an unfitted estimator as plain data. A plug-in's name comes with the version of its file."""
    if isinstance(thing, str):
        if not all(plugin.version for _, plugin in plugins([thing])):
            raise _NotCacheable
        return thing + plugin_versions([thing])
    if thing is None or isinstance(thing, int | float):
        return thing
    if isinstance(thing, tuple | list):
        return [_described(item) for item in thing]
    if type(thing).__module__.partition(".")[0] in ("fsel", "sklearn"):
        return [type(thing).__name__, {name: _described(value) for name, value in vars(thing).items()}]
    raise _NotCacheable


def _digest(*parts: Any) -> str:
    sha = hashlib.sha256()
    for part in parts:
        content = (
            part.tobytes() if isinstance(part, np.ndarray) else json.dumps(part, sort_keys=True).encode()
        )
        sha.update(hashlib.sha256(content).digest())
    return sha.hexdigest()[:32]
