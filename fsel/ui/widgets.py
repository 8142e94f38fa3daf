"""Small pieces that several pages use."""

import html
from collections.abc import Callable, Iterable, Mapping
from math import ceil
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.errors import InputError
from fsel.study.data import Data
from fsel.study.edits import idle_edits
from fsel.study.sources import Upload
from fsel.text.excerpts import opening
from fsel.text.matrix import TermMatrix
from fsel.ui import loading, messages, state, text
from fsel.wording import quoted

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 500


def corpus_ready() -> bool:
    """Tell whether the open corpus is on this machine. If not, show the button that downloads it."""
    name = state.spec().corpus.name
    if not loading.needs_download(name):
        return True
    wanted = st.session_state.setdefault("downloads", set())
    if name in wanted:
        try:
            loading.whole_corpus(state.spec())
            return True
        except InputError as error:
            wanted.discard(name)
            text.error(str(error))
    entry = BENCHMARKS[name]
    text.answer(f"{name} is not on this machine yet. {entry.about}")
    text.caption(entry.credit)
    st.button(f"Download it ({entry.archive.megabytes} MB)", type="primary", on_click=wanted.add, args=[name])
    return False


def say_what_cannot_act(data: Data, keys: tuple[str, ...] = ("banned", "pinned")) -> None:
    """Warn of the edits, bans and pins that do nothing. They came with a link, or a later setting made them idle."""
    if absent := idle_edits(data.whole, state.spec().change(drop_classes=())):
        text.warning(f"This corpus has no column or class for {quoted(absent)}, so that changes nothing.")
    idle = [word for key in keys for word in state.spec()[key] if word not in data.spec[key]]
    if unknown := [word for word in idle if data.matrix.find(word) is None]:
        model_has_more = state.spec().for_model().preprocessing != data.spec.preprocessing
        text.warning(
            f"Not terms of this corpus, so banning or pinning them does nothing here: {quoted(unknown)}. "
            "Look a word up on Explore to see why."
            + (" A word pair or a stop word still acts on the small model." if model_has_more else "")
        )
    if overruled := [word for word in idle if word not in unknown]:
        text.warning(f"The pin on {quoted(overruled)} does nothing, as a word with the same stem is banned.")


def uploader(label: str, name: str, use: Callable[[Upload], None], about: str) -> None:
    """Draw a box that hands each file to ``use`` and then empties, as Streamlit forgets files on a page switch."""
    key = f"{name}-{st.session_state.setdefault('uploads', 0)}"

    def take() -> None:
        file = st.session_state.get(key)
        if isinstance(file, UploadedFile):  # a busy server may call again for a file that is already taken
            st.session_state.uploads += 1
            messages.clear()
            upload = Upload(file.name, file.getvalue())
            context: Any = get_script_run_ctx()
            if hasattr(context.uploaded_file_mgr, "remove_file"):  # or it is kept until the session ends
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
            use(upload)

    st.file_uploader(label, key=key, on_change=take, help=about)


def tabs(key: str, sections: Mapping[str, Callable[[], None]]) -> None:
    """Draw tabs of which only the open one runs. The choice survives a visit to another page."""
    last = st.session_state.get(f"last-{key}")
    if st.session_state.get(key) not in sections:
        st.session_state.pop(key, None)
    if key not in st.session_state and last in sections:
        st.session_state[key] = last
    open_tab(key, st.session_state.get(key))
    for tab, draw in zip(st.tabs(list(sections), key=key, on_change="rerun"), sections.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def open_tab(key: str, title: str | None) -> None:
    """Choose the tab that will be open when the visitor next comes to these `tabs`."""
    st.session_state[f"last-{key}"] = title


def folds(key: str, sections: Mapping[str, Callable[[], None]]) -> None:
    """Draw folded sections, of which only the open ones run."""
    with st.container(key=f"folds-{key}", gap="xsmall"):
        for title, draw in sections.items():
            fold = st.expander(title, key=f"{key}: {title}", on_change="rerun")
            if fold.open:
                with fold:
                    draw()


def table(rows: "pd.DataFrame", **options: Any) -> None:
    """Draw a table under readable headings. Its cells are never rendered as Markdown."""
    headings = {
        name: name.replace("_", " ").capitalize() for name in rows.columns if name.islower() and len(name) > 1
    }
    st.dataframe(rows.rename(columns=headings), hide_index=True, placeholder="", **options)


def documents(matrix: TermMatrix, rows: Iterable[int], key: str, height: Any = "auto") -> None:
    """Draw a table of some documents with their openings, a page at a time."""
    import pandas as pd

    every, place = list(rows), st.container()
    shown = every[page_of(len(every), key)]
    texts = [opening(matrix.corpus, matrix, row) for row in shown]
    frame = pd.DataFrame({"document": matrix.rows[shown] + 1, "class": matrix.y[shown], "text": texts})
    with place:
        table(frame, height=height)


def page_of(n_rows: int, key: str) -> slice:
    """Let the visitor page through a long table, and give the rows of the open page."""
    if n_rows <= MOST_ROWS:
        return slice(None)
    with st.container(horizontal=True, vertical_alignment="center"):
        page = st.pagination(ceil(n_rows / MOST_ROWS), max_visible_pages=5, key=f"page-{key}-{n_rows}")
        start, end = (page - 1) * MOST_ROWS, min(page * MOST_ROWS, n_rows)
        st.caption(f"{start + 1:,} to {end:,} of {n_rows:,}")
    return slice(start, end)


def quotes(passages: Iterable[tuple[str, list[str]]], box: str = "") -> None:
    """Draw headed passages, each in pieces of which the odd ones are struck out. ``box`` names a scrolling box."""
    paragraphs = [
        f'<p class="fsel-quote"><b>{html.escape(heading)}</b>'
        + "".join(
            f"<s>{html.escape(piece)}</s>" if i % 2 else html.escape(piece) for i, piece in enumerate(pieces)
        )
        + "</p>"
        for heading, pieces in passages
    ]
    st.html(scrolling("fsel-box", box, "".join(paragraphs)) if box else "".join(paragraphs))


def scrolling(css_class: str, name: str, content: str) -> str:
    """Put HTML in a box that the keyboard can reach and scroll, which Streamlit's own can't be."""
    return f'<div class="{css_class}" tabindex="0" role="region" aria-label="{html.escape(name)}">{content}</div>'


def csv_button(label: str, name: str, rows: "Callable[[], pd.DataFrame]") -> None:
    from fsel.csv_files import csv_bytes

    st.download_button(label, lambda: csv_bytes(rows()), f"{name}.csv", "text/csv", on_click="ignore")
