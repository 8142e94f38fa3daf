"""A corpus with some labels changed at random, for the benchmark and the test of doubtful labels."""

from dataclasses import replace

import numpy as np

from fsel.corpus.corpus import Corpus

CHANGED, FIRST = 0.03, 100  # the share of labels that is changed, and the entries of a list that are checked


def with_changed_labels(corpus: Corpus, seed: int) -> tuple[Corpus, np.ndarray]:
    """Give some documents another class at random. Return the corpus, and their rows."""
    random = np.random.default_rng(seed)
    names, codes = np.unique(corpus.labels, return_inverse=True)
    rows = random.choice(len(codes), round(CHANGED * len(codes)), replace=False)
    codes[rows] = (codes[rows] + random.integers(1, len(names), len(rows))) % len(names)
    return replace(corpus, labels=names[codes].tolist()), rows
