"""The Corpus page's sections."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.report.corpus import MOST_CLASSES, class_sizes_figure, size_sentence
from fsel.settings import settings_of
from fsel.sparse import row_terms
from fsel.study.data import Data
from fsel.text.excerpts import document_text
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import PAPER_WORDS, Preprocessing
from fsel.ui import components, controls, state, text, widgets
from fsel.wording import counted

PREVIEW_CHARACTERS, PREVIEW_WORDS = 3_000, 400
_FOR_READY_MADE = ("min_df", "drop_empty")  # a matrix has no text for the others to act on
Passage = tuple[str, list[str]]


def summary(name: str, sizes: Mapping[str, int], n_terms: int | None = None) -> None:
    text.answer(size_sentence(name, sizes, n_terms))
    if entry := CATALOGUE.get(state.spec()["corpus"]):
        text.caption(f"{entry.about} {entry.credit}")


def class_sizes(sizes: Mapping[str, int]) -> None:
    components.chart(class_sizes_figure(sizes))
    if len(sizes) > MOST_CLASSES:
        st.caption(f"Showing the {MOST_CLASSES} largest classes.")


def preprocessing(data: Data | None) -> None:
    """Draw the settings that turn text into terms. ``data`` is None if they left no term."""
    asked = state.spec().preprocessing
    decided = data.matrix.preprocessing if data else asked
    settings = settings_of(Preprocessing)
    if data and data.corpus.texts is None:
        settings = {key: settings[key] for key in _FOR_READY_MADE}
    boxes = st.container(horizontal=True, vertical_alignment="bottom")
    switches = st.container(horizontal=True)
    for key, declared in settings.items():
        if key == "preset":
            with switches:
                _paper_preset(asked)
        elif declared.form:  # passages and groups are made where words are shown, and go with their chips
            continue
        elif declared.kind is bool:
            with switches:
                controls.setting(key)
        else:
            is_guess = key == "language" and not (asked.language or asked.preset)
            label = f"{declared.label} (guessed)" if is_guess else declared.label
            shown = decided.stemmer_in_use if key == "stemmer" else getattr(decided, key)
            width = 195 if key == "stop_list" else 155  # its choices have the longest names
            options = {"width": 185} if declared.many else {"width": width, "shown": shown}
            with boxes:
                controls.setting(key, label=label, **options)


def _paper_preset(asked: Preprocessing) -> None:
    """Draw the switch for the paper preset. It shows as on only while no other setting overrides it."""

    def switch(on: bool) -> None:
        if on:
            state.visitor().change(
                preset="paper", language=None, stem=True, stemmer=None, stop_list=None, tokens=None
            )
        else:
            state.visitor().change(preset=None)

    declared = settings_of(Preprocessing)["preset"]
    as_in_papers = PAPER_WORDS | {"language": "english", "stem": True, "stemmer": "porter"}
    is_on = bool(asked.preset) and all(
        getattr(asked, key) in (None, value) for key, value in as_in_papers.items()
    )
    controls.control(st.toggle, declared.label, "preset", is_on, switch, help=declared.about)


def preview(data: Data) -> None:
    """Show one document beside what becomes of it."""
    matrix = data.matrix
    number = st.number_input("Preview document", 1, int(matrix.rows[-1]) + 1, width=170)
    row = int(np.searchsorted(matrix.rows, number - 1))
    original = document_text(data.corpus, matrix, row)
    more = "…" if len(original) > PREVIEW_CHARACTERS else ""
    left, right = st.columns(2)
    with left:
        heading = f"Document {matrix.rows[row] + 1:,}, class {matrix.y[row]}\n"
        widgets.quotes([(heading, [original[:PREVIEW_CHARACTERS] + more])], box="The document")
    with right:
        is_ready_made = data.corpus.texts is None
        widgets.quotes(
            _weights(matrix, row) if is_ready_made else _words(matrix, row, original), box="Its terms"
        )
    if is_ready_made:
        return
    st.caption(
        "Struck-out words are stop words, or too rare. A stem is shown as its most common word. "
        "Long documents are cut short here."
    )


def _weights(matrix: TermMatrix, row: int) -> list[Passage]:
    terms = row_terms(matrix.X, row)
    weights = zip(terms[:PREVIEW_WORDS], matrix.X[row].data, strict=False)
    return [
        (
            f"{counted(len(terms), 'term')}:",
            [", ".join(f"{matrix.terms[term]}: {weight:g}" for term, weight in weights)],
        )
    ]


def _words(matrix: TermMatrix, row: int, original: str) -> list[Passage]:
    term_of = {matrix.stems[term]: matrix.terms[term] for term in row_terms(matrix.X, row)}
    pieces = []  # the odd ones are struck out
    stop_words = matrix.preprocessing.all_stop_words
    words = matrix.preprocessing.tokenizer.split(matrix.preprocessing.clean(original))[:PREVIEW_WORDS]
    for word, stem in zip(words, matrix.preprocessing.stems(words), strict=True):
        term = None if word in stop_words else term_of.get(stem)
        pieces += [f"{term} ", ""] if term else ["", word, " ", ""]
    passages = [(f"{counted(len(term_of), 'distinct term')}:", pieces)]
    if pairs := [term for term in term_of.values() if " " in term][:PREVIEW_WORDS]:
        passages.append(("Pairs:", [" · ".join(pairs)]))
    return passages


def samples(data: Data) -> None:
    chosen = st.selectbox(
        "Documents of class",
        [None, *data.matrix.classes],
        format_func=lambda name: "every class" if name is None else name,
        width=420,
    )
    codes = data.matrix.codes
    if chosen is None:  # a few of each
        each = max(1, 100 // len(data.matrix.classes))
        rows = np.concatenate(
            [np.flatnonzero(codes == code)[:each] for code in range(len(data.matrix.classes))]
        )
    else:
        rows = np.flatnonzero(data.matrix.y == chosen)
    widgets.documents(data.matrix, rows, "samples", height=300)
