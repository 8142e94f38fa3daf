"""The bar at the top of a page: the controls that act on it, and all that is in force, ready to be taken off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.registry import SELECTORS, fef_label, takes
from fsel.report.settings import value_in_words
from fsel.settings import Setting, settings_of
from fsel.study.spec import LOCAL, SETTINGS, UPLOAD
from fsel.text.preprocessing import Preprocessing
from fsel.ui import controls, data, state, text
from fsel.wording import shortened

MOST_CHIPS = 6
_LISTS = {
    "banned": "Banned",
    "pinned": "Pinned",
    "drop_classes": "Dropped",
    "stop_words": "Stop word",
    "keep_words": "Kept",
}
Chip = tuple[str, Callable[[], None]]  # its words, and what takes it off


@contextmanager
def row(*, pins: bool = True, groups: bool = True) -> Iterator[None]:
    """The corpus, then the page's own controls, then what is in force and has no control here."""
    with st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        names = corpora()
        width = min(350, max(205, 105 + 7 * len(names[state.spec().corpus.name])))
        controls.setting(
            "corpus", apply=state.use_corpus, options=list(names), format_func=names.get, width=width
        )
        yield
        with st.container(
            key="in-force", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            _chips(_in_force(pins, groups))
            _history()


def fef() -> None:
    width = max(180, 144 + 7 * len(fef_label(state.spec()["fef"])))
    controls.setting("fef", help=None, width=width)


def selector_and_size() -> None:
    selector = state.spec().selection.selector
    controls.setting("selector", width=_width(selector))
    if takes(selector, "n_features"):
        size()
    if takes(selector, "per_document"):
        _per_document()


def selector_and_rival() -> None:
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
    spec = state.spec()
    sized = spec["selector"] if takes(spec["selector"], "n_features") else spec.selectors[0]
    unset = "automatic" if sized == "residual" else "as ALOFT"
    controls.setting("n_features", label="Terms", placeholder=unset, help=None, width=205)


def _width(selector: str) -> int:
    return 128 + 7 * len(SELECTORS[selector].label)


def corpora() -> dict[str, str]:
    hidden = set(TEST_SETS.values()) - {state.spec().corpus.name}
    names = {name: name for name in CATALOGUE if name not in hidden}
    if state.visitor().local:
        name = data.corpus_name(LOCAL)
        names[LOCAL] = f"{name} (file)" if name in CATALOGUE else name
    if state.upload():
        names[UPLOAD] = f"{data.corpus_name(UPLOAD)} (uploaded)"
    elif state.spec().corpus.name == UPLOAD:
        names[UPLOAD] = data.corpus_name(UPLOAD)
    return names


def _in_force(pins: bool, groups: bool) -> list[Chip]:
    spec = state.spec()
    chips: list[Chip] = [
        (f"{title}: {shortened(item, 24)}", partial(state.withdraw, key, item))
        for key, title in _LISTS.items()
        for item in spec[key]
        if pins or key != "pinned"
    ]
    for key, declared in settings_of(Preprocessing).items():
        if key not in _LISTS and spec[key] != declared.default:
            chips.append((_in_words(declared, spec[key]), partial(state.change, **{key: declared.default})))
    if groups and (column := spec.splits.group_column):
        chips.append((f"Folds by: {shortened(column, 24)}", partial(state.change, group_column=None)))
    if spec["group_duplicates"]:
        chips.append(("Same terms in one fold", partial(state.change, group_duplicates=None)))
    elif spec["group_duplicates"] is False and not spec.follows_the_papers:
        chips.append(("Copies in any fold", partial(state.change, group_duplicates=None)))
    return chips


def _in_words(declared: Setting, value: object) -> str:
    if value is False:
        return f"{declared.label}: off"
    if value is True or declared.key == "preset":
        return declared.label
    return f"{declared.label}: {value_in_words(declared, value)}"


def _chips(chips: list[Chip]) -> None:
    def draw(first: int, last: int) -> None:
        for place, (words, take_off) in enumerate(chips[first:last], first):
            st.button(f"{text.literal(words)} ✕", key=f"chip-{place}", on_click=take_off)

    if len(chips) <= MOST_CHIPS:
        draw(0, len(chips))
        return
    draw(0, MOST_CHIPS - 1)
    more = st.popover(f"{len(chips) - MOST_CHIPS + 1:,} more", key="more-chips", on_change="rerun")
    if more.open:
        with more, st.container(horizontal=True, gap="xsmall", width=520):
            draw(MOST_CHIPS - 1, len(chips))


def _history() -> None:
    own = state.current()
    if own.earlier:
        st.button("Undo", on_click=own.undo, type="tertiary")
    if own.undone:
        st.button("Redo", on_click=own.redo, type="tertiary")
