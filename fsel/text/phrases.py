"""Counting the phrases of two and three words. Unlike word pairs, they keep their stop words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from scipy.sparse import csr_matrix, hstack

from fsel import progress
from fsel.text.counting import count_columns, most_used
from fsel.text.preprocessing import Preprocessing
from fsel.text.running_text import RunningText, number_repeated, phrase_tokenizer, run_keys, starts_of_runs
from fsel.text.tokenizer import UNSPACED

FEWEST_USES = 4
NO_WORD = NO_PAIR = -1
_NEEDLESS_SPACE = regex.compile(rf"(?<={UNSPACED}\p{{M}}*) (?={UNSPACED})", regex.VERSION1)


@dataclass(frozen=True, eq=False)
class Phrases:
    """The phrases that a corpus repeats: first the pairs, and then the triples. Words with one stem count as one."""

    X: csr_matrix  # documents × phrases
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
        stems = np.append(self.stem_of_word, NO_WORD)[self.words]
        matches = np.flatnonzero((stems == wanted[:3]).all(axis=1))
        return int(matches[0]) if len(matches) else None


def count_phrases(text: RunningText, is_usable: np.ndarray, settings: Preprocessing) -> Phrases:
    """Count the phrases that are used at least `FEWEST_USES` times, in the places that ``is_usable`` marks."""
    stem_of_word = _numbered(settings.stems(text.spellings))
    stems = stem_of_word[text.words]

    pair_starts = starts_of_runs(is_usable, text.clause_ends, 2)
    is_repeated, pairs = number_repeated(run_keys(stems, pair_starts, 2), FEWEST_USES)
    pair_starts = pair_starts[is_repeated]
    pair_at = np.full(len(stems) + 1, NO_PAIR, np.int32)
    pair_at[pair_starts] = pairs
    progress.report(0.3)

    # A triple is no commoner than the two pairs in it.
    triple_starts = pair_starts[pair_at[pair_starts + 1] != NO_PAIR]
    is_repeated, triples = number_repeated(run_keys(stems, triple_starts, 3), FEWEST_USES)
    triple_starts = triple_starts[is_repeated]
    progress.report(0.6)

    of_pairs = _places_of_commonest_wordings(text, pair_starts, pairs, 2)
    of_triples = _places_of_commonest_wordings(text, triple_starts, triples, 3)
    pair_words = np.column_stack(
        [text.words[of_pairs], text.words[of_pairs + 1], np.full(len(of_pairs), NO_WORD)]
    )
    triple_words = text.words[of_triples[:, None] + np.arange(3)]
    pairs_in_triples = pair_at[of_triples[:, None] + np.arange(2)]
    counts = [
        count_columns(pairs, np.searchsorted(pair_starts, text.document_ends), len(of_pairs)),
        count_columns(triples, np.searchsorted(triple_starts, text.document_ends), len(of_triples)),
    ]
    return Phrases(
        hstack(counts, format="csr"),
        np.vstack([pair_words, triple_words]),
        np.vstack([np.full((len(of_pairs), 2), NO_PAIR), pairs_in_triples]),
        text.spellings,
        stem_of_word,
        settings,
    )


def _numbered(names: Sequence[str]) -> np.ndarray:
    """Give each name a number that equal names share."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)


def _places_of_commonest_wordings(
    text: RunningText, starts: np.ndarray, phrases: np.ndarray, length: int
) -> np.ndarray:
    """Find, for each phrase, one place where it has its commonest wording. ``phrases`` has the one at each start."""
    _, wordings = number_repeated(run_keys(text.words, starts, length), 1)
    uses = np.bincount(wordings)
    one_use = np.empty(len(uses), np.intp)
    one_use[wordings] = np.arange(len(wordings))
    return starts[one_use[most_used(phrases[one_use], uses)]]
