"""Taking a passage, such as a signature, out of a text."""

from collections.abc import Sequence

from fsel.text.places import find_run
from fsel.text.substitution import without_parts
from fsel.text.tokenizer import Tokenizer


def without_passage(text: str, passage: Sequence[str], tokenizer: Tokenizer) -> str:
    """Put a space wherever a text has the words of a passage. Case, punctuation, numbers and links may differ.

    >>> from fsel.text.words import Words
    >>> without_passage("Too late. Call 555-0134, day or NIGHT", ["call", "day", "or", "night"], Words())
    'Too late.  '
    """
    if not has_passage(text, passage, tokenizer):
        return text
    return without_parts(text, find_run(text, passage, tokenizer))


def has_passage(text: str, passage: Sequence[str], tokenizer: Tokenizer) -> bool:
    """Tell whether a text has a passage. That is far quicker than finding its place, and most texts don't."""
    letters = tokenizer.normalized(tokenizer.readable(text))
    missing = sum(word not in letters for word in passage)
    if not passage or 2 * missing > len(passage):  # a few may be missing, since "not" is no part of "can't"
        return False
    return f" {' '.join(passage)} " in f" {' '.join(tokenizer.split(text))} "
