"""`Tokenizer`: what every way of cutting a text into words has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from fsel.text.substitution import Substitution, substituted, without_parts

# The letters of the scripts that put no spaces between their words, as a class for the `regex` module.
UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
UNSPACED_RUN = rf"((?:{UNSPACED}\p{{M}}*)+)"
SPACED = rf"[\p{{L}}--{UNSPACED}]"  # every other letter


@dataclass(frozen=True)
class Tokenizer(ABC):
    """A way to split a text into words, in two steps.

    `readable` mends the text and takes out its addresses. `split_piece` finds the words, and never looks across a
    space. So `word_stream` can cut a corpus into pieces, and split each distinct piece only once.
    """

    language: str | None = None
    kept: tuple[str, ...] = ()  # numbers, IDs and single letters that count as words

    mends: ClassVar[tuple[Substitution, ...]] = ()
    signs: ClassVar[str] = ""  # the ASCII characters, other than letters, that `split_piece` looks at
    has_latin_words: ClassVar[bool] = True
    drops_ids: ClassVar[bool] = False
    cuts_unspaced_into_words: ClassVar[bool] = False  # or else into overlapping pairs of characters

    def split(self, text: str) -> list[str]:
        return self.split_piece(self.readable(text))

    def readable(self, text: str) -> str:
        """Mend a text, and put a space in the place of each address."""
        text = substituted(text, self.mends)
        return without_parts(text, self.addresses(text))

    def readable_array(self, texts: Sequence[str]) -> Any:
        """Make many texts `readable`, as a `text_array`."""
        return text_array(map(self.readable, texts))

    def addresses(self, text: str) -> Sequence[tuple[int, int]]:
        """Find the start and the end of each address that is no part of a mended text's words."""
        return ()

    @abstractmethod
    def split_piece(self, text: str) -> list[str]:
        """Return the words of a text that has been made `readable` already."""

    def split_pieces(self, pieces: list[str]) -> list[str]:
        """Give the words of each of some pieces, with spaces between them. No piece has a line end."""
        return [" ".join(self.split_piece(piece)) for piece in pieces]

    @abstractmethod
    def normalized(self, text: str) -> str:
        """Put a text into lower case, with one spelling for each character."""

    def candidates(self, text: str) -> list[str]:
        """Return a text's words, along with any numbers, IDs and single letters that `kept` could name."""
        return self.split(text)

    def respelt(self, words: frozenset[str]) -> frozenset[str]:
        """Spell the words of a stop list as `split` would."""
        return words


def text_array(texts: Iterable[str]) -> Any:
    """Make an Arrow array of texts. Each ends in a line end, so that no word runs on into the next text.

    Arrow is given bytes, since it would leave a second copy in each string that is beyond ASCII.
    """
    import pyarrow as pa

    return pa.array([text.encode("utf-8", "replace") + b"\n" for text in texts], pa.binary()).view(
        pa.string()
    )
