"""Warnings at the top of a page, such as a link that could not be opened whole."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from fsel.errors import InputError
from fsel.ui import text


@dataclass
class _Board:
    messages: list[str] = field(default_factory=list)
    shown_at: Hashable = None  # the page and the settings under which they were first shown


def _board() -> _Board:
    return st.session_state.setdefault("messages-board", _Board())


def tell(*messages: str) -> None:
    """Show messages at the top of the page, until a setting or the page changes."""
    board = _board()
    if new := [message for message in messages if message not in board.messages]:
        board.messages, board.shown_at = [*board.messages, *new], None


@contextmanager
def telling_errors() -> Iterator[None]:
    """Turn an `InputError` into a message, for work that the page can go on without."""
    try:
        yield
    except InputError as error:
        tell(str(error))


def clear() -> None:
    st.session_state["messages-board"] = _Board()


def are_waiting() -> bool:
    """Tell whether a message has come that has not been shown yet."""
    return bool(_board().messages) and _board().shown_at is None


def show(place: Hashable, new: list[str]) -> None:
    """Draw the messages and the ``new`` ones. Those that were first shown at another ``place`` go."""
    if _board().shown_at not in (None, place):
        clear()
    tell(*new)
    board = _board()
    if board.messages:
        board.shown_at = place
    for message in board.messages:
        text.warning(message)
