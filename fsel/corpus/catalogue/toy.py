"""Table 1 of the ALOFT paper: 13 documents, 9 terms, and made-up scores S."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.corpus import Corpus

ROWS = (
    "010000100",
    "000110010",
    "100100011",
    "010000000",
    "000000110",
    "000001000",
    "000101001",
    "101110001",
    "000001000",
    "000001100",
    "101110100",
    "000110001",
    "100101000",
)
LABELS = tuple("AAAAABBBBBBBB")
TERMS = tuple(f"w{i}" for i in range(1, 10))
S = (11.0, 7.0, 4.0, 15.0, 10.0, 8.0, 2.0, 5.0, 13.0)


def toy_corpus() -> Corpus:
    X = csr_matrix([[int(cell) for cell in row] for row in ROWS])
    return Corpus("toy", list(LABELS), X=X, terms=list(TERMS), given_scores=np.array(S))
