"""Which columns of a table are the text."""

from collections.abc import Sequence

from fsel.corpus.labels import label_key
from fsel.corpus.roles import LABEL_NAMES, TEXT_NAMES, Column

MANY_COUNTS = 20  # beside this many columns of numbers, a few words are a title and not the text
_TITLES = (
    *("title", "subject", "headline", "heading", "summary"),
    *("betreff", "titel", "titre", "título", "asunto"),
)
_BODIES = ("text", "body", "content", "abstract")
# What others wrote about a document, and who wrote it. A new document lacks it, and it may give the label away.
_REPLIES = {
    *("note", "notes", "comments", "remark", "remarks", "reason", "rationale", "explanation"),
    *("justification", "resolution", "response", "responses", "reply", "answer", "answers"),
}
_ASIDES = {*_REPLIES, "author", "authors", "name", "user", "agent", "address", "location"}


def main_text(columns: Sequence[Column]) -> Column | None:
    """Return the column likeliest to be the text, or None if the table is a document-term matrix."""
    counts = sum(column.numeric and not column.is_row_id for column in columns)
    worded = [column for column in columns if not column.numeric]
    if counts < 2:
        return max(columns, key=_likelihood)
    best = max(worded, key=_likelihood, default=None)
    if best is None or (best.is_named(TEXT_NAMES) and not (best.is_row_id and best.words <= 1)):
        return best
    wordy = best.words >= (8 if counts >= MANY_COUNTS else 1.5) and label_key(best.name) not in LABEL_NAMES
    return best if wordy and (len(worded) > 1 or not best.repeats or best.words >= 4) else None


def _likelihood(column: Column) -> tuple[bool, float]:
    variety = (column.distinct / max(1, len(column.cells))) ** 0.25
    amount = column.words * column.filled * variety
    if column.is_named(TEXT_NAMES) and not _is_reply(column):
        amount = 4 * amount + 0.01
    elif label_key(column.name) in LABEL_NAMES or column.bookkeeping:
        amount *= 0.2
    return label_key(column.name) == "text", amount


def belongs_with(main: Column, other: Column) -> bool:
    """Tell whether another column is more of the same document as the main text, as a title is."""
    if (
        other.distinct < 2
        or other.numeric
        or not _ASIDES.isdisjoint(other.name_words)
        or _is_copy(main, other)
    ):
        return False
    if other.is_named(_TITLES):
        return other.is_prose or not other.repeats
    if not other.is_prose or other.repeats:
        return False
    # The text of something else, such as solution.text, is judged as a column called solution would be.
    is_its_body = other.is_named(_BODIES) and other.name_words[:-1] in ([], main.name_words[:-1])
    if is_its_body or main.is_named(_TITLES):
        return True
    is_the_whole_text = main.is_named(["text", "tweet"]) and not _is_reply(main)
    return other.filled >= 0.5 and not is_the_whole_text


def _is_reply(column: Column) -> bool:
    """Tell whether a column is what others wrote, even if its name ends like a text's, as answer.text does."""
    return not _REPLIES.isdisjoint(column.name_words)


def _is_copy(main: Column, other: Column) -> bool:
    """Tell whether another column only copies the main text, as a cleaned text, its tokens or an extract do.

    A title shares words with its body too, but its name shows that it is no copy.
    """
    if other.is_named(_TITLES) or main.filled != other.filled:
        return False
    n_words = n_shared = 0
    for whole, part in zip(main.cells[:100], other.cells, strict=False):
        words, text = part[:2000].lower().split(), whole[:20_000].lower()
        n_words += len(words)
        n_shared += sum(word in text for word in words)
    return n_shared > 0.8 * n_words
