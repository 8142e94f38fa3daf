"""The review of doubtful labels, which takes the place of the Corpus page while it is open."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import lru_cache, partial
from itertools import islice
from pathlib import PurePath
from typing import Any

import streamlit as st

from fsel.report.review import sentences
from fsel.report.review.cards import card
from fsel.report.review.corrected_file import Columns, as_csv, as_excel, corrected_columns, fits_excel
from fsel.report.review.tables import decisions_table
from fsel.study import compute
from fsel.study.review import Decided, Review, as_reviewed
from fsel.ui import bar, components, controls, loading, state, waiting, widgets

_KEY = "review"
_IS_OPEN, _OF_CLASS = "review", "class"  # in the address, so that a reload comes back here
_CASES_AHEAD = 6  # that the browser holds, so that the next one is there at once


@dataclass
class _Inbox:
    """The decisions that the browser has sent. See `components.new_requests`."""

    session: str = field(default_factory=lambda: secrets.token_hex(4))
    applied: int = 0


def is_open() -> bool:
    return _IS_OPEN in st.query_params


def button() -> None:
    """Draw the button that opens the review."""
    st.button("Review labels", on_click=st.query_params.update, args=[{_IS_OPEN: "1"}])


def go_to_review(of_class: str) -> None:
    """Leave another page for the review of one class's labels."""
    st.switch_page("pages/corpus.py", query_params={_IS_OPEN: "1", _OF_CLASS: of_class})


def show() -> None:
    """Draw the bar, the most doubtful document, and what has been decided."""
    with bar.row(pins=False, groups=False):
        in_bar = bar.place("class")
        st.button("Close the review", on_click=_close)
    if not widgets.corpus_ready():
        return
    data = loading.prepare(as_reviewed(state.spec()))
    doubting = compute.doubts(data)
    review = state.last_of(
        "review", (doubting.key, data.whole), lambda: Review(data, waiting.result(doubting))
    )
    with in_bar:
        of_class = _class_menu(data.matrix.classes)
    decided = review.decided(state.spec()["decisions"])
    inbox = st.session_state.setdefault("review-inbox", _Inbox())
    content = asdict(inbox) | _content(review, decided, of_class)
    components.mount("review", content, _KEY, on_requests_change=partial(_take_requests, review, inbox))
    _download(review)
    if decided:
        widgets.folds("review", {"Your decisions": partial(_decisions, review, decided)})


def _close() -> None:
    for parameter in (_IS_OPEN, _OF_CLASS):
        st.query_params.pop(parameter, None)


def _class_menu(classes: list[str]) -> str | None:
    """Draw the menu that narrows the review to one given label, and return that label."""
    asked = st.query_params.get(_OF_CLASS)
    chosen = asked if asked in classes else ""
    controls.control(
        st.selectbox,
        "Labelled",
        "review-class",
        chosen,
        lambda name: st.query_params.update({_OF_CLASS: name}),
        options=["", *classes],
        format_func=lambda name: name or "any class",
        width=240,
    )
    return chosen or None


def _content(review: Review, decided: Decided, of_class: str | None) -> dict[str, Any]:
    describe = state.last_of("cards", review, lambda: lru_cache(4 * _CASES_AHEAD)(partial(_case, review)))
    return {
        "answer": sentences.answer(review, decided, of_class),
        "progress": sentences.progress(review, decided, len(state.spec()["decisions"])),
        "score": sentences.score(review, decided),
        "cases": [describe(*rows) for rows in islice(review.cases(decided, of_class), _CASES_AHEAD)],
        "classes": review.data.matrix.classes,
        "canGoBack": bool(decided),
    }


def _case(review: Review, *rows: int) -> dict[str, Any]:
    return asdict(card(review.doubts, list(rows))) | {"ids": [review.ids[row] for row in rows]}


def _take_requests(review: Review, inbox: _Inbox) -> None:
    """Record each decision. It names its documents, so a late one can't fall on another."""
    visitor = state.visitor()
    for request in components.new_requests(st.session_state[_KEY]["requests"], inbox.session, inbox.applied):
        inbox.applied = request["id"]
        with suppress(KeyError):  # its document or its class has gone since
            match request["kind"]:
                case "keep":
                    visitor.decide(review.keeping(request["ids"]))
                case "label":
                    visitor.decide(review.labelling(request["ids"], request["label"]))
                case "back":
                    visitor.reopen([review.ids[row] for row in review.last_case(visitor.spec["decisions"])])


def _download(review: Review) -> None:
    """Draw the buttons for the corrected file. It is made at the click, with every decision up to then."""
    visitor, whole = state.visitor(), review.data.whole
    source = loading.source_of(visitor.corpus)
    assert source
    name = f"{PurePath(whole.name).name.partition('.')[0]}-corrected"

    def offer(label: str, suffix: str, write: Callable[[Columns], bytes]) -> None:
        def content() -> bytes:
            return write(corrected_columns(source, whole, visitor.spec))

        st.download_button(label, content, name + suffix, on_click="ignore")

    with st.container(horizontal=True, vertical_alignment="center"):
        offer("Corrected file (CSV)", ".csv", as_csv)
        if state.last_of("fits a sheet", whole, partial(fits_excel, whole)):
            offer("Excel", ".xlsx", as_excel)
        kept = "" if state.workspace() else " This server saves no work, so download it before you leave."
        st.caption(
            "Every row and column, with the old label beside the new. In CSV, a cell that a spreadsheet would run "
            f"as a formula gets an apostrophe. Your own file is never changed.{kept}"
        )


def _decisions(review: Review, decided: Decided) -> None:
    widgets.table(decisions_table(review, decided, widgets.MOST_ROWS))
    if len(decided) > widgets.MOST_ROWS:
        st.caption(f"Showing the latest {widgets.MOST_ROWS}. The corrected file has them all.")
