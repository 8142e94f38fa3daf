"""A corpus as counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.corpus import Corpus
from fsel.corpus.table import matching_column
from fsel.errors import InputError, as_tuple
from fsel.text.characters import character_terms, characters_in
from fsel.text.counting import count_listed_terms
from fsel.text.patterns import SIGNS, compiled, is_pattern, mostly_after_a_sign
from fsel.text.preprocessing import Preprocessing
from fsel.text.typed import typed_stem, why_not_whole
from fsel.wording import quoted

_MOST_LABEL_CHARACTERS = 2_000_000


def label_array(labels: Sequence[str]) -> np.ndarray:
    """Return the labels as a NumPy array.

    NumPy pads every string to the longest. Where that would take much memory, the array holds Python's strings.
    """
    padded = len(labels) * max(map(len, labels))
    return np.array(labels, str if padded <= _MOST_LABEL_CHARACTERS else object)


@dataclass(frozen=True, eq=False, repr=False)
class TermMatrix:
    """A corpus as a matrix of documents × terms. ``terms`` shows each stem as its most common word.

    ``X`` holds every term that some training set could keep. ``preprocessing.min_df`` is applied again
    to each training fold, so held-out documents never decide the vocabulary.
    """

    X: csr_matrix
    y: np.ndarray
    terms: list[str]
    stems: list[str]
    preprocessing: Preprocessing
    corpus: Corpus
    rows: np.ndarray  # each row's place in the corpus
    notes: tuple[str, ...] = ()
    given_scores: np.ndarray | None = None
    transform: Callable[[list[str]], csr_matrix] | None = None  # counts new texts in its columns
    n_test: int = 0  # so many first rows are a test set, which `with_test_set` has put there
    words_in_groups: dict[str, list[str]] = field(default_factory=dict)  # by each word group's stem

    def __repr__(self) -> str:
        return f"<TermMatrix: {self.X.shape[0]:,} documents × {self.X.shape[1]:,} terms>"

    @property
    def min_df(self) -> int:
        return self.preprocessing.min_df or 1

    @property
    def follows_the_papers(self) -> bool:
        """Whether the matrix has the paper preset or is the paper's toy, and so gets the papers' plain folds."""
        return self.preprocessing.preset == "paper" or self.given_scores is not None

    @cached_property
    def n_word_pairs(self) -> int:
        """The number of columns that are word pairs or Chinese characters. They come after all the words."""
        if not self.preprocessing.word_pairs:
            return 0
        return sum(" " in stem or bool(characters_in(stem)) for stem in self.stems)

    @cached_property
    def classes(self) -> list[str]:
        return sorted(set(self.y.tolist()))

    @cached_property
    def codes(self) -> np.ndarray:
        """Each document's class, as a position in `classes`."""
        code_of = {label: code for code, label in enumerate(self.classes)}
        return np.array([code_of[label] for label in self.y.tolist()], np.intp)

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The number of documents of each class, by its label."""
        return dict(zip(self.classes, np.bincount(self.codes).tolist(), strict=True))

    @cached_property
    def known_of_texts(self) -> dict[str, np.ndarray]:
        """What has been worked out from the texts alone, by name. It holds under any labels."""
        return {}

    def with_labels_of(self, corpus: Corpus) -> "TermMatrix":
        """Give the same counts for a corpus that has the same texts and other labels."""
        matrix = replace(self, y=label_array(corpus.labels), corpus=corpus)
        vars(matrix)["known_of_texts"] = self.known_of_texts
        return matrix

    def notice_changes(self) -> None:
        """Catch up with whatever has been changed in place, in ``X`` or in ``y``."""
        if not self.X.data.all():  # SciPy stores a weight that was set to 0, and the term would seem present
            self.X.eliminate_zeros()
        if "codes" in vars(self) and not np.array_equal(
            np.array(self.classes, self.y.dtype)[self.codes], self.y
        ):
            for name in ("classes", "codes", "sizes"):
                vars(self).pop(name, None)

    def cells(self, column: str) -> list[str]:
        """Return each document's value in one of the corpus's other columns."""
        others = self.corpus.columns
        name = matching_column(column, others)
        if name is None:
            has = f"has {quoted(others, 20)}" if others else "has no column"
            raise InputError(
                f"There is no column {quoted([column])}. Besides its text and its label, "
                f"{self.corpus.name} {has}."
            )
        return [others[name][row] for row in self.rows.tolist()]

    @cached_property
    def _column_of_term(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def _column_of_stem(self) -> dict[str | None, int]:
        return {stem: column for column, stem in enumerate(self.stems)}

    def find(self, word: str) -> int | None:
        """Find the column that a typed word would count in. Bans, pins and the look-up all go by this."""
        if word in self._column_of_term:
            return self._column_of_term[word]
        return self._column_of_stem.get(typed_stem(word, self.preprocessing))

    def count(self, text: str) -> csr_matrix:
        """Count a new document's terms, as one row. For a ready-made matrix, the text lists its terms."""
        return self.transform([text]) if self.transform else count_listed_terms([text], self.terms)

    def named(self, typed: str) -> list[int]:
        """List the columns that a typed word or pattern names: the word's own, or all that fit the pattern."""
        if (column := self.find(typed)) is not None:
            return [column]
        if not is_pattern(typed):
            return []
        if typed not in self._columns_of_pattern:
            self._columns_of_pattern[typed] = self._fitting(typed)
        return self._columns_of_pattern[typed]

    @cached_property
    def _columns_of_pattern(self) -> dict[str, list[int]]:
        return {}

    def _fitting(self, pattern: str) -> list[int]:
        """Find the terms whose name, stem or member fits a pattern. One with a space in it is for word pairs."""
        if pattern.startswith(SIGNS) and self.transform and self.corpus.texts:
            return self._after_a_sign(pattern, self.corpus.texts)
        fits = self.preprocessing.matcher(pattern) if self.transform else compiled(pattern).match
        n_words = len(self.terms) - self.n_word_pairs
        columns = range(n_words, len(self.terms)) if " " in pattern.strip() else range(n_words)
        groups = {stem for stem, words in self.words_in_groups.items() if any(map(fits, words))}
        names = ((column, self.terms[column], self.stems[column]) for column in columns)
        return [column for column, term, stem in names if fits(term) or fits(stem) or stem in groups]

    def _after_a_sign(self, pattern: str, texts: list[str]) -> list[int]:
        """Find the terms that a pattern such as ``@*`` stands for. A test set has no say in that."""
        settings = self.preprocessing
        own_texts = settings.clean_all([texts[row] for row in self.rows[self.n_test :].tolist()])
        uses = dict(
            zip(self.stems, np.asarray(self.X[self.n_test :].sum(axis=0)).ravel().tolist(), strict=True)
        )
        stems = mostly_after_a_sign(pattern, own_texts, settings.stems_in, uses)
        return sorted(self._column_of_stem[stem] for stem in stems)

    def columns(self, words: Iterable[str]) -> tuple[int, ...]:
        """Return the columns that several typed words or patterns name. One that names none is an error."""
        return self._columns_of_each(words, self.named)

    def forms(self, word: str) -> list[int]:
        """List every column that stands for a word, or for any word that fits a pattern.

        Those are its own, its other forms if stems are off, its word pairs, and its Chinese characters.
        """
        columns = self.named(word)
        has_one_column_a_stem = self.preprocessing.stem and not self.preprocessing.word_pairs
        if self.transform is None or has_one_column_a_stem:
            return columns
        stems = [" ".join(self._stemmed(self.stems[column].split())) for column in columns]
        stems = stems or [typed_stem(word, replace(self.preprocessing, stem=True)) or ""]
        forms = [form for stem in stems for form in self._forms_of_stem.get(stem, [])]
        for name in [self.terms[column] for column in columns] if is_pattern(word) else [word]:
            if not characters_in(name):
                characters = (self._column_of_stem.get(character) for character in character_terms(name))
                forms += [column for column in characters if column is not None]
        return list(dict.fromkeys([*columns, *forms]))

    def banned_columns(self, words: Iterable[str]) -> tuple[int, ...]:
        """Return the columns that a ban on these words keeps out: all their `forms`. An unknown word is an error."""
        return self._columns_of_each(words, self.forms)

    def _columns_of_each(
        self, words: Iterable[str], columns_of: Callable[[str], list[int]]
    ) -> tuple[int, ...]:
        columns = []
        for word in as_tuple(words):
            its_columns = columns_of(word) if isinstance(word, str) else []
            if not its_columns:
                raise self.not_a_term(word)
            columns += its_columns
        return tuple(dict.fromkeys(columns))

    @cached_property
    def _stemmed(self) -> Callable[[list[str]], list[str]]:
        """The function that stems the words of a column, if counting has not done that."""
        return list if self.preprocessing.stem else replace(self.preprocessing, stem=True).stems

    @cached_property
    def _forms_of_stem(self) -> dict[str, list[int]]:
        """The columns that each stem stands for. A word pair is listed under its two stems together, and under each."""
        columns = defaultdict(list)
        for column, name in enumerate(self.stems):
            stems = self._stemmed(name.split())
            for key in {" ".join(stems), *stems}:
                columns[key].append(column)
        return columns

    def closest(self, word: str) -> list[str]:
        """Return up to three terms that are spelt most like a word."""
        return get_close_matches(word, self.terms, 3)

    def not_a_term(self, word: object) -> InputError:
        """Make the error for a typed word that `find` doesn't find."""
        if is_pattern(str(word)):
            return InputError(f"The pattern {quoted([word])} matches no term of this corpus.")
        if self.transform and (reason := why_not_whole(str(word), self.preprocessing)):
            return InputError(f"{quoted([word])} is not a term of this corpus: {reason}.")
        parts = self.preprocessing.tokenizer.split(str(word)) if self.transform else []
        if len(parts) > 1 and not self.preprocessing.word_pairs:
            return InputError(
                f"{quoted([word])} is not a term of this corpus: it counts as the words {quoted(parts)}, "
                "and word pairs are off."
            )
        close = self.closest(str(word))
        hint = f" The closest are {quoted(close)}." if close else ""
        return InputError(f"{quoted([word])} is not a term of this corpus.{hint}")
