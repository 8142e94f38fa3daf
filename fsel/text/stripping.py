"""Taking a passage, such as a signature, out of a text."""

from collections.abc import Sequence

from fsel.text.places import find_run
from fsel.text.tokenizer import Tokenizer


def without_passage(text: str, passage: Sequence[str], tokenizer: Tokenizer) -> str:
    """Put a space wherever a text has the words of a passage. Case, punctuation, numbers and links may differ.

    >>> from fsel.text.words import Words
    >>> without_passage("Too late. Call 555-0134, day or NIGHT", ["call", "day", "or", "night"], Words())
    'Too late.  '
    """
    if not has_passage(text, passage, tokenizer):
        return text
    edges = [0, *(edge for place in find_run(text, passage, tokenizer) for edge in place), len(text)]
    return " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def has_passage(text: str, passage: Sequence[str], tokenizer: Tokenizer) -> bool:
    """Tell whether a text has a passage. That is far quicker than finding its place, and most texts don't."""
    letters = tokenizer.normalized(tokenizer.readable(text))
    missing = sum(word not in letters for word in passage)
    if not passage or 2 * missing > len(passage):  # a few may be missing, since "not" is no part of "can't"
        return False
    return f" {' '.join(passage)} " in f" {' '.join(tokenizer.split(text))} "
