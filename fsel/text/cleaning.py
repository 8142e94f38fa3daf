"""What is taken out of a text, or mended in it, before it is split."""

import html
import re

TAG = re.compile(r"</?[a-zA-Z!?][^<>]*>")
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_HEADER_BLOCK = re.compile(r"\s*+((?:[A-Za-z][\w.-]{0,60}:.*+(?:\n[ \t]++\S.*+)*+(?:\n|\Z))++)")
_HEADER_FIELD = re.compile(r"^([A-Za-z][\w.-]*):[ \t]*(.*)", re.MULTILINE)

_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,32};|(?:amp|lt|gt|quot|nbsp)\b)")
# A link is looked for from its middle, which is ten times quicker than trying every word as its start.
# Without "://" or "www.", only a usual domain with a path is surely a link: node.js/react is none.
_REST = r'[^\s<>"\u0e00-\U0010ffff]*'  # it ends where emoji, or a script without spaces, start
_LINK_ENDS_AND_STARTS = (
    (re.compile(rf"://{_REST}"), re.compile(r"(?:https?|s?ftp|file)\Z", re.IGNORECASE)),
    (
        re.compile(rf"\.(?:(?<=\b[wW]{{3}}\.)|(?:com|org|edu|gov|co|io|ly|be|me|gl)/){_REST}"),
        re.compile(r"(?:\bwww|\b[\w-]{1,40}(?:\.[\w-]{1,40}){0,3})\Z", re.ASCII),
    ),
)
# An e-mail address is looked for from its @ too. Scripts without spaces end it.
_IN_ADDRESS = r"[^\W\u0e00-\U0010ffff]"
_DOMAIN = rf"(?:(?:{_IN_ADDRESS}|-){{1,63}}+\.){{1,8}}[^\W\d_\u0e00-\U0010ffff]{{2,}}"
_AT_AND_DOMAIN = re.compile(rf"[@＠](?<=\w.){_DOMAIN}")
_BEFORE_AT_BACKWARDS = re.compile(rf"(?:{_IN_ADDRESS}|[.+%'’=-]){{0,64}}")

_ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|(?:\\x[0-9a-fA-F]{2})+|\\+[nrt'"]""")
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "'": "'", '"': '"'}
# A space may stand for the line end, but "pre- and post-war" has no broken word.
_HYPHEN = re.compile(
    r"(?<=[^\W\d_]{2})[-\xad\u2010](?:[ \t]*\r?\n[ \t]*| (?!(?:and|or|to|und|oder|bis)\b))(?=[a-zß-ž])"
)


def without_html(text: str) -> str:
    """Remove HTML's tags, comments, scripts and styles, and turn its entities into characters.

    >>> without_html("<p>fish &amp; chips</p><script>go()</script>").split()
    ['fish', '&', 'chips']
    """
    return html.unescape(TAG.sub(" ", _HIDDEN.sub(" ", text)))


def with_entities_read(text: str) -> str:
    """Turn HTML's entities into their characters.

    >>> with_entities_read("caf&eacute; &amp;amp; bar")
    'café & bar'
    """
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)


def without_links(text: str) -> str:
    """Put a space in the place of each web address.

    >>> without_links("see www.example.com/menu today").split()
    ['see', 'today']
    """
    if "/" in text or "ww." in text or "WW." in text:
        for link_end, link_start in _LINK_ENDS_AND_STARTS:
            *before_links, rest = link_end.split(text)
            text = " ".join([*(part[:-60] + link_start.sub("", part[-60:]) for part in before_links), rest])
    return text


def without_mail_addresses(text: str) -> str:
    """Put a space in the place of each e-mail address.

    >>> without_mail_addresses("@shop, write to ann.lee@mail.example.com today").split()
    ['@shop,', 'write', 'to', 'today']
    """
    if "@" not in text and "＠" not in text:
        return text
    *before_ats, rest = _AT_AND_DOMAIN.split(text)
    return " ".join([*map(_without_mailbox, before_ats), rest])


def _without_mailbox(text: str) -> str:
    """Cut the name that stood before an @ off the end of a text."""
    mailbox = _BEFORE_AT_BACKWARDS.match(text[:-65:-1])
    return text[: len(text) - mailbox.end()] if mailbox else text


def unescaped(text: str) -> str:
    r"""Turn the escapes that a program wrote out back into their characters.

    >>> unescaped(r"tea\nbread, caf\u00e9, caf\xc3\xa9")
    'tea\nbread, café, café'
    """
    return _ESCAPE.sub(lambda escape: _meaning_of(escape[0]), text)


def _meaning_of(escape: str) -> str:
    if escape.startswith("\\u"):
        return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "replace")
    if escape.startswith("\\x"):
        data = bytes.fromhex(escape.replace("\\x", ""))
        return data.decode("latin-1" if len(data) == 1 else "utf-8", "replace")
    return _ESCAPED[escape[-1]]


def with_hyphens_joined(text: str) -> str:
    r"""Join the words that a hyphen cuts at the end of a line.

    >>> with_hyphens_joined("a wheel-\nbarrow")
    'a wheelbarrow'
    """
    return _HYPHEN.sub("", text)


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
