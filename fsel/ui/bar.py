"""The bar at the top of a page: the controls that act on it, and all that is in force, ready to be taken off."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from fsel.registry import PRUNE, SELECTORS, fef_label, takes
from fsel.study.spec import SETTINGS
from fsel.ui import chips, controls, loading, state, text

MOST_CHIPS = 6


@contextmanager
def row(*, pins: bool = True, groups: bool = True) -> Iterator[None]:
    """Draw the corpus, then the page's own controls, then what is in force and has no control here."""
    with st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        names = loading.corpora()
        width = min(350, max(205, 105 + 7 * len(names[state.spec().corpus.name])))
        controls.setting(
            "corpus",
            apply=state.visitor().choose_corpus,
            options=list(names),
            format_func=names.get,
            width=width,
        )
        yield
        with st.container(
            key="in-force", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            _chips(chips.in_force(pins, groups))
            history()


def place(key: str) -> Any:
    """Reserve a place in the bar for a control that has to wait for the corpus's columns."""
    return st.container(
        key=f"later-{key}", width="content", horizontal=True, vertical_alignment="center", gap="xsmall"
    )


def fef() -> None:
    """Draw the menu of FEFs."""
    width = max(180, 144 + 7 * len(fef_label(state.spec()["fef"])))
    controls.setting("fef", help=None, width=width)


def numbers_of_selector() -> None:
    """Draw the box for any number that the selector takes."""
    selector = state.spec().selection.selector
    if takes(selector, "n_features"):
        size()
    if takes(selector, "per_document"):
        _per_document()


def selector_and_rival() -> None:
    """Draw the menus of the selector and its rival, and any number that they take."""
    spec = state.spec()
    selector = spec.selection.selector
    controls.setting("selector", width=_width(selector))
    if takes(selector, "n_features") and selector != "vr":  # VR's n is on the map's slider
        size()
    rivals = [name for name in SETTINGS["rival"].choices or () if name != selector]
    controls.setting("rival", shown=spec.rival, options=rivals, width=_width(spec.rival))
    if takes(selector, "per_document") or takes(spec.rival, "per_document"):
        _per_document()


def _per_document() -> None:
    controls.setting("per_document", label="Terms per document", help=None, width=245)


def size() -> None:
    """Draw the box for the number of terms."""
    spec = state.spec()
    sized = spec["selector"] if takes(spec["selector"], "n_features") else spec.selectors[0]
    unset = "automatic" if sized in ("residual", PRUNE) else "as ALOFT"
    controls.setting("n_features", label="Terms", placeholder=unset, help=None, width=205)


def _width(selector: str) -> int:
    return 128 + 7 * len(SELECTORS[selector].label)


def chip(words: str, take_off: Callable[[], None], identity: object = None) -> None:
    """Draw something that is in force, as a button that takes it off.

    Its key follows from what it stands for, so that a click on a chip that has gone can't act on another.
    """
    key = hashlib.sha256(repr(identity or words).encode(errors="replace")).hexdigest()[:12]
    st.button(f"{text.literal(words)} ✕", key=f"chip-{key}", on_click=take_off)


def _chips(in_force: list[chips.Chip]) -> None:
    def draw(some: list[chips.Chip]) -> None:
        for words, take_off in some:
            chip(words, take_off, identity=(take_off.args, take_off.keywords))

    if len(in_force) <= MOST_CHIPS:
        draw(in_force)
        return
    draw(in_force[: MOST_CHIPS - 1])
    more = st.popover(f"{len(in_force) - MOST_CHIPS + 1:,} more", key="more-chips", on_change="rerun")
    if more.open:
        with more, st.container(horizontal=True, gap="xsmall", width=520):
            draw(in_force[MOST_CHIPS - 1 :])


def history() -> None:
    """Draw Undo and Redo, each only while it has a step to go to."""
    visitor = state.visitor()
    if visitor.work.earlier:
        st.button("Undo", on_click=visitor.undo, type="tertiary")
    if visitor.work.undone:
        st.button("Redo", on_click=visitor.redo, type="tertiary")
