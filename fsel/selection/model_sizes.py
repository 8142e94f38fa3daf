"""The numbers of terms that pruning tries, and the rule that chooses one of them."""

from collections.abc import Sequence

import numpy as np

SIZES = (
    150_000,
    50_000,
    20_000,
    10_000,
    5_000,
    3_000,
    1_500,
    1_000,
    700,
    500,
    300,
    200,
    100,
    50,
    20,
    10,
    5,
    2,
)
FIRST_CUT = 0.4  # the share of the terms that the first round keeps, at most
FEW_TERMS = 500  # a model with fewer is small, whatever the corpus
SMALL_SHARE = 0.15  # and so is one with at most this share of all the terms

# The losses against the best size that still count as no loss.
CLOSE_IN_ACCURACY = 0.005
CLOSE_IN_MACRO_F1 = 0.01
FEWEST_TO_CHOOSE = 100  # held-out documents. Among fewer, two terms can tie with two hundred by luck
WORTH_A_LARGE_MODEL = 0.02  # the gain in the mean of those two for which a model need not be small


def sizes_to_try(n_terms: int, n_classes: int) -> list[int]:
    """List the sizes that pruning passes through, from all the terms down to about one for each class.

    >>> sizes_to_try(9_300, 77)
    [9300, 3000, 1500, 1000, 700, 500, 300, 200, 100]
    """
    largest = max(FIRST_CUT * n_terms, min(FEW_TERMS, n_terms - 1))
    return [n_terms, *(size for size in SIZES if n_classes <= size <= largest)]


def largest_small_size(sizes: Sequence[int]) -> int:
    """Find the place of the largest size that is small on any corpus. ``sizes`` falls."""
    return next((place for place, size in enumerate(sizes) if size < FEW_TERMS), len(sizes) - 1)


def fewest_that_do(sizes: Sequence[int], accuracy: np.ndarray, macro_f1: np.ndarray, n_documents: int) -> int:
    """Find the place of the smallest size that is as good as the best in both measures.

    ``sizes`` falls, and starts with all the terms. The best size has the highest mean of the two measures.
    If only a large model is as good, the best small one is taken instead, unless that costs too much.
    If the measures are from too few documents to tell sizes apart, the `largest_small_size` is taken.

    >>> fewest_that_do([9000, 1000, 300], np.array([0.9, 0.897, 0.897]), np.array([0.8, 0.8, 0.7]), 1000)
    1
    """
    if n_documents < FEWEST_TO_CHOOSE:
        return largest_small_size(sizes)
    merit = (accuracy + macro_f1) / 2
    best = merit.argmax()
    is_close = (accuracy >= accuracy[best] - CLOSE_IN_ACCURACY) & (
        macro_f1 >= macro_f1[best] - CLOSE_IN_MACRO_F1
    )
    fewest = int(np.flatnonzero(is_close)[-1])

    small = [place for place, size in enumerate(sizes) if size < FEW_TERMS or size <= SMALL_SHARE * sizes[0]]
    if fewest in small or not small:
        return fewest
    best_small = max(reversed(small), key=lambda place: merit[place])
    return best_small if merit[best] - merit[best_small] <= WORTH_A_LARGE_MODEL else fewest
