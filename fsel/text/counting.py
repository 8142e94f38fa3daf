"""Texts to counts, a whole corpus at a time: clean, split, drop stop words, stem, count."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack

from fsel.errors import InputError
from fsel.sparse import canonical, document_frequency
from fsel.text.preprocessing import Preprocessing
from fsel.text.word_stream import WordStream, split_corpus


@dataclass(frozen=True, eq=False)
class Counts:
    """A matrix of documents × terms, with the word and the stem of each column."""

    X: csr_matrix
    terms: list[str]  # each column's most common word
    stems: list[str]

    def in_at_least(self, min_df: int) -> "Counts":
        """Keep only the terms that occur in at least ``min_df`` documents."""
        if min_df == 1:
            return self
        kept = np.flatnonzero(document_frequency(self.X) >= min_df)
        return Counts(self.X[:, kept], [self.terms[i] for i in kept], [self.stems[i] for i in kept])


def checked_texts(X: Any) -> list[str]:
    """Return ``X`` as a list of strings, or raise an error if it is anything but a sequence of texts."""
    if isinstance(X, str | bytes) or not isinstance(X, Iterable) or getattr(X, "ndim", 1) != 1:
        raise InputError(
            f'Give a list of texts, or a column such as table["text"], not a {type(X).__name__}.'
        )
    texts = X.tolist() if hasattr(X, "tolist") else list(X)
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(
                f"The item at index {number} is {text!r:.60}, not a text. Correct it, or leave it out."
            )
    return texts


def count_listed_terms(texts: Sequence[str], terms: Sequence[str]) -> csr_matrix:
    """Count the terms that each text lists. This is for a ready-made matrix, which has no way from words to terms."""
    uses = [Counter(text.replace(",", " ").split()) for text in texts]
    return canonical(
        vstack([csr_matrix([[text_uses[term] for term in terms]]) for text_uses in uses], format="csr")
    )


def count_terms(texts: Sequence[str], settings: Preprocessing, min_df: int = 1) -> Counts:
    """Count the terms of texts, with a column for each stem in alphabetical order, then one for each word pair."""
    stream = split_corpus(settings.clean_all(texts), settings.tokenizer)
    stream = _without(stream, _is_stop_word(stream, settings))
    if not len(stream.ids):
        return Counts(csr_matrix((len(texts), 0), dtype=np.int32), [], [])
    column_of_word, terms, stems = _stem(stream, settings)
    columns = column_of_word[stream.ids]
    counts = Counts(_count(columns, stream.ends, len(stems)), terms, stems)
    if settings.word_pairs:
        counts = _with_pairs(counts, columns, stream.ends, min_df)
    return counts.in_at_least(min_df)


def count_known_terms(
    texts: Sequence[str], settings: Preprocessing, column_of_stem: Mapping[str, int]
) -> csr_matrix:
    """Count new texts in the columns of an earlier matrix. Other words are passed over."""
    stream = split_corpus(settings.clean_all(texts), settings.tokenizer)
    stems = settings.stems(stream.words)
    is_stop_word = _is_stop_word(stream, settings)
    column_of_word = np.array([column_of_stem.get(stem, -1) for stem in stems], np.int32)
    known = _without(stream, is_stop_word | (column_of_word < 0))
    X = _count(column_of_word[known.ids], known.ends, len(column_of_stem))
    if settings.word_pairs:  # an unknown word still parts a pair, and a stop word doesn't
        X += _count_known_pairs(_without(stream, is_stop_word), stems, column_of_stem)
    return canonical(X)


def _count_known_pairs(stream: WordStream, stems: list[str], column_of_stem: Mapping[str, int]) -> csr_matrix:
    """Count the pairs of neighbouring words that have a column. ``stems`` has one for each of the stream's words."""
    import pyarrow as pa
    import pyarrow.compute as pc

    text = pa.large_string()
    starts, stem_of_word = _pair_starts(stream.ends), pa.array(stems, text)
    first, second = stem_of_word.take(stream.ids[starts]), stem_of_word.take(stream.ids[starts + 1])
    pairs = pc.binary_join_element_wise(first, second, pa.scalar(" ", text))
    places = pc.index_in(pairs, pa.array(list(column_of_stem), text)).fill_null(-1).to_numpy()
    is_known = places >= 0
    columns = np.fromiter(column_of_stem.values(), np.int32)[places[is_known]]
    return _count(columns, np.searchsorted(starts[is_known], stream.ends), len(column_of_stem))


def _pair_starts(ends: np.ndarray) -> np.ndarray:
    """List the place of every word that is not the last of its document."""
    last_words = ends[1:][np.diff(ends) > 0] - 1
    return np.delete(np.arange(ends[-1]), last_words)


def _is_stop_word(stream: WordStream, settings: Preprocessing) -> np.ndarray:
    stop_words = settings.all_stop_words
    return np.array([word in stop_words for word in stream.words], bool)


def _without(stream: WordStream, is_left_out: np.ndarray) -> WordStream:
    kept = np.flatnonzero(~is_left_out[stream.ids])
    return WordStream(stream.words, stream.ids[kept], np.searchsorted(kept, stream.ends))


def _stem(stream: WordStream, settings: Preprocessing) -> tuple[np.ndarray, list[str], list[str]]:
    """Return each word's column, each column's most common word, and each column's stem.

    A distinct word is stemmed only once.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    uses = np.bincount(stream.ids, minlength=len(stream.words))
    used = np.flatnonzero(uses)
    words = np.array(stream.words, object)[used]
    stems = pa.array(settings.stems(words.tolist()), pa.string())
    column = np.zeros(len(uses), np.int32)
    column[used] = pc.rank(stems, tiebreaker="dense").to_numpy() - 1  # alphabetical
    by_column_then_uses = np.lexsort((uses[used], column[used]))
    is_last_of_column = np.append(np.diff(column[used][by_column_then_uses]) > 0, True)
    most_common = by_column_then_uses[is_last_of_column]
    return column, words[most_common].tolist(), stems.take(most_common).to_pylist()


def _count(columns: np.ndarray, ends: np.ndarray, width: int) -> csr_matrix:
    # Going by columns puts repeats side by side in linear time, which sorting each row would not.
    by_term = csr_matrix((np.ones(len(columns), np.int32), columns, ends), (len(ends) - 1, width)).tocsc()
    by_term.sum_duplicates()
    return by_term.tocsr()


def _with_pairs(words: Counts, columns: np.ndarray, ends: np.ndarray, least: int) -> Counts:
    """Add a column for each pair of neighbouring terms that occurs at least ``least`` times."""
    width = len(words.stems)
    starts = _pair_starts(ends)
    pair_numbers = columns[starts].astype(np.int64) * width + columns[starts + 1]
    distinct, pair_columns, uses = np.unique(pair_numbers, return_inverse=True, return_counts=True)
    common = uses >= least
    X = _count(pair_columns, np.searchsorted(starts, ends), len(distinct))[:, common]
    pairs = [divmod(number, width) for number in distinct[common].tolist()]
    return Counts(
        hstack([words.X, X], format="csr"),
        words.terms + [f"{words.terms[a]} {words.terms[b]}" for a, b in pairs],
        words.stems + [f"{words.stems[a]} {words.stems[b]}" for a, b in pairs],
    )
