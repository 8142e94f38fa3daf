"""`Vectorizer`, the fitted way from texts to counts, and `vectorize`, which applies one to a corpus."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from fsel.corpus import limits
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError, as_tuple, check_choice, check_count, check_switch
from fsel.settings import settings_of
from fsel.sparse import canonical, row_lengths
from fsel.text.counting import Counts, checked_texts, count_known_terms, count_terms
from fsel.text.language import guess_language
from fsel.text.matrix import TermMatrix, label_array
from fsel.text.preprocessing import PAPER_WORDS, STEMMERS, USUAL_WORDS, Preprocessing
from fsel.text.word_stream import split_corpus
from fsel.wording import counted, listed, quoted

SMALL_CORPUS = 50  # documents; below this every term is kept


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
        asked = self._checked_settings()
        min_df = asked.min_df or (1 if len(texts) < SMALL_CORPUS else 2)
        settings = replace(asked, language=_language(texts, asked), min_df=min_df)
        _check_stemmer(settings)
        counts = count_terms(texts, settings, min_df)
        if not counts.terms:
            raise _no_terms_left(texts, settings)
        self.preprocessing_ = settings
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
        asked: dict[str, Any] = {}
        for name, declared in settings_of(Preprocessing).items():
            value = getattr(self, name)
            if declared.many:
                if isinstance(value, str):
                    advice = " The language's own are set by stop_list." if name == "stop_words" else ""
                    raise InputError(f"{name} takes a list, not {value!r:.60}.{advice}")
                value = tuple(map(str, as_tuple(value)))
            elif declared.choices and value is not None:
                value = check_choice(name, value, declared.choices)
            elif declared.kind is bool:
                value = check_switch(name, value)
            elif value is not None:
                value = check_count(name, value)
            asked[name] = value
        for name, default in (PAPER_WORDS if self.preset == "paper" else USUAL_WORDS).items():
            asked[name] = asked[name] or default
        return Preprocessing(**asked)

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
    preset, language, stop_list, tokens, stem, stemmer, stop_words, keep_words, min_df, word_pairs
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
        min_df=min_df,
        word_pairs=word_pairs,
        strip_html=strip_html,
        strip_headers=strip_headers,
        unescape=unescape,
        join_hyphens=join_hyphens,
        strip_passages=strip_passages,
        drop_empty=drop_empty,
    )
    if corpus.texts is None:
        matrix = _ready_made(corpus, vectorizer._checked_settings())
    else:
        X = vectorizer.fit_transform(corpus.texts)
        matrix = TermMatrix(
            X,
            y=label_array(corpus.labels),
            terms=vectorizer.get_feature_names_out().tolist(),
            stems=list(vectorizer.vocabulary_),
            preprocessing=vectorizer.preprocessing_,
            corpus=corpus,
            rows=np.arange(X.shape[0]),
            notes=tuple(
                f"No document has the passage {quoted([passage])}, so it is taken out of none."
                for passage in vectorizer.preprocessing_.passages_not_in(corpus.texts)
            ),
            transform=vectorizer.transform,
        )
    limits.check_class_terms(len(corpus.classes), len(matrix.terms))
    return _without_empty_documents(matrix) if drop_empty else matrix


def _ready_made(corpus: Corpus, asked: Preprocessing) -> TermMatrix:
    min_df = asked.min_df or 1
    names = corpus.terms or []
    counts = Counts(canonical(corpus.X), names, names).in_at_least(min_df)
    if not counts.X.nnz:
        raise _too_rare(min_df)
    return TermMatrix(
        canonical(counts.X),
        y=label_array(corpus.labels),
        terms=counts.terms,
        stems=counts.stems,
        preprocessing=Preprocessing(asked.preset, min_df=min_df, stem=False, drop_empty=asked.drop_empty),
        corpus=corpus,
        rows=np.arange(len(corpus.labels)),
        given_scores=corpus.given_scores if counts.terms == names else None,
    )


def _without_empty_documents(matrix: TermMatrix) -> TermMatrix:
    filled = row_lengths(matrix.X) > 0
    if filled.all():
        return matrix
    if len(set(matrix.y[filled])) < 2:
        raise InputError("At least two classes are needed, and only one has documents with terms.")
    numbers = matrix.rows[~filled] + 1
    note = f"Left out {counted(len(numbers), 'document')} with no term: {listed(numbers, 10_000)}."
    return replace(
        matrix, X=matrix.X[filled], y=matrix.y[filled], rows=matrix.rows[filled], notes=(*matrix.notes, note)
    )


def _some_texts(X: Any) -> list[str]:
    if not (texts := checked_texts(X)):
        raise InputError("There are no texts. Give at least one.")
    return texts


def _language(texts: list[str], asked: Preprocessing) -> str:
    if asked.language is not None:
        return asked.language
    if asked.preset == "paper":
        return "english"
    return guess_language(texts)


def _check_stemmer(settings: Preprocessing) -> None:
    stemmer, language = settings.stemmer_in_use, str(settings.language)
    if settings.stem and stemmer != "snowball" and language not in ("english", "none"):
        raise InputError(
            f"The {STEMMERS[stemmer]} stemmer is for English, and the language is {language.capitalize()}. "
            "Choose the Snowball stemmer, or set the language to English."
        )


def _no_terms_left(texts: list[str], settings: Preprocessing) -> InputError:
    """Make the error that names the step which removed the last term."""
    if not split_corpus(texts, settings.tokenizer).words:
        return InputError(
            "No terms are left after tokenising, which drops numbers, IDs, single letters and punctuation. "
            "Check that the text column is the right one."
        )
    words = set(split_corpus(settings.clean_all(texts), settings.tokenizer).words)
    if not words:
        return InputError(
            "No terms are left after stripping HTML, mail headers or passages. Turn the stripping off."
        )
    if words <= replace(settings, stop_list="none").all_stop_words:
        return InputError("No terms are left after removing your own stop words. Shorten your list.")
    if words <= settings.all_stop_words:
        return InputError("No terms are left after removing stop words. Set the stop list to none.")
    return _too_rare(settings.min_df)


def _too_rare(min_df: int | None) -> InputError:
    return InputError(
        f"No terms are left: none occurs in {min_df} documents. Lower “Fewest documents” (min_df)."
    )
