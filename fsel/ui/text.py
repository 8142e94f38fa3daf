"""Messages on the page. Streamlit renders them as Markdown, so anything from a user's file goes through here."""

import re
from collections.abc import Iterable

import streamlit as st

from fsel.wording import shortened

_LONG_NOTE = 260
_MANY_PLACES = re.compile(r"(\b(?:line|row|record)s \d+, \d+, \d+)(?:, \d+){3,} and [\d,]*\d(?: more)?")
_RISKY = re.compile(r"[*_`~\[\]<>$\\|#@&]|:\S|--|www\.", re.IGNORECASE)
_HARMLESS = re.compile(r"(?<=[a-zA-Z0-9])_(?=[a-zA-Z0-9])|(?<=\d):(?=\d\d\b)")  # as in top_up, and 10:45


def literal(text: str) -> str:
    """Write Markdown that shows ``text`` as typed: a word that could be markup, a link or an emoji becomes code.

    >>> literal("Class **<i>s</i>** has 4")
    'Class `**<i>s</i>**` has 4'
    """

    def word(match: re.Match[str]) -> str:
        if not _RISKY.search(_HARMLESS.sub("", match[0])) or (match[0] in ("<", ">") and match.start()):
            return match[0]
        ticks = "`" * max(map(len, re.findall("`+", match[0])), default=0)
        return f"`{ticks} {match[0]} {ticks}`" if ticks else f"`{match[0]}`"

    shown = re.sub(r"\S+", word, " ".join(text.split()))
    return re.sub(r"^(\d*)([.)+-]) ", r"\1\\\2 ", shown)  # nor may it open a list


def answer(text: str) -> None:
    """Draw the sentence that a page opens with."""
    st.container(key=f"answer-{abs(hash(text))}").markdown(literal(text))


def caption(text: str) -> None:
    st.caption(literal(text))


def notes(messages: Iterable[str]) -> None:
    """Show notes briefly. One that is long, or that lists many of a file's lines, unfolds to its whole text."""
    for message in messages:
        brief = shortened(_MANY_PLACES.sub(r"\1 and more", message), _LONG_NOTE)
        st.info(literal(brief))
        if brief.split() != message.split():
            st.expander("The whole note", type="compact").text(message)


def warning(text: str) -> None:
    st.warning(literal(text))


def error(text: str) -> None:
    st.error(literal(text))
