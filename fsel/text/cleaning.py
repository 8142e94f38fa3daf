"""What the options of a `Vectorizer` take out of a text, or mend in it, before it is split."""

import re

from fsel.text.substitution import Substitution, a_space

TAG = re.compile(r"</?[a-zA-Z!?][^<>]*>")
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_HEADER_BLOCK = re.compile(r"\A\s*+((?:[A-Za-z][\w.-]{0,60}:.*+(?:\n[ \t]++\S.*+)*+(?:\n|\Z))++)")
_HEADER_FIELD = re.compile(r"^([A-Za-z][\w.-]*):[ \t]*(.*)", re.MULTILINE)

_ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|(?:\\x[0-9a-fA-F]{2})+|\\(?<!\\\\)\\*+[nrt'"]""")
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "'": "'", '"': '"'}
# A space may stand for the line end, but "pre- and post-war" has no broken word.
_HYPHEN = re.compile(
    r"(?<=[^\W\d_]{2})[-\xad\u2010](?:[ \t]*\r?\n[ \t]*| (?!(?:and|or|to|und|oder|bis)\b))(?=[a-zß-ž])"
)


def meaning_of_escape(escape: str) -> str:
    r"""Turn an escape that a program wrote out back into its characters.

    >>> UNESCAPING.apply(r"tea\nbread, caf\u00e9, caf\xc3\xa9")
    'tea\nbread, café, café'
    """
    if escape.startswith("\\u"):
        return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "replace")
    if escape.startswith("\\x"):
        data = bytes.fromhex(escape.replace("\\x", ""))
        return data.decode("latin-1" if len(data) == 1 else "utf-8", "replace")
    return _ESCAPED[escape[-1]]


def split_headers(text: str) -> tuple[str, str]:
    """Split a message into the ``Name: value`` lines that open it, and the rest.

    A text that is one such line and no more, like "Warning: wet floor", has no headers.
    """
    match = _HEADER_BLOCK.match(text)
    if not match or "\n" not in text.strip():
        return "", text
    return match[1], text[match.end() :]


def header_fields(text: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _HEADER_FIELD.findall(split_headers(text)[0])}


UNESCAPING = Substitution(_ESCAPE, lambda escape: meaning_of_escape(escape[0]), sign="\\")
JOINING_HYPHENS = Substitution(_HYPHEN, lambda hyphen: "")
STRIPPING_HEADERS = Substitution(
    _HEADER_BLOCK, lambda block: "" if "\n" in block.string.strip() else block[0]
)
STRIPPING_HTML = (Substitution(_HIDDEN, a_space, sign="<"), Substitution(TAG, a_space, sign="<"))
