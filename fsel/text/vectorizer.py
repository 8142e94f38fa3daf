"""`Vectorizer`, the fitted way from texts to counts, and `vectorize`, which counts a corpus in the same way."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.sparse import canonical
from fsel.text.corpus_counts import count_corpus, finished
from fsel.text.counting import checked_texts, count_known_terms
from fsel.text.fitting import checked_settings, counted_terms, decided_settings
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import Preprocessing


class Vectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Count the terms of raw texts.

    Parameters
    ----------
    preset : {"paper"}, optional
        Runs of letters, the full English stop list and the Porter stemmer, as in the papers.
    language : str, optional
        Sets the stop words and the Snowball stemmer; ``"none"`` uses neither. Guessed by default.
    stop_list : {"short", "full", "none"}, optional
        "short", the default, has function words only. "full" also has "not", "bill" and "fire".
    tokens : {"words", "words-and-ids", "letters"}, optional
        "words", the default, keeps c++, mp3 and emoji, and writes out contractions. It drops links, e-mail
        addresses and IDs such as account numbers. "words-and-ids" drops only the links.
        "letters" takes every run of two or more letters.
    stem : bool, default=True
        Count the forms of a word as one term.
    stemmer : {"snowball", "porter", "lovins"}, optional
        By default Snowball, or Porter under the paper preset. Porter and Lovins are for English.
    stop_words : iterable of str
        More words to leave out.
    keep_words : iterable of str
        Words that stay even if they are stop words, numbers, IDs or single letters.
    word_groups : dict, optional
        Words that count as one term, by its name: ``{"luggage": ["bag*", "luggage"]}``. A word brings its other
        forms, and a star stands for any letters.
    min_df : int, optional
        The fewest training documents that a term must occur in. By default 2, or 1 for fewer than 50.
    word_pairs : bool, default=False
        Also count neighbouring words, once stop words are out.
    strip_html, strip_headers : bool, default=False
        Take out HTML tags, or the ``Name: value`` lines that open a mail.
    unescape, join_hyphens : bool, default=False
        Mend text that has escapes typed out, or words that a hyphen cuts at the end of a line.
    strip_passages : iterable of str
        Passages to take out, such as a signature. Case, punctuation, numbers and links may differ from text to text.
    drop_empty : bool, default=False
        Only `vectorize` acts on this. A transformer keeps a row for every text, to match its label.

    Attributes
    ----------
    vocabulary_ : dict
        Each stem's column.
    preprocessing_
        The parameters, with the language, stop list, tokens and ``min_df`` that were decided on.

    Examples
    --------
    >>> import fsel
    >>> vectorizer = fsel.Vectorizer().fit(["Running shoes", "The goalkeeper is running"])
    >>> vectorizer.get_feature_names_out().tolist()
    ['goalkeeper', 'running', 'shoes']
    >>> vectorizer.transform(["She runs and runs in one shoe"]).toarray().tolist()
    [[0, 2, 1]]
    """

    def __init__(
        self,
        preset: str | None = None,
        *,
        language: str | None = None,
        stop_list: str | None = None,
        tokens: str | None = None,
        stem: bool = True,
        stemmer: str | None = None,
        stop_words: Iterable[str] = (),
        keep_words: Iterable[str] = (),
        word_groups: Mapping[str, Iterable[str]] | None = None,
        min_df: int | None = None,
        word_pairs: bool = False,
        strip_html: bool = False,
        strip_headers: bool = False,
        unescape: bool = False,
        join_hyphens: bool = False,
        strip_passages: Iterable[str] = (),
        drop_empty: bool = False,
    ) -> None:
        self.preset = preset
        self.language = language
        self.stop_list = stop_list
        self.tokens = tokens
        self.stem = stem
        self.stemmer = stemmer
        self.stop_words = stop_words
        self.keep_words = keep_words
        self.word_groups = word_groups
        self.min_df = min_df
        self.word_pairs = word_pairs
        self.strip_html = strip_html
        self.strip_headers = strip_headers
        self.unescape = unescape
        self.join_hyphens = join_hyphens
        self.strip_passages = strip_passages
        self.drop_empty = drop_empty

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Learn the language and the terms of the texts ``X``."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> csr_matrix:
        """Learn the language and the terms of the texts ``X``, and return their counts."""
        texts = _some_texts(X)
        self.preprocessing_ = decided_settings(self._checked_settings(), texts)
        counts = counted_terms(texts, self.preprocessing_)
        self.vocabulary_ = {stem: column for column, stem in enumerate(counts.stems)}
        self._words = counts.terms
        return canonical(counts.X)

    def transform(self, X: Iterable[str]) -> csr_matrix:
        """Count the learnt terms in the texts ``X``. Other words are passed over."""
        check_is_fitted(self)
        return count_known_terms(_some_texts(X), self.preprocessing_, self.vocabulary_)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Return each column's most common word in the training texts: "hockey", not the stem "hockei"."""
        check_is_fitted(self)
        return np.array(self._words, object)

    def _checked_settings(self) -> Preprocessing:
        return checked_settings(self.get_params())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


def vectorize(
    corpus: Corpus,
    preset: str | None = None,
    *,
    language: str | None = None,
    stop_list: str | None = None,
    tokens: str | None = None,
    stem: bool = True,
    stemmer: str | None = None,
    stop_words: Iterable[str] = (),
    keep_words: Iterable[str] = (),
    word_groups: Mapping[str, Iterable[str]] | None = None,
    min_df: int | None = None,
    word_pairs: bool = False,
    strip_html: bool = False,
    strip_headers: bool = False,
    unescape: bool = False,
    join_hyphens: bool = False,
    strip_passages: Iterable[str] = (),
    drop_empty: bool = False,
) -> TermMatrix:
    """Count the terms of every document of a corpus.

    Parameters
    ----------
    corpus : Corpus
        From `fsel.load`. A ready-made matrix is affected by ``min_df`` (default 1) and ``drop_empty`` only.
    preset, language, stop_list, tokens, stem, stemmer, stop_words, keep_words, word_groups, min_df, word_pairs
        As for `Vectorizer`.
    strip_html, strip_headers, unescape, join_hyphens, strip_passages
        Likewise.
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
    corpus.check_two_classes()
    vectorizer = Vectorizer(
        preset,
        language=language,
        stop_list=stop_list,
        tokens=tokens,
        stem=stem,
        stemmer=stemmer,
        stop_words=stop_words,
        keep_words=keep_words,
        word_groups=word_groups,
        min_df=min_df,
        word_pairs=word_pairs,
        strip_html=strip_html,
        strip_headers=strip_headers,
        unescape=unescape,
        join_hyphens=join_hyphens,
        strip_passages=strip_passages,
        drop_empty=drop_empty,
    )
    return finished(count_corpus(corpus, vectorizer._checked_settings()), drop_empty)


def _some_texts(X: Any) -> list[str]:
    if not (texts := checked_texts(X)):
        raise InputError("There are no texts. Give at least one.")
    return texts
