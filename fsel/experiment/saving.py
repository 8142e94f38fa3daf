"""The experiment file: settings and results as versioned JSON. docs/formats.md describes it."""

import json
import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from fsel import __version__
from fsel.errors import InputError, check_choice
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.evaluation.results import FOLD_COLUMNS, KEYS, Comparison
from fsel.experiment.outcome import Outcome
from fsel.experiment.setup import Setup, from_saved

FORMAT, FORMAT_VERSION = "fsel-experiment", 1


@dataclass(frozen=True, eq=False)
class Experiment:
    setup: Setup
    corpus_name: str
    corpus_digest: str  # of the corpus as read, before any class is dropped
    documents: int
    outcome: Outcome | None = None
    baseline: Setup | None = None
    comparison: Comparison | None = None
    comparison_setup: Setup | None = None


def dumps(experiment: Experiment) -> str:
    result = experiment.comparison
    content = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "fsel_version": __version__,
        "corpus": {
            "name": experiment.corpus_name,
            "sha256": experiment.corpus_digest,
            "documents": experiment.documents,
        },
        "settings": asdict(experiment.setup),
        "baseline": experiment.baseline and asdict(experiment.baseline),
        "selection": experiment.outcome and asdict(experiment.outcome),
        "comparison": result
        and {
            "settings": asdict(experiment.comparison_setup or experiment.setup),
            "n_folds": result.n_folds,
            "notes": result.notes,
            "pairs": result.pairs,
            "folds": [row for fold in result.finished for row in fold.rows],
        },
    }
    return json.dumps(content, indent=1, ensure_ascii=False)


def is_experiment(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t\0")[:1] == b"{" and FORMAT.encode() in data[
        :2_000_000
    ].replace(b"\0", b"")


def loads(data: bytes) -> Experiment:
    try:
        content = json.loads(data)
        if content["format"] != FORMAT:
            raise KeyError("format")
        if content["format_version"] > FORMAT_VERSION:
            raise InputError("This experiment was saved by a newer fsel. Update fsel to open it.")
        return _experiment(content)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(f"The experiment file is damaged in line {error.lineno}: {error.msg}.") from error
    except (
        KeyError,
        TypeError,
        ValueError,
        AttributeError,
        IndexError,
        OverflowError,
        RecursionError,
    ) as error:
        raise InputError(
            f"This is no fsel experiment file, or a part of it is missing or wrong ({error})."
        ) from error


def _experiment(content: dict[str, Any]) -> Experiment:
    corpus, selection, compared = content["corpus"], content.get("selection"), content.get("comparison")
    return Experiment(
        from_saved(content["settings"]),
        str(corpus["name"]),
        str(corpus["sha256"]),
        int(corpus["documents"]),
        _outcome(selection) if selection else None,
        from_saved(content["baseline"]) if content.get("baseline") else None,
        _comparison(compared) if compared else None,
        from_saved(compared["settings"]) if compared else None,
    )


def _outcome(saved: dict[str, Any]) -> Outcome:
    return Outcome(
        tuple(map(str, saved["terms"])),
        *(_finite(saved[key]) for key in ("coverage", "micro_f1", "macro_f1")),
    )


def _comparison(saved: dict[str, Any]) -> Comparison:
    rows = [
        {
            key: str(row[key])
            if key in KEYS
            else int(row[key])
            if key in ("fold", "n_features")
            else _finite(row[key])
            for key in FOLD_COLUMNS
        }
        for row in saved["folds"]
    ]
    for row in rows:
        check_choice("classifier", row["classifier"], CLASSIFIERS)
    result = Comparison.from_rows(rows, [tuple(map(str, pair)) for pair in saved["pairs"]])
    result = replace(
        result, n_folds=max(int(saved["n_folds"]), result.n_folds, 2), notes=tuple(map(str, saved["notes"]))
    )
    if not result.values or result.tests is None:  # computing them here shows any fault before a page does
        raise ValueError("no folds")
    return result


def _finite(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(value)
    return float(value)
