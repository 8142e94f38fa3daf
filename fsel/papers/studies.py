"""The experiments that `fsel reproduce` runs."""

import platform
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from datetime import date

from fsel import progress
from fsel.corpus.corpus import Corpus
from fsel.corpus.loading import load
from fsel.evaluation.keys import Key
from fsel.evaluation.result import Result
from fsel.evaluation.rows import comparison_pairs, comparison_rows, ensemble_rows
from fsel.papers import small_model
from fsel.papers.records import FORMAT_VERSION, NO_HEADERS, Record, read_record, shipped_path
from fsel.study import compute
from fsel.study.data import Data, prepare
from fsel.study.saved_spec import to_saved
from fsel.study.spec import Spec
from fsel.text.tokens import WORDS_OF_0_1
from fsel.version import __version__, library_versions

DEVELOPED_ON = ("webkb", "20ng-bydate", "banking77")  # the corpora on which residual's setting was chosen
SMALL_MODEL_STUDY = "small-model"
# The small model's records also cover these, which are not in the catalogue. Each has the credit for its labels.
OTHER_CORPORA = {
    "airline-tweets": "CrowdFlower's Twitter US Airline Sentiment",
    "alexa-reviews": "Amazon Alexa Reviews, rated by their writers",
    "emotions": "a sample of GoEmotions, by Demszky and others, 2020",
}
SMALL_MODEL_DEVELOPED_ON = (*DEVELOPED_ON, *OTHER_CORPORA)
_REAL_CORPORA = (*DEVELOPED_ON, "20ng", "reuters10", "reuters-single", "imdb", "clinc150", "scipy-docs")
_PLAIN_FOLDS = Spec().change(folds=10, seed=0, group_duplicates=False)
_PAPER = _PLAIN_FOLDS.change(preset="paper")
_TABLE_3 = _PAPER.change(selectors=("aloft", "vr"), classifiers=("knn", "nb"), all_terms=False)


@dataclass(frozen=True)
class Study:
    """One experiment, with the corpora that it is run on."""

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
    SMALL_MODEL_STUDY: Study(
        "the small model against a linear SVM on every word and word pair, and pruning against five rivals",
        _REAL_CORPORA,
        Spec(),
    ),
    "residual": Study(
        "the residual selector and five rivals at ALOFT's number of terms, with the short stop list",
        _REAL_CORPORA,
        _PLAIN_FOLDS.change(
            tokens=WORDS_OF_0_1,
            selectors=("aloft", "vr", "l1", "mrmr", "cmim", "residual"),
            fefs=("chi",),
            classifiers=("nb", "lr"),
            all_terms=False,
        ),
    ),
}


def recorded(study: str) -> dict[str, Record]:
    """Read the records that come with fsel, by corpus."""
    paths = {corpus: shipped_path(study, corpus) for corpus in (*STUDIES[study].corpora, *OTHER_CORPORA)}
    return {corpus: read_record(path.read_bytes()) for corpus, path in paths.items() if path.is_file()}


def reproduce(study: str, corpus: str, executor: Executor | None = None) -> Iterator[Record]:
    """Run a study on one corpus, and yield its record whenever that has grown."""
    if study == SMALL_MODEL_STUDY:  # in this process, since it is timed
        yield small_model_record(corpus, load(corpus))
        return
    started = time.monotonic()
    spec = STUDIES[study].spec_for(corpus)
    with progress.part(0, 1, 100):
        data = prepare(spec)
    matrix = data.matrix
    stamp = _stamp(study, corpus) | {
        "spec": to_saved(spec),
        "documents": matrix.X.shape[0],
        "terms": matrix.X.shape[1],
        "preprocessing": asdict(matrix.preprocessing),
        "n_folds": spec.splits.folds,
        "seed": spec.splits.seed,
    }
    run = _ensemble if STUDIES[study].of_ensemble else _comparison
    for scores in run(data, executor):
        yield stamp | {"seconds": round(time.monotonic() - started)} | scores


def small_model_record(name: str, corpus: Corpus) -> Record:
    """Run the study of the small model on any corpus."""
    return _stamp(SMALL_MODEL_STUDY, name) | small_model.measure(corpus)


def _stamp(study: str, corpus: str) -> Record:
    return {
        "format_version": FORMAT_VERSION,
        "study": study,
        "corpus": corpus,
        "recorded": date.today().isoformat(),
        "versions": {"fsel": __version__, "python": platform.python_version()} | library_versions(),
    }


def _comparison(data: Data, executor: Executor | None) -> Iterator[Record]:
    for result in compute.comparison(data).steps(executor):
        scores = {"notes": result.notes, "pairs": comparison_pairs(result), "folds": comparison_rows(result)}
        yield scores
    if "residual" in data.spec.selectors:
        yield {"half_size": _at_half_size(data, result, executor)} | scores


def _at_half_size(data: Data, result: Result, executor: Executor | None) -> Record:
    """Score the residual selector with half as many terms as ALOFT found."""
    aloft = result.values[Key("aloft", data.spec.fefs[0], "nb")]
    half = int(aloft["n_features"].mean() / 2)
    halved = compute.comparison(data.change(selectors=("residual",), n_features=half)).result(executor)
    scores = {key.classifier: values["micro_f1"].tolist() for key, values in halved.values.items()}
    return {"n_features": half, "micro_f1": scores}


def _ensemble(data: Data, executor: Executor | None) -> Iterator[Record]:
    for result in compute.ensemble_scores(data).steps(executor):
        yield {"notes": result.notes, "folds": ensemble_rows(result)}
