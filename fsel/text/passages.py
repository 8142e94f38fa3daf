"""Finding the passages that many documents share, such as a signature, a disclaimer or a template."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import document_frequency
from fsel.text.counting import count_columns
from fsel.text.places import find_run
from fsel.text.preprocessing import Preprocessing
from fsel.text.running_text import RunningText, number_repeated, places_of, run_keys, starts_of_runs

SHORTEST, LONGEST = 8, 200  # words. A longer passage is found in parts
FEWEST_DOCUMENTS = 10
FEWEST_IN_A_THOUSAND = 1  # documents. A large corpus repeats many a run by chance
MOST_PASSAGES = 300  # the commonest
AGREEMENT = 0.9  # a passage takes in the word beside it if this share of its uses have that word
_WITH_DIGITS = re.compile(r"[A-Za-z]*\d[A-Za-z\d]*(?:[-./ ]\d+)*")


@dataclass(frozen=True, eq=False)
class Passages:
    """The passages that the documents of a corpus share, the commonest first."""

    X: csr_matrix  # documents × passages
    words: list[list[str]]
    written: list[str]  # each as the shortest of its documents has it
    is_inside: np.ndarray  # marks the places of the running text that they take up


def find_passages(text: RunningText, texts: Sequence[str], settings: Preprocessing) -> Passages:
    """Find the runs of `SHORTEST` words that many documents have, and let each grow to its whole length.

    ``text`` is the running text of ``texts``. No word is in two passages.
    """
    # Single letters are passed over, as they are when a passage is stripped.
    is_word = np.array(
        [len(word) > 1 or bool(settings.tokenizer.split(word)) for word in text.spellings], bool
    )
    places = places_of(is_word[text.words])
    words, ends = text.words[places], np.searchsorted(places, text.document_ends)

    fewest = max(FEWEST_DOCUMENTS, FEWEST_IN_A_THOUSAND * len(texts) // 1000)
    is_taken = np.zeros(len(words), bool)
    passages, written, documents_of_each = [], [], []
    for starts in _shared_runs(words, ends, fewest):
        starts = starts[~is_taken[starts[:, None] + np.arange(SHORTEST)].any(axis=1)]
        if len(starts) < fewest:
            continue
        starts, length = _grown(starts, words, ends, is_taken)
        documents = np.unique(np.searchsorted(ends, starts, "right") - 1)
        if len(documents) < fewest:
            continue
        is_taken[starts[:, None] + np.arange(length)] = True
        passages.append([text.spellings[word] for word in words[starts[0] : starts[0] + length]])
        written.append(
            _as_written(passages[-1], min((texts[document] for document in documents), key=len), settings)
        )
        documents_of_each.append(documents)
        if len(passages) == MOST_PASSAGES:
            break

    is_inside = np.zeros(len(text.words), bool)
    is_inside[places[is_taken]] = True
    rows = np.concatenate([np.zeros(0, int), *documents_of_each])
    X = count_columns(rows, np.cumsum([0, *map(len, documents_of_each)]), len(texts)).T.tocsr()
    return Passages(X, passages, written, is_inside)


def _shared_runs(words: np.ndarray, ends: np.ndarray, fewest: int) -> list[np.ndarray]:
    """List the starts of each run of `SHORTEST` words that enough documents have. The commonest run comes first."""
    starts = starts_of_runs(np.ones(len(words), bool), ends, SHORTEST)
    is_repeated, runs = number_repeated(run_keys(words, starts, SHORTEST), fewest)
    starts, uses = starts[is_repeated], np.bincount(runs)
    n_documents = document_frequency(count_columns(runs, np.searchsorted(starts, ends), len(uses)))
    starts_of_run = np.split(starts[np.argsort(runs, kind="stable")], np.cumsum(uses))
    shared = np.flatnonzero(n_documents >= fewest).tolist()
    shared.sort(key=lambda run: (-n_documents[run], starts_of_run[run][0]))
    return [starts_of_run[run] for run in shared]


def _grown(
    starts: np.ndarray, words: np.ndarray, ends: np.ndarray, is_taken: np.ndarray
) -> tuple[np.ndarray, int]:
    """Let a run grow at both ends while nearly all its uses agree. Return their new starts, and its length."""
    enough, length = AGREEMENT * len(starts), SHORTEST
    for is_leftwards in (True, False):
        while length < LONGEST:
            document = np.searchsorted(ends, starts, "right") - 1
            beside = starts - 1 if is_leftwards else starts + length
            is_free = (ends[document] <= beside) & (beside < ends[document + 1])
            is_free[is_free] = ~is_taken[beside[is_free]]
            if is_free.sum() < enough:
                break
            neighbours = words[beside[is_free]]
            agrees = neighbours == np.sort(neighbours)[len(neighbours) // 2]  # a majority has the middle
            if agrees.sum() < enough:
                break
            starts = (beside if is_leftwards else starts)[is_free][agrees]
            length += 1
    return starts, length


def _as_written(passage: list[str], text: str, settings: Preprocessing) -> str:
    """Quote a passage from a text that has it, on one line.

    Its addresses and numbers are left out, since they may be one customer's. The bare words stand in for a quotation
    that would be cut into other words, as when it begins inside "can't".
    """
    tokenizer, cleaned = settings.tokenizer, settings.clean(text)
    start, end = next(find_run(cleaned, passage, tokenizer), (0, 0))
    without_addresses = " ".join(tokenizer.readable(cleaned[start:end]).split())
    quotation = _WITH_DIGITS.sub(lambda word: word[0] if tokenizer.split(word[0]) else "…", without_addresses)
    return quotation if tokenizer.split(quotation) == passage else " ".join(passage)
