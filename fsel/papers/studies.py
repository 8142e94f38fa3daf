"""The experiments that `fsel reproduce` runs, and the records that it writes of them."""

import json
import platform
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fsel import __version__
from fsel.corpus.loading import load
from fsel.corpus.model import TermMatrix
from fsel.corpus.splitting import Folds, make_folds
from fsel.ensemble.settings import EnsembleSettings
from fsel.ensemble.sweeps import SWEEP_FOLDS, WHOLE, by_terms

FORMAT_VERSION = 1
FOLDS, SEED = 10, 0
NO_HEADERS = "20ng-no-headers"  # 20ng with strip_headers=True
TABLE_3_FEFS = ("bns", "chi", "cdm", "ig", "mor")

Record = dict[str, Any]
Steps = Iterator[tuple[float, Record]]  # progress, and the study's part of the record so far


def _comparison(
    selectors: tuple[str, ...], fefs: tuple[str, ...], classifiers: tuple[str, ...]
) -> Callable[..., Steps]:
    def run(matrix: TermMatrix, folds: Folds, executor: Executor | None) -> Steps:
        from fsel.evaluation.comparison import run_plan
        from fsel.evaluation.curves import fewest_to_match
        from fsel.evaluation.plan import make_plan

        settings = {"selectors": selectors, "fefs": fefs, "classifiers": classifiers}
        for result in run_plan(matrix, make_plan(matrix, selectors, fefs, classifiers), folds, executor):
            rows = [row for fold in result.finished for row in fold.rows]
            part: Record = {"settings": settings, "notes": result.notes, "pairs": result.pairs, "folds": rows}
            if "residual" in selectors and result.progress == 1:
                target = result.values["aloft", fefs[0], "nb"]["micro_f1"].mean()
                part["fewest_to_match_aloft"] = fewest_to_match(matrix, result, "residual", target, executor)
            yield result.progress, part

    return run


def _ensemble(variants: dict[str, EnsembleSettings], **how: Any) -> Callable[..., Steps]:
    def run(matrix: TermMatrix, folds: Folds, executor: Executor | None) -> Steps:
        from fsel.ensemble.validation import cross_validate

        settings = {name: asdict(variant) | {"min_df": matrix.min_df} for name, variant in variants.items()}
        for result in cross_validate(matrix, variants, folds, executor=executor, **how):
            yield result.progress, {"settings": settings, "notes": result.notes, "folds": result.rows}

    return run


@dataclass(frozen=True)
class Study:
    about: str
    corpora: tuple[str, ...]
    run: Callable[..., Steps]


STUDIES = {
    "aloft": Study(
        "ALOFT's Tables 3 and 4 and Figure 1",
        ("20ng", "reuters10", "webkb", NO_HEADERS),
        _comparison(("aloft", "vr"), TABLE_3_FEFS, ("knn", "nb")),
    ),
    "class-specific": Study(
        "the class-specific paper's Tables 5.3 to 5.5",
        ("20ng-bydate", "imdb", "reuters10", "reuters-single"),
        _ensemble({WHOLE: EnsembleSettings()}),
    ),
    "terms-sweep": Study(
        "the class-specific paper's accuracy against terms per class, with the quick setting",
        ("20ng-bydate", "imdb", "reuters10"),
        _ensemble(by_terms(EnsembleSettings(setting="quick")), baselines=False, first_folds=SWEEP_FOLDS),
    ),
    "residual": Study(
        "the residual selector and its rivals at ALOFT's feature count",
        ("webkb", "reuters10", "20ng-bydate", "imdb"),
        _comparison(("aloft", "vr", "l1", "residual"), ("chi",), ("nb", "knn", "lr")),
    ),
}


def reproduce(study: str, corpus: str, executor: Executor | None = None) -> Steps:
    """Progress and the record so far. Every study uses the paper preset, 10 folds and seed 0."""
    from fsel.corpus.vectorizing import vectorize

    started = time.monotonic()
    loaded = load("20ng" if corpus == NO_HEADERS else corpus)
    matrix = vectorize(loaded, "paper", strip_headers=corpus == NO_HEADERS)
    libraries = {
        name: version(name) for name in ("numpy", "scipy", "scikit-learn", "imbalanced-learn", "PyStemmer")
    }
    stamp = {
        "format_version": FORMAT_VERSION,
        "study": study,
        "corpus": corpus,
        "recorded": date.today().isoformat(),
        "versions": {"fsel": __version__, "python": platform.python_version(), **libraries},
        "documents": matrix.X.shape[0],
        "terms": matrix.X.shape[1],
        "preprocessing": asdict(matrix.preprocessing),
        "n_folds": FOLDS,
        "seed": SEED,
    }
    for progress, part in STUDIES[study].run(matrix, make_folds(matrix, FOLDS, SEED), executor):
        yield progress, stamp | {"seconds": round(time.monotonic() - started)} | part


def record_name(study: str, corpus: str) -> str:
    return f"{study}-{corpus}.json"


def record_text(record: Record) -> str:
    """JSON with a fold's scores on each line."""
    head = "".join(
        f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in record.items() if key != "folds"
    )
    rows = ",\n".join(f"  {json.dumps(row)}" for row in record["folds"])
    return f'{{\n{head} "folds": [\n{rows}\n ]\n}}\n'


def recorded(study: str) -> dict[str, Record]:
    """The records that come with fsel, by corpus."""
    paths = {
        name: files("fsel.papers") / "recorded" / record_name(study, name) for name in STUDIES[study].corpora
    }
    return {
        name: json.loads(path.read_text(encoding="utf-8")) for name, path in paths.items() if path.is_file()
    }
