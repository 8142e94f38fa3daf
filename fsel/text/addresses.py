"""Links and e-mail addresses. The patterns are for Arrow's engine, RE2, which takes time in step with the text."""

from itertools import accumulate
from typing import Any

# An address ends where emoji, or a script without spaces, start.
_REST = r'[^\s\x{85}\x{A0}<>"\x{E00}-\x{10FFFF}]*'
_ALPHABETIC = r"A-Za-z\x{C0}-\x{DFF}"
# Without "://" or "www.", only a usual domain with a path is surely a link: node.js/react is none.
LINK = (
    r"(?:(?i:https?|s?ftp|file)?://"
    r"|\b(?i:www)\."
    rf"|\b[\w-]+(?:\.[\w-]+)*\.(?:com|org|edu|gov|co|io|ly|be|me|gl)/){_REST}"
)
MAIL_ADDRESS = (
    rf"[\w{_ALPHABETIC}.+%'’=-]*[\w{_ALPHABETIC}][@＠](?:[\w{_ALPHABETIC}-]+\.)+[{_ALPHABETIC}]{{2,}}"
)

_MARK = "\ue000"  # a character for private use


def without(pattern: str, texts: Any) -> Any:
    """Put a space in the place of each match, in an Arrow array of texts."""
    import pyarrow.compute as pc

    return pc.replace_substring_regex(texts, pattern, " ")


def places_of(pattern: str, text: str) -> list[tuple[int, int]]:
    """Find the start and the end of each match in one text.

    >>> places_of(f"{LINK}|{MAIL_ADDRESS}", "@shop, see www.example.com or write to ann@example.com")
    [(11, 26), (39, 54)]
    """
    if not any(sign in text for sign in ("/", "w.", "W.", "@", "＠")):
        return []
    import pyarrow.compute as pc

    # Arrow tells no places, so each match is put between two marks.
    unmarked = text.encode(errors="replace").decode().replace(_MARK, " ")
    marked = pc.replace_substring_regex(unmarked, pattern, rf"{_MARK}\0{_MARK}").as_py()
    edges = list(accumulate(map(len, marked.split(_MARK))))
    return list(zip(edges[:-1:2], edges[1::2], strict=True))
