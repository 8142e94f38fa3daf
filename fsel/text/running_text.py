"""A corpus as one long list of words, with its stop words, for finding phrases and passages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

import numpy as np

from fsel.text.preprocessing import Preprocessing
from fsel.text.tokenizer import Tokenizer
from fsel.text.word_stream import split_corpus

# No phrase reaches across one of these. The pattern opens with all their characters, which makes it far quicker.
_BETWEEN_CLAUSES = re.compile(
    r"""[-–—.,:!?()"“”'’\n。，、：！？0-9] (?:
        (?<=[.,:!?)"”])\s | (?<=[。，、：！？])  # punctuation
        | (?<=[ ][-–—("“])                      # a dash, or an opening mark
        | (?<=[ ][0-9])[0-9]*(?=[ ])            # a number
        | (?<=['’])s[ ]                         # the 's that tokenising drops
        | (?<=\n)(?![a-z])                      # a line end, unless the sentence goes on
    )""",
    re.VERBOSE,
)
_END_OF_CLAUSE = "qxendofclauseqx"  # a word that every tokenizer keeps, and that no text has
_BLOCK = 1 << 15  # runs are hashed in blocks that stay in the processor's cache
_LARGE_ODD_NUMBER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class RunningText:
    """The words of all the documents in reading order. A *place* is a position in ``words``."""

    words: np.ndarray  # each by its number in ``spellings``
    spellings: list[str]
    clause_ends: np.ndarray  # clause i has ``words[clause_ends[i]:clause_ends[i + 1]]``
    document_ends: np.ndarray  # likewise


def phrase_tokenizer(settings: Preprocessing) -> Tokenizer:
    """Return the settings' tokenizer, but keeping single letters, so that "get a refund" stays as it was written."""
    return replace(settings.tokenizer, kept=(*settings.tokenizer.kept, *ascii_lowercase))


def running_text(texts: Sequence[str], settings: Preprocessing) -> RunningText:
    """Clean some texts as the settings ask, and cut them into clauses and words."""
    stream = split_corpus(
        [_BETWEEN_CLAUSES.sub(f" {_END_OF_CLAUSE} ", text) for text in settings.clean_all(texts)],
        phrase_tokenizer(settings),
    )
    words, ends = stream.in_order()

    marks = np.flatnonzero(np.array([word == _END_OF_CLAUSE for word in stream.words], bool)[words])
    document_ends = ends - np.searchsorted(marks, ends)
    clause_ends = np.sort(np.concatenate([marks - np.arange(len(marks)), document_ends]))
    return RunningText(np.delete(words, marks), stream.words, clause_ends, document_ends)


def starts_of_runs(is_usable: np.ndarray, ends: np.ndarray, length: int) -> np.ndarray:
    """List the places where so many usable words follow each other, within one of the parts that ``ends`` marks off.

    >>> starts_of_runs(np.array([True, True, True, True, False, True]), np.array([0, 2, 6]), 2).tolist()
    [0, 2]
    """
    goes_on = np.concatenate([is_usable[:-1] & is_usable[1:], [False]])  # from each word to the next
    goes_on[ends[1:] - 1] = False
    is_start = goes_on.copy()
    for step in range(1, length - 1):
        is_start[:-step] &= goes_on[step:]
    return places_of(is_start)


def places_of(mask: np.ndarray) -> np.ndarray:
    """List the places that a mask marks, in half the memory that `np.flatnonzero` takes."""
    return np.arange(len(mask), dtype=np.int32)[mask]


def run_keys(words: np.ndarray, starts: np.ndarray, length: int) -> np.ndarray:
    """Hash the run of words at each start to 64 bits, so that runs can be counted as numbers."""
    keys = np.zeros(len(starts), np.uint64)
    for first in range(0, len(starts), _BLOCK):
        block, its_starts = keys[first : first + _BLOCK], starts[first : first + _BLOCK].astype(np.intp)
        for step in range(length):
            block += words[step:][its_starts].astype(np.uint64)
            block *= _LARGE_ODD_NUMBER
            block ^= block >> np.uint64(29)
    return keys


def number_repeated(keys: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """Mark the keys that occur at least so many times. Give each marked one a number from 0 that equal keys share.

    >>> is_repeated, numbers = number_repeated(np.array([7, 3, 7, 5, 3]), 2)
    >>> is_repeated.tolist(), numbers.tolist()
    ([True, True, True, False, True], [1, 0, 1, 0])
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    numbers = pc.index_in(pa.array(keys), pa.array(_repeated(keys, least))).fill_null(-1).to_numpy()
    return numbers >= 0, numbers[numbers >= 0]


def _repeated(keys: np.ndarray, least: int) -> np.ndarray:
    """List the distinct keys that occur at least so many times."""
    in_order = np.sort(keys)
    firsts, lasts = in_order[: max(0, len(keys) - least + 1)], in_order[least - 1 :]
    is_first_of_its_kind = np.concatenate([[True], firsts[1:] != firsts[:-1]])[: len(firsts)]
    return firsts[is_first_of_its_kind & (firsts == lasts)]
