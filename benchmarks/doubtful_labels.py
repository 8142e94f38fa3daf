"""Labels changed at random, and how many of them lead fsel's list of doubtful labels and cleanlab's.

    python -m benchmarks.doubtful_labels banking77 airline-tweets.csv.gz

It needs the extra "bench". The peer ranks by cleanlab's own default, on TF-IDF and logistic regression.
"""

import sys
import time

import numpy as np
from cleanlab.filter import find_label_issues
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.changed_labels import FIRST, with_changed_labels
from fsel.corpus.corpus import Corpus

DRAWS = 5


def by_fsel(corpus: Corpus) -> np.ndarray:
    return fsel.doubtful_labels(corpus).row.to_numpy()


def by_cleanlab(corpus: Corpus) -> np.ndarray:
    _, codes = np.unique(corpus.labels, return_inverse=True)
    X = TfidfVectorizer().fit_transform(corpus.texts)
    probabilities = cross_val_predict(
        LogisticRegression(max_iter=1000), X, codes, cv=5, method="predict_proba"
    )
    return find_label_issues(codes, probabilities, return_indices_ranked_by="self_confidence", n_jobs=1)


def main() -> None:
    fsel.doubtful_labels(fsel.load("scipy-docs"))  # so that no import is timed
    for source in sys.argv[1:] or ["banking77"]:
        corpus = fsel.load(source)
        draws = [with_changed_labels(corpus, seed) for seed in range(DRAWS)]
        cells = []
        for rank in (by_fsel, by_cleanlab):
            start = time.perf_counter()
            hits = [int(np.isin(rank(changed)[:FIRST], rows).sum()) for changed, rows in draws]
            seconds = (time.perf_counter() - start) / DRAWS
            cells += [f"{np.mean(hits):.1f} ({min(hits)} to {max(hits)})", f"{seconds:.2f} s"]
        print(f"| `{corpus.name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
