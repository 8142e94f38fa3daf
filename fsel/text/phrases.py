"""Counting the phrases of two and three words. Unlike word pairs, they keep their stop words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_matrix, hstack

from fsel.text.counting import count_columns, most_used
from fsel.text.preprocessing import Preprocessing
from fsel.text.running_text import RunningText, number_repeated, phrase_tokenizer, run_keys, starts_of_runs
from fsel.text.tokenizer import UNSPACED

FEWEST_USES = 4  # and one in a million words, if that is more
NO_WORD = NO_PAIR = -1
Counting = Callable[[np.ndarray], csr_matrix]
_NEEDLESS_SPACE = regex.compile(rf"(?<={UNSPACED}\p{{M}}*) (?={UNSPACED})", regex.VERSION1)


@dataclass(frozen=True, eq=False)
class Phrases:
    """The phrases that a corpus repeats: first the pairs, and then the triples. Words with one stem count as one."""

    words: np.ndarray  # phrases × 3: the commonest wording of each. A pair ends in `NO_WORD`
    pairs: np.ndarray  # phrases × 2: the two pairs in a triple, by their columns, or `NO_PAIR`
    spellings: list[str]
    stem_of_word: np.ndarray
    settings: Preprocessing

    def words_of(self, phrase: int) -> list[str]:
        return [self.spellings[word] for word in self.words[phrase].tolist() if word != NO_WORD]

    def written(self, phrase: int) -> str:
        """Write a phrase out. Scripts such as Chinese get no spaces."""
        spaced = " ".join(self.words_of(phrase))
        return _NEEDLESS_SPACE.sub("", spaced) if self.settings.tokenizer.cuts_unspaced_into_words else spaced

    def find(self, typed: str) -> int | None:
        """Find the column of a typed phrase, in any of its wordings."""
        words = phrase_tokenizer(self.settings).split(typed)
        if len(words) not in (2, 3) or not set(words) <= set(self.spellings):
            return None
        wanted = [self.stem_of_word[self.spellings.index(word)] for word in words] + [NO_WORD]
        stems = np.concatenate([self.stem_of_word, [NO_WORD]], dtype=np.int32)[self.words]
        matches = np.flatnonzero((stems == wanted[:3]).all(axis=1))
        return int(matches[0]) if len(matches) else None


class _Uses(NamedTuple):
    """Every use of the repeated phrases of one length."""

    starts: np.ndarray  # their places in the running text
    phrases: np.ndarray  # which phrase each is, numbered from 0
    length: int

    def counted(self, text: RunningText, is_counted: np.ndarray) -> csr_matrix:
        """Count, as documents × phrases, the uses that begin and end in a place that ``is_counted`` marks."""
        is_kept = is_counted[self.starts] & is_counted[self.starts + self.length - 1]
        ends = np.searchsorted(self.starts[is_kept], text.document_ends)
        return count_columns(self.phrases[is_kept], ends, self.phrases.max(initial=-1) + 1)

    def places_of_commonest_wordings(self, text: RunningText) -> np.ndarray:
        """Find, for each phrase, one place where it has its commonest wording."""
        _, wordings = number_repeated(run_keys(text.words, self.starts, self.length), 1)
        uses = np.bincount(wordings)
        one_use = np.empty(len(uses), np.intp)
        one_use[wordings] = np.arange(len(wordings))
        return self.starts[one_use[most_used(self.phrases[one_use], uses)]]


def find_phrases(text: RunningText, settings: Preprocessing) -> tuple[Phrases, Counting]:
    """Find the phrases that are used often enough. None has one of the user's own stop words.

    Return them with a function that counts them in the places that a mask marks, as documents × phrases.
    """
    unwanted = set(settings.tokenizer.split(" ".join(settings.stop_words)))
    is_usable = np.array([word not in unwanted for word in text.spellings], bool)[text.words]
    stem_of_word = _numbered(settings.stems(text.spellings))
    stems = stem_of_word[text.words]

    pairs = _repeated(stems, starts_of_runs(is_usable, text.clause_ends, 2), 2)
    pair_at = np.full(len(stems) + 1, NO_PAIR, np.int32)
    pair_at[pairs.starts] = pairs.phrases
    # A triple is no commoner than the two pairs in it.
    triples = _repeated(stems, pairs.starts[pair_at[pairs.starts + 1] != NO_PAIR], 3)

    of_pairs, of_triples = (
        pairs.places_of_commonest_wordings(text),
        triples.places_of_commonest_wordings(text),
    )
    pair_words = np.column_stack(
        [text.words[of_pairs], text.words[of_pairs + 1], np.full(len(of_pairs), NO_WORD)]
    )
    words = np.vstack([pair_words, text.words[of_triples[:, None] + np.arange(3)]])
    pairs_in_each = np.vstack(
        [np.full((len(of_pairs), 2), NO_PAIR), pair_at[of_triples[:, None] + np.arange(2)]]
    )

    def count(is_counted: np.ndarray) -> csr_matrix:
        return hstack([pairs.counted(text, is_counted), triples.counted(text, is_counted)], format="csr")

    return Phrases(words, pairs_in_each, text.spellings, stem_of_word, settings), count


def _repeated(stems: np.ndarray, starts: np.ndarray, length: int) -> _Uses:
    """Keep the runs at these starts that are used often enough."""
    least = max(FEWEST_USES, len(stems) // 1_000_000)
    is_repeated, phrases = number_repeated(run_keys(stems, starts, length), least)
    return _Uses(starts[is_repeated], phrases, length)


def _numbered(names: Sequence[str]) -> np.ndarray:
    """Give each name a number that equal names share."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
