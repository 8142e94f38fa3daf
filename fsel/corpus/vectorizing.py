"""From a corpus to counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix, hstack

from fsel.corpus import limits
from fsel.corpus.cleaning import cleaned
from fsel.corpus.language import guess_language, stemmer
from fsel.corpus.model import Corpus, TermMatrix
from fsel.corpus.preprocessing import LANGUAGES, PRESETS, SMALL_CORPUS, Preprocessing
from fsel.corpus.tokens import WordStream, analyse, split_corpus, split_words, stop_words
from fsel.errors import InputError, check_choice, check_count, several
from fsel.sparse import canonical, row_lengths
from fsel.wording import counted, listed

Counts = tuple[csr_matrix, list[str], list[str]]  # the matrix, each column's word, each column's stem


def vectorize(
    corpus: Corpus,
    preset: str | None = None,
    *,
    language: str | None = None,
    stem: bool = True,
    stop_words: Iterable[str] = (),
    min_df: int | None = None,
    word_pairs: bool = False,
    strip_html: bool = False,
    strip_headers: bool = False,
    drop_empty: bool = False,
) -> TermMatrix:
    """Count the terms of every document.

    Parameters
    ----------
    corpus : Corpus
        From `fsel.load`. A ready-made matrix is affected by ``min_df`` and ``drop_empty`` only.
    preset : {"paper"}, optional
        English stop words and the Porter stemmer, as in the papers.
    language : str, optional
        Sets the stop words and the Snowball stemmer; ``"none"`` uses neither. Guessed by default.
    stem : bool
        Count the forms of a word as one term.
    stop_words : iterable of str
        More words to leave out.
    min_df : int, optional
        The fewest training documents that a term must occur in. By default 2, or 1 for a ready-made
        matrix and for fewer than 50 documents.
    word_pairs : bool
        Also count neighbouring words, once stop words are out.
    strip_html, strip_headers : bool
        Take out HTML tags, or the ``Name: value`` lines that open a mail.
    drop_empty : bool
        Leave out the documents that have no term.

    Examples
    --------
    >>> import fsel
    >>> fsel.vectorize(fsel.load("toy"))
    <TermMatrix: 13 documents × 9 terms>
    """
    if not isinstance(corpus, Corpus):
        raise InputError(f"vectorize takes the result of fsel.load, not a {type(corpus).__name__}.")
    if isinstance(stop_words, str):
        raise InputError(
            f"stop_words takes a list of words, not {stop_words!r}. The language's own are already out."
        )
    own = tuple(map(str, several(stop_words)))
    asked = Preprocessing(
        preset, language, stem, own, min_df, word_pairs, strip_html, strip_headers, drop_empty
    )
    settings = _decided(asked, corpus)
    if corpus.texts is None:
        X, terms, stems = canonical(corpus.X), corpus.terms or [], corpus.terms or []
    else:
        X, terms, stems = _count_texts(corpus.texts, settings)
    if (settings.min_df or 1) > 1:
        kept = np.flatnonzero(np.bincount(X.indices, minlength=X.shape[1]) >= (settings.min_df or 1))
        X, terms, stems = X[:, kept], [terms[i] for i in kept], [stems[i] for i in kept]
    if not X.nnz:
        raise InputError(
            f"No terms are left: none reaches the minimum document frequency of {settings.min_df}. Lower it."
        )
    limits.check_class_terms(len(corpus.classes), X.shape[1])
    y, rows, notes = np.array(corpus.labels), np.arange(X.shape[0]), []
    if drop_empty and not (filled := row_lengths(X) > 0).all():
        notes.append(
            f"Left out {counted(int((~filled).sum()), 'document')} with no term: "
            f"{listed(rows[~filled] + 1, 10_000)}."
        )
        X, y, rows = X[filled], y[filled], rows[filled]
        if len(set(y)) < 2:
            raise InputError("At least two classes are needed, and only one has documents with terms.")
    given = corpus.given_scores if X.shape[1] == len(corpus.terms or ()) else None
    return TermMatrix(canonical(X), y, terms, stems, settings, rows, tuple(notes), given)


def count_text(text: str, matrix: TermMatrix) -> csr_matrix:
    """A new document as one more row of ``matrix``. For a ready-made matrix, the text lists its terms."""
    if matrix.preprocessing.language is None:
        stems: Iterable[str | None] = text.replace(",", " ").split()
    else:
        stems = (stem for _, stem in analyse(text, matrix.preprocessing))
    counts = Counter(stems)
    return csr_matrix([[counts[stem] for stem in matrix.stems]])


def _decided(settings: Preprocessing, corpus: Corpus) -> Preprocessing:
    """The settings with every open choice made."""
    if settings.preset is not None:
        check_choice("preset", settings.preset, PRESETS)
    keeps_all = corpus.texts is None or len(corpus.labels) < SMALL_CORPUS
    min_df = (1 if keeps_all else 2) if settings.min_df is None else check_count("min_df", settings.min_df)
    if corpus.texts is None:
        return Preprocessing(min_df=min_df, stem=False, drop_empty=settings.drop_empty)
    if settings.language is not None:
        language = check_choice("language", settings.language, LANGUAGES)
    elif settings.preset == "paper":
        language = "english"
    else:
        sample = corpus.texts[:: max(1, len(corpus.texts) // 100)]
        language = guess_language(Counter(split_words(" ".join(text[-1500:] for text in sample))))
    return replace(settings, language=language, min_df=min_df)


def _count_texts(texts: Sequence[str], settings: Preprocessing) -> Counts:
    strips = settings.strip_html or settings.strip_headers
    stream = split_corpus([cleaned(text, settings) for text in texts] if strips else texts)
    if not stream.words:
        if strips and split_corpus(texts).words:
            raise InputError(
                "No terms are left after stripping HTML or mail headers. Turn the stripping off."
            )
        raise InputError(
            "No terms are left after tokenising, which keeps runs of two or more letters and drops digits "
            "and punctuation. Check that the text column is the right one."
        )
    stops = stop_words(settings)
    stream = _without(stream, np.array([word in stops for word in stream.words]))
    if not len(stream.ids):
        raise InputError(
            "No terms are left after removing stop words. Set the language to none, or shorten your list."
        )

    column, terms, stems = _stem(stream, settings)
    ids = column[stream.ids]
    X = _count(ids, stream.ends, len(stems))
    if not settings.word_pairs:
        return X, terms, stems
    pairs, left, right = _count_pairs(ids, stream.ends, len(stems), settings.min_df or 1)
    terms, stems = (
        [*names, *(f"{names[a]} {names[b]}" for a, b in zip(left, right, strict=True))]
        for names in (terms, stems)
    )
    return hstack([X, pairs], format="csr"), terms, stems


def _stem(stream: WordStream, settings: Preprocessing) -> tuple[np.ndarray, list[str], list[str]]:
    """Each word's column, and each column's most common word and its stem. A distinct word is stemmed once."""
    import pyarrow as pa
    import pyarrow.compute as pc

    uses = np.bincount(stream.ids, minlength=len(stream.words))
    used = np.flatnonzero(uses)
    words = np.array(stream.words, object)[used]
    stems = pa.array(stemmer(settings)(words.tolist()), pa.string())
    column = np.zeros(len(uses), np.int32)
    column[used] = pc.rank(stems, tiebreaker="dense").to_numpy() - 1  # alphabetical
    order = np.lexsort((uses[used], column[used]))
    shown = order[np.append(np.diff(column[used][order]) > 0, True)]
    return column, words[shown].tolist(), stems.take(shown).to_pylist()


def _without(stream: WordStream, unwanted: np.ndarray) -> WordStream:
    kept = np.flatnonzero(~unwanted[stream.ids])
    return WordStream(stream.words, stream.ids[kept], np.searchsorted(kept, stream.ends))


def _count(ids: np.ndarray, ends: np.ndarray, width: int) -> csr_matrix:
    # Going by columns puts repeats side by side in linear time, which sorting each row would not.
    by_term = csr_matrix((np.ones(len(ids), np.int32), ids, ends), (len(ends) - 1, width)).tocsc()
    by_term.sum_duplicates()
    return by_term.tocsr()


def _count_pairs(
    ids: np.ndarray, ends: np.ndarray, width: int, least: int
) -> tuple[csr_matrix, list[int], list[int]]:
    """Counts of the neighbouring terms that occur ``least`` times, with each pair's two columns."""
    starts = np.delete(np.arange(len(ids)), ends[1:][np.diff(ends) > 0] - 1)  # all but a document's last word
    keys, pair, uses = np.unique(
        ids[starts].astype(np.int64) * width + ids[starts + 1], return_inverse=True, return_counts=True
    )
    common = uses >= least
    left, right = np.divmod(keys[common], width)
    return _count(pair, np.searchsorted(starts, ends), len(keys))[:, common], left.tolist(), right.tolist()
