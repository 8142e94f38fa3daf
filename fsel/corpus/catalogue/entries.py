"""The corpora that fsel knows by name."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fsel.corpus.catalogue import benchmarks
from fsel.corpus.catalogue.downloads import Archive, download, find_archive
from fsel.corpus.catalogue.scipy_docs import scipy_docs_corpus
from fsel.corpus.catalogue.toy import toy_corpus
from fsel.corpus.corpus import Corpus
from fsel.corpus.roles import SPLIT
from fsel.errors import InputError

_WEBKB = Archive(
    "webkb-data.gtar.gz",
    ("http://www.cs.cmu.edu/afs/cs.cmu.edu/project/theo-20/www/data/webkb-data.gtar.gz",),
    None,  # none is published; the document count is the check
    11,
)
_REUTERS = Archive(
    "reuters21578.tar.gz",
    (
        "https://kdd.ics.uci.edu/databases/reuters21578/reuters21578.tar.gz",
        "http://archive.ics.uci.edu/ml/machine-learning-databases/reuters21578-mld/reuters21578.tar.gz",
    ),
    "3bae43c9b14e387f76a61b6d82bf98a4fb5d3ef99ef7e7075ff2ccbcf59f9d30",
    8,
)
_NEWS = Archive(
    "20news-19997.tar.gz",
    ("http://qwone.com/~jason/20Newsgroups/20news-19997.tar.gz",),
    "ab7bbf82b7831f7dbb1a09d9312f66fa78565c8de25526999b0d66f69d37e414",
    17,
)
_NEWS_BY_DATE = Archive(
    "20news-bydate.tar.gz",
    (
        "https://ndownloader.figshare.com/files/5975967",
        "http://qwone.com/~jason/20Newsgroups/20news-bydate.tar.gz",
    ),
    "8f1b2514ca22a5ade8fbb9cfa5727df95fa587f4c87b786e15c759fa66d95610",
    14,
)
_IMDB = Archive(
    "aclImdb_v1.tar.gz",
    ("https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz",),
    "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe",
    84,
)
_GITHUB = "https://raw.githubusercontent.com"
_BANKING = (
    f"{_GITHUB}/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data"
)
_BANKING_TRAIN = Archive(
    "banking77-train.csv",
    (f"{_BANKING}/train.csv",),
    "b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b",
    1,
)
_BANKING_TEST = Archive(
    "banking77-test.csv",
    (f"{_BANKING}/test.csv",),
    "d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d",
    1,
)
_CLINC = Archive(
    "clinc150-data_full.json",
    (f"{_GITHUB}/clinc/oos-eval/828f8093932c8fe6ca7936c3d2e52903b1c523de/data/data_full.json",),
    "36923c3705a59e08fe9c3883d8bc2dd966ef93e22cb78ac41171782a698d56e0",
    3,
)
_BANKING_CREDIT = (
    "BANKING77, by Casanueva, Temcinas, Gerz, Henderson and Vulić (Efficient Intent Detection with Dual "
    "Sentence Encoders, 2020). CC BY 4.0."
)
_REUTERS_CREDIT = (
    "Reuters-21578, Distribution 1.0, by David D. Lewis; labelled by staff of Reuters and Carnegie Group. "
    "For research only."
)
_NEWS_CREDIT = "20 Newsgroups, by Ken Lang (NewsWeeder, ICML 1995)."


@dataclass(frozen=True)
class BuiltIn:
    about: str
    credit: str
    build: Callable[[], Corpus]


@dataclass(frozen=True)
class Benchmark:
    about: str
    credit: str
    archive: Archive
    read: Callable[[Path], benchmarks.Documents]
    documents: int


BUILT_IN = {
    "toy": BuiltIn(
        "The ALOFT paper's worked example.", "Pinheiro, Cavalcanti, Correa and Ren, 2012.", toy_corpus
    ),
    "scipy-docs": BuiltIn(
        "Docstrings of SciPy's functions, labelled by subpackage.",
        "Written by the SciPy developers, and read from the installed SciPy.",
        scipy_docs_corpus,
    ),
}
BENCHMARKS = {
    "webkb": Benchmark(
        "University web pages: student, faculty, course or project.",
        "The 4 Universities data set of Carnegie Mellon's World Wide Knowledge Base project.",
        _WEBKB,
        benchmarks.webkb,
        4_199,
    ),
    "reuters10": Benchmark(
        "Newswire on ten topics, with a row for each story and topic.",
        _REUTERS_CREDIT,
        _REUTERS,
        benchmarks.reuters10,
        9_980,
    ),
    "reuters-single": Benchmark(
        "Newswire stories that have a single topic.",
        _REUTERS_CREDIT,
        _REUTERS,
        benchmarks.reuters_single,
        8_201,
    ),
    "20ng": Benchmark(
        "Usenet posts with all their headers.", _NEWS_CREDIT, _NEWS, benchmarks.newsgroups, 19_997
    ),
    "20ng-bydate": Benchmark(
        "Usenet posts, less repeats and the headers that name the group.",
        _NEWS_CREDIT,
        _NEWS_BY_DATE,
        benchmarks.newsgroups,
        18_846,
    ),
    "imdb": Benchmark(
        "Film reviews, positive or negative.",
        "Maas, Daly, Pham, Huang, Ng and Potts (Learning Word Vectors for Sentiment Analysis, ACL 2011).",
        _IMDB,
        benchmarks.imdb,
        50_000,
    ),
    "banking77": Benchmark(
        "Messages to a bank's support desk, labelled by what they ask for.",
        _BANKING_CREDIT,
        _BANKING_TRAIN,
        benchmarks.banking77,
        10_003,
    ),
    "banking77-test": Benchmark(
        "The test set of banking77.", _BANKING_CREDIT, _BANKING_TEST, benchmarks.banking77, 3_080
    ),
    "clinc150": Benchmark(
        "Requests to a voice assistant, labelled by what they ask for.",
        "CLINC150, by Larson and others (An Evaluation Dataset for Intent Classification and Out-of-Scope "
        "Prediction, 2019). CC BY 3.0.",
        _CLINC,
        benchmarks.clinc150,
        22_500,
    ),
}
TEST_SETS = {"banking77": "banking77-test"}  # the other corpora that have one mark it in their column "split"
OVERLAPPING = (("20ng", "20ng-bydate"), ("reuters10", "reuters-single"))  # pairs that share documents
CATALOGUE: dict[str, BuiltIn | Benchmark] = {**BUILT_IN, **BENCHMARKS}


def read_catalogue(name: str) -> Corpus:
    """Build a catalogue corpus, downloading its archive if this machine has none."""
    entry = CATALOGUE[name]
    if isinstance(entry, BuiltIn):
        return entry.build()
    local_copy = find_archive(entry.archive)
    path = local_copy or download(entry.archive)
    try:
        documents = entry.read(path)
        fault = f"it holds {len(documents):,} of the {entry.documents:,} documents"
    except (ValueError, KeyError, TypeError, csv.Error):
        documents, fault = [], "it is damaged"
    if len(documents) != entry.documents:
        if not local_copy:
            path.unlink()
        raise InputError(
            f"{path} is not the {name} archive: {fault}. Replace it with the file at {entry.archive.urls[0]}."
        )
    labels, texts, splits = map(list, zip(*documents, strict=True))
    return Corpus(name, labels, texts, columns={SPLIT: splits} if any(splits) else {})
