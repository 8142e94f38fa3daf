"""The keywords that a visitor is looking at. Single words are there at once, and phrases once they are counted."""

from fsel.analysis.keywords.candidates import Candidates
from fsel.analysis.keywords.finding import Keywords
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import background, state, waiting

_QUICK_MATRIX = (
    300_000  # counts. The phrases of a smaller corpus take so little time that a page waits for them
)


def so_far(data: Data) -> Keywords:
    """Find the keywords without a long wait. They have phrases if those are quick to count, or counted already."""
    single_words = _single_words(data)
    counting = compute.words_and_phrases(data, single_words)
    if data.matrix.X.nnz <= _QUICK_MATRIX:
        return _among(data, waiting.result(counting))
    return _among(data, state.watchlist().tasks.finished_result(counting) or single_words)


def of_single_words(data: Data) -> Keywords:
    """Find the single words that mark each class of the label."""
    return _among(data.change(by=None), _single_words(data))


def count_phrases_in_background(data: Data, keywords: Keywords) -> bool:
    """Have the phrases counted if the keywords lack them. Tell whether they have come since, and can be drawn."""
    if not keywords.candidates.awaits_phrases:
        return False
    return background.result(compute.words_and_phrases(data, keywords.candidates), urgent=False) is not None


def _single_words(data: Data) -> Candidates:
    taking = compute.words(data)
    return state.last_of("single words", taking.key, lambda: waiting.result(taking))


def _among(data: Data, candidates: Candidates) -> Keywords:
    finding = compute.keywords(data, candidates)
    return state.last_of("keywords", finding.key, lambda: waiting.result(finding))
