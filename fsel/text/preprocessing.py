"""The settings that turn text into counts, and what each of them does to a text or a word."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import Stemmer

from fsel.settings import setting
from fsel.text import lovins
from fsel.text.characters import Characters
from fsel.text.cleaning import JOINING_HYPHENS, STRIPPING_HEADERS, STRIPPING_HTML, UNESCAPING
from fsel.text.debris import ESCAPED_TAGS
from fsel.text.groups import WordGroup
from fsel.text.language import LANGUAGES
from fsel.text.patterns import compiled
from fsel.text.stop_lists import STOP_LISTS, WITHOUT_SPACES, stop_words_of
from fsel.text.stripping import has_passage, without_passage
from fsel.text.substitution import Substitution, substituted
from fsel.text.tokenizer import Tokenizer
from fsel.text.tokens import TOKENIZERS, TOKENS

PRESETS = {"paper": "Paper"}
STEMMERS = {"snowball": "Snowball", "porter": "Porter", "lovins": "Lovins"}
USUAL_WORDS = {"stop_list": "short", "tokens": "words"}
PAPER_WORDS = {"stop_list": "full", "tokens": "letters"}
_SNOWBALL_ALGORITHMS = frozenset(Stemmer.algorithms())


@dataclass(frozen=True)
class Preprocessing:
    """The parameters of `fsel.Vectorizer`. ``None`` means: decide from the corpus and the preset."""

    preset: str | None = setting(
        None,
        "Paper preset",
        "Runs of letters, scikit-learn's English stop words and the Porter stemmer, as in the papers.",
        choices=PRESETS,
    )
    language: str | None = setting(
        None,
        "Language",
        "Sets the stop words, which are left out, and the stemmer, which merges the forms of a word.",
        choices={name: name.capitalize() for name in LANGUAGES},
    )
    stop_list: str | None = setting(
        None,
        "Stop list",
        "The short list has words such as “the” and “of”. The full one also removes “not”, “bill” and “fire”.",
        choices=STOP_LISTS,
    )
    tokens: str | None = setting(
        None,
        "Tokens",
        "Words keeps c++, mp3 and emoji, and drops links, e-mail addresses and IDs such as account numbers. "
        "Words and IDs keeps those last two. Runs of letters is the papers' way.",
        choices=TOKENS,
    )
    stem: bool = setting(True, "Stem")
    stemmer: str | None = setting(
        None,
        "Stemmer",
        "Snowball knows many languages. Porter and Lovins are for English, and Lovins cuts the most.",
        choices=STEMMERS,
    )
    stop_words: tuple[str, ...] = setting((), "Your own stop words")
    keep_words: tuple[str, ...] = setting(
        (), "Words to keep", "They stay even if they are stop words, numbers, IDs or single letters."
    )
    word_groups: tuple[str, ...] = setting(
        (),
        "Word groups",
        "Several words or patterns that count as one term.",
        flags=("--word-group",),
        form="NAME=WORD,WORD",
    )
    min_df: int | None = setting(
        None, "Fewest documents", "A term must occur in this many training documents.", limits=(1, 10_000)
    )
    word_pairs: bool = setting(
        False,
        "Word pairs",
        "In Chinese and Japanese, also single Chinese characters and their pairs, shown as …房….",
    )
    strip_html: bool = setting(False, "Strip HTML")
    strip_headers: bool = setting(False, "Strip mail headers")
    unescape: bool = setting(
        False, "Undo escapes", "For text that has a line end typed out as a backslash and an n."
    )
    join_hyphens: bool = setting(False, "Join hyphens", "For words that a hyphen cuts at the end of a line.")
    strip_passages: tuple[str, ...] = setting(
        (),
        "Strip passages",
        "Such as a signature. Its case, punctuation, numbers and links may differ from one text to the next.",
        flags=("--strip-passage",),
        form="TEXT",
    )
    drop_empty: bool = setting(False, "Leave out empty documents")

    @cached_property
    def cleaning(self) -> tuple[Substitution, ...]:
        """The changes to a text that the settings ask for, in their order."""
        steps: list[Substitution] = []
        if self.unescape:
            steps.append(UNESCAPING)
        if self.join_hyphens:
            steps.append(JOINING_HYPHENS)
        if self.strip_headers:
            steps.append(STRIPPING_HEADERS)
        if self.strip_html:
            steps += STRIPPING_HTML
        if self.strip_html and ESCAPED_TAGS in self.tokenizer.mends:  # while they are still escaped
            steps.append(ESCAPED_TAGS)
        return tuple(steps)

    def clean(self, text: str) -> str:
        """Mend and strip a text as the settings ask, leaving the part that is split into words."""
        text = self._mended(text)
        for passage in self._words_of_passages:
            text = without_passage(text, passage, self.tokenizer)
        return text

    def passages_not_in(self, texts: Sequence[str]) -> list[str]:
        """List those of the passages to strip that no text has."""
        return [
            passage
            for passage, words in zip(self.strip_passages, self._words_of_passages, strict=True)
            if not any(has_passage(self._mended(text), words, self.tokenizer) for text in texts)
        ]

    def _mended(self, text: str) -> str:
        text = substituted(text, self.cleaning)
        return html.unescape(text) if self.strip_html else text

    def clean_all(self, texts: Sequence[str]) -> Sequence[str]:
        return list(map(self.clean, texts)) if self.cleaning or self.strip_passages else texts

    @cached_property
    def _words_of_passages(self) -> list[list[str]]:
        return [self.tokenizer.split(self._mended(passage)) for passage in self.strip_passages]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        kind = TOKENIZERS[self.tokens or USUAL_WORDS["tokens"]]
        kept = kind(self.language).candidates(" ".join(self.keep_words))
        return kind(self.language, tuple(kept))

    @cached_property
    def all_stop_words(self) -> frozenset[str]:
        """The language's stop words and the user's own, less those to keep and those that a group lists."""
        code = LANGUAGES[self.language or "none"]
        listed = self.tokenizer.respelt(stop_words_of(code, self.stop_list))
        if (
            self.stop_list == "short"
            and code in WITHOUT_SPACES
            and not self.tokenizer.cuts_unspaced_into_words
        ):
            listed = frozenset()  # it lists words, and these tokens are pairs of characters
        users_words = self.tokenizer.split(" ".join(self.stop_words))
        in_groups = self.tokenizer.split(" ".join(word for group in self.groups for word in group.words))
        return listed.union(users_words).difference(self.tokenizer.kept, in_groups)

    @cached_property
    def characters(self) -> Characters | None:
        """The tokenizer for Chinese characters, if they are counted besides the words."""
        if self.word_pairs and self.tokenizer.cuts_unspaced_into_words:
            return Characters(self.language, stop_words=self.all_stop_words)
        return None

    @property
    def stemmer_in_use(self) -> str:
        """The stemmer that was asked for, or else Porter's for English under the paper preset, or else Snowball."""
        is_the_papers = self.preset == "paper" and self.language == "english"
        return self.stemmer or ("porter" if is_the_papers else "snowball")

    @cached_property
    def groups(self) -> tuple[WordGroup, ...]:
        return tuple(map(WordGroup.read, self.word_groups))

    def stems(self, words: list[str]) -> list[str]:
        """Give what each word is counted as: the stem of its group, or else its own.

        A group that lists a word comes before one whose pattern fits it, and otherwise the earlier group wins.
        """
        stems = self.own_stems(words)
        if not self.word_groups:
            return stems
        listed = self._group_of_stem
        grouped = [listed.get(stem, stem) for stem in stems]
        for group in reversed(self.groups):
            for fits in map(self.matcher, group.patterns):
                for place in compress(range(len(words)), map(fits, words)):
                    grouped[place] = listed.get(stems[place], group.stem)
        return grouped

    def stems_in(self, text: str) -> list[str]:
        return self.stems(self.tokenizer.split(text))

    def matcher(self, pattern: str) -> Callable[[str], object]:
        """Make the function that tells whether a word fits a pattern."""
        return compiled(self.tokenizer.normalized(pattern)).match

    @cached_property
    def _group_of_stem(self) -> dict[str, str]:
        return {
            stem: group.stem
            for group in self.groups
            for stem in self.own_stems(self.tokenizer.split(" ".join(group.words)))
        }

    def own_stems(self, words: list[str]) -> list[str]:
        if not self.stem:
            return list(words)
        if self.stemmer_in_use == "lovins":
            return list(map(lovins.stem, words))
        algorithm = "porter" if self.stemmer_in_use == "porter" else self.language
        if algorithm not in _SNOWBALL_ALGORITHMS:
            return list(words)
        return Stemmer.Stemmer(algorithm, 0).stemWords(words)  # no cache: each word comes once


def words_for_pruning(asked: Preprocessing) -> Preprocessing:
    """Offer pruning the word pairs and the stop words too, since it drops whatever doesn't help.

    A stop list that was chosen stays, and so does all of the paper preset.
    """
    if asked.preset:
        return asked
    return replace(asked, word_pairs=True, stop_list=asked.stop_list or "none")
