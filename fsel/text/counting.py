"""Texts to counts, a whole corpus at a time: clean, split, drop stop words, stem, count."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack

from fsel.errors import InputError
from fsel.sparse import canonical, document_frequency
from fsel.text.characters import HAN_RUN
from fsel.text.preprocessing import Preprocessing
from fsel.text.word_stream import NO_COLUMN, WordStream, split_corpus


@dataclass(frozen=True, eq=False)
class Counts:
    """A matrix of documents × terms, with the word and the stem of each column."""

    X: csr_matrix
    terms: list[str]  # each column's most common word
    stems: list[str]
    words_in_groups: dict[str, list[str]] = field(default_factory=dict)  # by stem, the most used first

    def beside(self, other: "Counts") -> "Counts":
        """Add the columns of other counts of the same documents."""
        X = hstack([self.X, other.X], format="csr")
        return replace(self, X=X, terms=self.terms + other.terms, stems=self.stems + other.stems)

    def in_at_least(self, min_df: int) -> "Counts":
        """Keep only the terms that occur in at least ``min_df`` documents."""
        return self if min_df == 1 else self.only(document_frequency(self.X) >= min_df)

    def only(self, is_kept: np.ndarray) -> "Counts":
        """Keep only the terms that a mask marks."""
        kept = np.flatnonzero(is_kept).tolist()
        terms, stems = [self.terms[i] for i in kept], [self.stems[i] for i in kept]
        return replace(self, X=self.X[:, kept], terms=terms, stems=stems)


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
    """Count the terms of texts, with a column for each stem in alphabetical order.

    Any word pairs come after those, and then any Chinese characters.
    """
    return _count_common_terms(settings.clean_all(texts), settings, min_df).in_at_least(min_df)


def _count_common_terms(texts: Sequence[str], settings: Preprocessing, least: int) -> Counts:
    """Count the terms that occur at least ``least`` times, even if that is all in one document."""
    stream = split_corpus(texts, settings.tokenizer).without(settings.all_stop_words)
    stems_of_words = settings.stems(stream.words)
    column_of_word, counts = _count_stems(stream, stems_of_words, least)
    if settings.word_groups:
        counts = _with_groups_named(counts, stream, stems_of_words, settings)
    if settings.word_pairs and counts.stems:
        words, ends = stream.in_order()
        counts = counts.beside(_count_pairs(counts, column_of_word[words], ends, least))
    if characters := _split_characters(texts, stream, settings):
        counts = counts.beside(_count_stems(characters, characters.words, least)[1])
    return counts


def _with_groups_named(
    counts: Counts, stream: WordStream, stems_of_words: list[str], settings: Preprocessing
) -> Counts:
    """Show each group by its name, and list its words. A name that another term has gets "(group)" after it."""
    words: dict[str, list[str]] = {group.stem: [] for group in settings.groups}
    for word in stream.commonest_first():
        if stems_of_words[word] in words:
            words[stems_of_words[word]].append(stream.words[word])
    taken = {term for term, stem in zip(counts.terms, counts.stems, strict=True) if stem not in words}
    names = {group.stem: group.name + " (group)" * (group.name in taken) for group in settings.groups}
    terms = [names.get(stem, term) for term, stem in zip(counts.terms, counts.stems, strict=True)]
    return replace(counts, terms=terms, words_in_groups=words)


def count_known_terms(
    texts: Sequence[str], settings: Preprocessing, column_of_stem: Mapping[str, int]
) -> csr_matrix:
    """Count new texts in the columns of an earlier matrix. Other words are passed over."""

    def count(stream: WordStream, stems: list[str]) -> csr_matrix:
        columns = np.array([column_of_stem.get(stem, NO_COLUMN) for stem in stems], np.int32)
        return stream.count(columns, len(column_of_stem))

    texts = settings.clean_all(texts)
    stream = split_corpus(texts, settings.tokenizer).without(settings.all_stop_words)
    stems = settings.stems(stream.words)
    X = count(stream, stems)
    if settings.word_pairs:  # an unknown word still parts a pair, and a stop word doesn't
        X += _count_known_pairs(*stream.in_order(), stems, column_of_stem)
    if characters := _split_characters(texts, stream, settings):
        X += count(characters, characters.words)
    return canonical(X)


def _split_characters(texts: Sequence[str], words: WordStream, settings: Preprocessing) -> WordStream | None:
    """Split texts into their Chinese characters, if the settings ask for that and their words have any."""
    if settings.characters and HAN_RUN.search("".join(filterfalse(str.isascii, words.words))):
        return split_corpus(texts, settings.characters)
    return None


def _count_known_pairs(
    words: np.ndarray, ends: np.ndarray, stems: list[str], column_of_stem: Mapping[str, int]
) -> csr_matrix:
    """Count the pairs of neighbouring words that have a column. A word is given by its place in ``stems``."""
    import pyarrow as pa
    import pyarrow.compute as pc

    text = pa.large_string()
    starts, stem_of_word = _pair_starts(ends), pa.array(stems, text)
    first, second = stem_of_word.take(words[starts]), stem_of_word.take(words[starts + 1])
    pairs = pc.binary_join_element_wise(first, second, pa.scalar(" ", text))
    places = pc.index_in(pairs, pa.array(list(column_of_stem), text)).fill_null(-1).to_numpy()
    is_known = places >= 0
    columns = np.fromiter(column_of_stem.values(), np.int32)[places[is_known]]
    return count_columns(columns, np.searchsorted(starts[is_known], ends), len(column_of_stem))


def _pair_starts(ends: np.ndarray) -> np.ndarray:
    """List the place of every word that is not the last of its document."""
    last_words = ends[1:][np.diff(ends) > 0] - 1
    return np.delete(np.arange(ends[-1]), last_words)


def _count_stems(stream: WordStream, stems_of_words: list[str], least: int) -> tuple[np.ndarray, Counts]:
    """Count the stems that occur at least ``least`` times. Return each word's column, and the counts."""
    import pyarrow as pa
    import pyarrow.compute as pc

    uses = stream.uses
    numbered = pc.dictionary_encode(pa.array(stems_of_words, pa.string()))
    stem_of_word, distinct_stems = numbered.indices.to_numpy(), numbered.dictionary
    common = np.flatnonzero(np.bincount(stem_of_word, uses) >= least)
    alphabetical = common[pc.sort_indices(distinct_stems.take(common)).to_numpy()]
    column_of_stem = np.full(len(distinct_stems), NO_COLUMN, np.int32)
    column_of_stem[alphabetical] = np.arange(len(alphabetical))
    column_of_word = np.where(uses > 0, column_of_stem[stem_of_word], NO_COLUMN)

    terms = [stream.words[word] for word in most_used(column_of_word, uses).tolist()]
    stems = distinct_stems.take(alphabetical).to_pylist()
    return column_of_word, Counts(stream.count(column_of_word, len(stems)), terms, stems)


def most_used(column_of_word: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """Find the most common word of each column."""
    words = np.flatnonzero(column_of_word != NO_COLUMN)
    by_column_then_uses = words[np.lexsort((uses[words], column_of_word[words]))]
    is_last_of_column = np.diff(column_of_word[by_column_then_uses], append=NO_COLUMN) != 0
    return by_column_then_uses[is_last_of_column]


def count_columns(columns: np.ndarray, ends: np.ndarray, width: int) -> csr_matrix:
    """Count the uses of each column in each document. Document i has ``columns[ends[i]:ends[i + 1]]``."""
    # Going by columns puts repeats side by side in linear time, which sorting each row would not.
    by_term = csr_matrix((np.ones(len(columns), np.int32), columns, ends), (len(ends) - 1, width)).tocsc()
    by_term.sum_duplicates()
    return by_term.tocsr()


def _count_pairs(words: Counts, columns: np.ndarray, ends: np.ndarray, least: int) -> Counts:
    """Count each pair of neighbouring terms that occurs at least ``least`` times."""
    width = len(words.stems)
    starts = _pair_starts(ends)
    starts = starts[(columns[starts] != NO_COLUMN) & (columns[starts + 1] != NO_COLUMN)]
    pair_numbers = columns[starts].astype(np.int64) * width + columns[starts + 1]
    distinct, pair_columns, uses = np.unique(pair_numbers, return_inverse=True, return_counts=True)
    common = uses >= least
    X = count_columns(pair_columns, np.searchsorted(starts, ends), len(distinct))[:, common]
    pairs = [divmod(number, width) for number in distinct[common].tolist()]
    return Counts(
        X,
        [f"{words.terms[a]} {words.terms[b]}" for a, b in pairs],
        [f"{words.stems[a]} {words.stems[b]}" for a, b in pairs],
    )
