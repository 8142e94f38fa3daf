"""The settings that turn text into counts, and what each of them does to a text or a word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import Stemmer

from fsel.settings import setting
from fsel.text.cleaning import split_headers, without_html
from fsel.text.language import LANGUAGES, stop_list
from fsel.text.tokens import split_words

PRESETS = {"paper": "Paper"}


@dataclass(frozen=True)
class Preprocessing:
    """The parameters of `fsel.Vectorizer`. ``None`` means: decide from the corpus."""

    preset: str | None = setting(
        None,
        "Paper preset",
        "scikit-learn's English stop words and the Porter stemmer, as in the papers.",
        choices=PRESETS,
    )
    language: str | None = setting(
        None,
        "Language",
        "Sets the stop words, which are left out, and the stemmer, which merges the forms of a word.",
        choices={name: name.capitalize() for name in LANGUAGES},
    )
    stem: bool = setting(True, "Stem")
    stop_words: tuple[str, ...] = setting((), "Your own stop words")
    min_df: int | None = setting(
        None, "Fewest documents", "A term must occur in this many training documents.", limits=(1, 10_000)
    )
    word_pairs: bool = setting(False, "Word pairs")
    strip_html: bool = setting(False, "Strip HTML")
    strip_headers: bool = setting(False, "Strip mail headers")
    drop_empty: bool = setting(False, "Leave out empty documents")

    def clean(self, text: str) -> str:
        """The part of a text that is split into words."""
        if self.strip_headers:
            text = split_headers(text)[1]
        if self.strip_html:
            text = without_html(text)
        return text

    def clean_all(self, texts: Sequence[str]) -> Sequence[str]:
        return list(map(self.clean, texts)) if self.strip_headers or self.strip_html else texts

    def all_stop_words(self) -> frozenset[str]:
        """The language's stop words and the user's own."""
        return stop_list(self.language or "none") | set(split_words(" ".join(self.stop_words)))

    def stemmer(self) -> Callable[[list[str]], list[str]]:
        """A function from words to stems: Porter's under the paper preset, else the language's Snowball."""
        name = "porter" if self.preset == "paper" and self.language == "english" else self.language
        if not self.stem or name not in Stemmer.algorithms():
            return list
        return Stemmer.Stemmer(name, 0).stemWords  # no cache: each word comes once
