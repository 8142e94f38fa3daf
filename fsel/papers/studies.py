"""The experiments that `fsel reproduce` runs."""

import platform
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from datetime import date

from fsel import progress
from fsel.corpus.loading import load
from fsel.evaluation.keys import Key
from fsel.evaluation.result import Result
from fsel.evaluation.rows import comparison_pairs, comparison_rows, ensemble_rows
from fsel.papers.records import FORMAT_VERSION, NO_HEADERS, Record, read_record, shipped_path
from fsel.study.comparing import run_comparison
from fsel.study.counting import count_terms
from fsel.study.curves import fewest_to_match
from fsel.study.ensemble import run_ensemble, variants
from fsel.study.spec import Spec, to_saved
from fsel.text.matrix import TermMatrix
from fsel.text.tokens import WORDS_AND_IDS
from fsel.version import __version__, library_versions

DEVELOPED_ON = ("webkb", "20ng-bydate", "banking77")  # the corpora on which residual's setting was chosen
_PLAIN_FOLDS = Spec().change(folds=10, seed=0, group_duplicates=False)
_PAPER = _PLAIN_FOLDS.change(preset="paper")
_TABLE_3 = _PAPER.change(selectors=("aloft", "vr"), classifiers=("knn", "nb"), all_terms=False)


@dataclass(frozen=True)
class Study:
    about: str
    corpora: tuple[str, ...]
    spec: Spec
    of_ensemble: bool = False

    def spec_for(self, corpus: str) -> Spec:
        if corpus == NO_HEADERS:
            return self.spec.change(corpus="20ng", strip_headers=True)
        return self.spec.change(corpus=corpus)


STUDIES = {
    "aloft": Study(
        "ALOFT's Tables 3 and 4 and Figure 1, with the Lovins stemmer and mor-skip",
        ("20ng", "reuters10", "webkb", NO_HEADERS),
        _TABLE_3.change(stemmer="lovins", fefs=("bns", "chi", "cdm", "ig", "mor-skip")),
    ),
    "aloft-porter": Study(
        "the same with the Porter stemmer and mor, which fit the paper less well",
        ("20ng", "reuters10", "webkb"),
        _TABLE_3.change(fefs=("bns", "chi", "cdm", "ig", "mor")),
    ),
    "class-specific": Study(
        "the class-specific paper's Tables 5.3 to 5.5",
        ("20ng-bydate", "imdb", "reuters10", "reuters-single"),
        _PAPER.change(setting="paper"),
        of_ensemble=True,
    ),
    "terms-sweep": Study(
        "the class-specific paper's accuracy against terms per class, with the quick setting",
        ("20ng-bydate", "imdb", "reuters10"),
        _PAPER.change(setting="quick", sweep="terms"),
        of_ensemble=True,
    ),
    "residual": Study(
        "the residual selector and five rivals at ALOFT's number of terms, with the short stop list",
        (*DEVELOPED_ON, "20ng", "reuters10", "reuters-single", "imdb", "clinc150", "scipy-docs"),
        _PLAIN_FOLDS.change(
            tokens=WORDS_AND_IDS,
            selectors=("aloft", "vr", "l1", "mrmr", "cmim", "residual"),
            fefs=("chi",),
            classifiers=("nb", "lr"),
            all_terms=False,
        ),
    ),
}


def recorded(study: str) -> dict[str, Record]:
    """The records that come with fsel, by corpus."""
    paths = {corpus: shipped_path(study, corpus) for corpus in STUDIES[study].corpora}
    return {corpus: read_record(path.read_bytes()) for corpus, path in paths.items() if path.is_file()}


def reproduce(study: str, corpus: str, executor: Executor | None = None) -> Iterator[Record]:
    """The record so far, whenever it has grown."""
    started = time.monotonic()
    spec = STUDIES[study].spec_for(corpus)
    with progress.part(0, 1, 100):
        matrix = count_terms(load(spec.corpus.name), spec)
    versions = {"fsel": __version__, "python": platform.python_version()}
    stamp = {
        "format_version": FORMAT_VERSION,
        "study": study,
        "corpus": corpus,
        "recorded": date.today().isoformat(),
        "versions": versions | library_versions(),
        "spec": to_saved(spec),
        "documents": matrix.X.shape[0],
        "terms": matrix.X.shape[1],
        "preprocessing": asdict(matrix.preprocessing),
        "n_folds": spec.splits.folds,
        "seed": spec.splits.seed,
    }
    run = _ensemble if STUDIES[study].of_ensemble else _comparison
    for scores in run(matrix, spec, executor):
        yield stamp | {"seconds": round(time.monotonic() - started)} | scores


def _comparison(matrix: TermMatrix, spec: Spec, executor: Executor | None) -> Iterator[Record]:
    settings = {key: spec[key] for key in ("selectors", "fefs", "classifiers")}
    for result in run_comparison(matrix, spec, executor):
        scores = {"settings": settings, "notes": result.notes, "pairs": comparison_pairs(result)}
        yield scores | {"folds": comparison_rows(result)}
    if "residual" in spec.selectors:
        yield scores | _with_fewer_terms(matrix, spec, result, executor) | {"folds": comparison_rows(result)}


def _with_fewer_terms(matrix: TermMatrix, spec: Spec, result: Result, executor: Executor | None) -> Record:
    """The residual selector with half of ALOFT's terms, and the fewest with which it matches ALOFT."""
    aloft = result.values[Key("aloft", spec.fefs[0], "nb")]
    half = int(aloft["n_features"].mean() / 2)
    *_, halved = run_comparison(matrix, spec.change(selectors=("residual",), n_features=half), executor)
    scores = {key.classifier: values["micro_f1"].tolist() for key, values in halved.values.items()}

    # No report shows this count, but the record's released format has it.
    up_to_aloft = spec.change(
        selectors=("residual",), classifiers=("nb",), n_features=int(aloft["n_features"].min())
    )
    fewest = fewest_to_match(matrix, up_to_aloft, aloft["micro_f1"].mean(), executor)
    return {"fewest_to_match_aloft": fewest, "half_size": {"n_features": half, "micro_f1": scores}}


def _ensemble(matrix: TermMatrix, spec: Spec, executor: Executor | None) -> Iterator[Record]:
    shared = {"min_df": matrix.min_df, "seed": spec.splits.seed}
    settings = {name: asdict(variant) | shared for name, variant in variants(spec).items()}
    for result in run_ensemble(matrix, spec, executor):
        yield {"settings": settings, "notes": result.notes, "folds": ensemble_rows(result)}
