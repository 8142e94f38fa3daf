"""Markup and mail headers, taken out of a text before it is split."""

import html
import re

TAG = re.compile(r"</?[a-zA-Z!?][^<>]*>")
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_HEADER_BLOCK = re.compile(r"\s*+((?:[A-Za-z][\w.-]{0,60}:.*+(?:\n[ \t]++\S.*+)*+(?:\n|\Z))++)")
_HEADER_FIELD = re.compile(r"^([A-Za-z][\w.-]*):[ \t]*(.*)", re.MULTILINE)


def without_html(text: str) -> str:
    """
    >>> without_html("<p>fish &amp; chips</p><script>go()</script>").split()
    ['fish', '&', 'chips']
    """
    return html.unescape(TAG.sub(" ", _HIDDEN.sub(" ", text)))


def split_headers(text: str) -> tuple[str, str]:
    """The ``Name: value`` lines that open a message, and the rest.

    A text that is one such line and no more, like "Warning: wet floor", has no headers.
    """
    match = _HEADER_BLOCK.match(text)
    if not match or "\n" not in text.strip():
        return "", text
    return match[1], text[match.end() :]


def header_fields(text: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _HEADER_FIELD.findall(split_headers(text)[0])}
