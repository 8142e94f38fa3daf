"""A matrix that a test has made, as the `Data` of some settings."""

from fsel.study.data import Data
from fsel.study.spec import Spec


def data_of(matrix, **settings):
    return Data(matrix.corpus, matrix, Spec().change(**settings), matrix.corpus)
