"""The Corpus page's sections."""

from collections import Counter
from typing import Any

import numpy as np
import streamlit as st

from fsel.corpus.catalogue import CATALOGUE
from fsel.corpus.excerpts import document_text
from fsel.corpus.health import check_health
from fsel.corpus.preprocessing import LANGUAGES
from fsel.corpus.tokens import analyse
from fsel.sparse import row_terms
from fsel.ui import charts, data, state, text, widgets
from fsel.wording import counted

MOST_CLASSES = 30
PREVIEW_CHARACTERS, PREVIEW_WORDS = 3_000, 400


def summary(current: data.Data) -> None:
    matrix, entry = current.matrix, CATALOGUE.get(state.setup().corpus)
    sizes = (
        f"{counted(len(matrix.y), 'document')} in {len(matrix.classes)} classes, "
        f"with {counted(len(matrix.terms), 'term')}"
    )
    text.answer(f"{current.corpus.name} has {sizes}.")
    if entry:
        text.caption(f"{entry.about} {entry.credit}")


def class_sizes(current: data.Data) -> None:
    names, sizes = zip(*Counter(current.matrix.sizes).most_common(MOST_CLASSES), strict=True)
    trace = charts.bars("", sizes, charts.BLUE, names) | {
        "text": [f"{size:,}" for size in sizes],
        "textangle": 0,
        "showlegend": False,
    }
    charts.show(
        "classes",
        "Documents in each class",
        [trace],
        charts.named_axis(names),
        {"title": "Documents"},
        height=300,
    )
    if len(current.matrix.classes) > MOST_CLASSES:
        st.caption(f"Showing the {MOST_CLASSES} largest classes.")


def health(current: data.Data) -> None:
    setup = state.setup()
    findings = data.cached(
        setup, ("health", data.data_key(setup)), lambda: check_health(current.corpus, current.matrix)
    )
    st.markdown(
        "**Health**"
        if findings
        else "**Health.** No tiny classes, empty documents, duplicates or giveaways were found."
    )
    for finding in findings:
        ((name, value),) = finding.change.items()
        applied = (
            set(value) <= set(getattr(setup, name))
            if isinstance(value, list)
            else getattr(setup, name) == value
        )
        with st.container(border=True, gap="xsmall"):
            st.markdown(text.literal(finding.message))
            with st.container(horizontal=True):
                label = finding.remedy + " ✓" * applied
                st.button(
                    label, key=f"remedy-{finding.kind}", disabled=applied, on_click=_apply, args=[name, value]
                )
                if finding.rows:
                    with st.popover("Examples"), st.container(width=620):
                        widgets.documents(current, finding.rows, height=300)
    if state.desk().history:
        st.button("Undo the last change", on_click=state.undo, key="corpus-undo", type="tertiary")


def _apply(name: str, value: Any) -> None:
    if isinstance(value, list):
        state.extend(name, *value)
    else:
        state.change(**{name: value})


def preprocessing(current: data.Data | None) -> None:
    """Without ``current``, the settings left no term, and are shown so that they can be put right."""
    setup = state.setup()
    decided = current.matrix.preprocessing if current else setup.preprocessing
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if decided.language or not current:
            about = (
                "Sets the stop words, which are left out, and the stemmer, which merges the forms of a word."
            )
            label = "Language" if setup.language or setup.preset else "Language (guessed)"
            state.setting(
                st.selectbox,
                label,
                "language",
                shown=decided.language,
                options=list(LANGUAGES),
                format_func=str.capitalize,
                help=about,
                width=170,
            )
            words = ", ".join(setup.stop_words)
            state.control(
                st.text_input,
                "Your own stop words",
                "own-stop-words",
                words,
                _set_stop_words,
                placeholder="with commas between",
                width=260,
            )
        about = "A term must occur in this many training documents."
        state.setting(
            st.number_input, "Fewest documents", "min_df", shown=decided.min_df, help=about, width=170
        )
    with st.container(horizontal=True):
        if decided.language or not current:
            about = "scikit-learn's English stop words and the Porter stemmer, as in the Papers page."
            state.control(
                st.toggle,
                "Paper preset",
                "preset",
                bool(setup.preset) and setup.stem and setup.language in (None, "english"),
                lambda on: (
                    state.change(preset="paper", language=None, stem=True)
                    if on
                    else state.change(preset=None)
                ),
                help=about,
            )
            for label, name in (
                ("Stem", "stem"),
                ("Word pairs", "word_pairs"),
                ("Strip HTML", "strip_html"),
                ("Strip mail headers", "strip_headers"),
            ):
                state.setting(st.toggle, label, name)
        state.setting(st.toggle, "Leave out empty documents", "drop_empty")


def _set_stop_words(typed: str) -> None:
    state.change(stop_words=tuple(dict.fromkeys(typed.replace(",", " ").split())))


def preview(current: data.Data) -> None:
    """One document beside what becomes of it."""
    matrix = current.matrix
    number = st.number_input("Preview document", 1, int(matrix.rows[-1]) + 1, width=170)
    row = int(np.searchsorted(matrix.rows, number - 1))
    original = document_text(current.corpus, matrix, row)
    left, right = st.columns(2)
    with left.container(height=260):
        st.text(
            f"Document {matrix.rows[row] + 1:,}, class "
            f"{matrix.y[row]}\n\n{original[:PREVIEW_CHARACTERS]}{'…' * (len(original) > PREVIEW_CHARACTERS)}"
        )
    with right.container(height=260):
        if current.corpus.texts is None:
            st.text(
                ", ".join(
                    f"{matrix.terms[term]}: {weight:g}"
                    for term, weight in zip(row_terms(matrix.X, row)[:500], matrix.X[row].data, strict=False)
                )
            )
            return
        shown = {matrix.stems[term]: matrix.terms[term] for term in row_terms(matrix.X, row)}
        found = analyse(original, matrix.preprocessing)
        words, pairs = (
            [item for item in found if (" " in item[0]) == paired][:PREVIEW_WORDS] for paired in (False, True)
        )
        pieces = [
            piece
            for word, stem in words
            for piece in ((f" {shown[stem]} ", "") if stem in shown else (" ", word))
        ]
        kept_pairs = (
            [("Pairs:", [" · ".join(shown[stem] for _, stem in pairs if stem in shown)])] if pairs else []
        )
        widgets.quotes([(f"{counted(len(shown), 'distinct term')}:", pieces), *kept_pairs], tag="s")
    st.caption(
        "Struck-out words are stop words, or too rare. A stem is shown as its most common word. "
        "Long documents are cut short here."
    )


def samples(current: data.Data) -> None:
    left, right = st.columns(2)
    chosen = left.selectbox(
        "Documents of class",
        [None, *current.matrix.classes],
        format_func=lambda name: "every class" if name is None else name,
    )
    with right:
        dropped_classes()
    codes = current.matrix.codes
    if chosen is None:  # a few of each
        each = max(1, 100 // len(current.matrix.classes))
        rows = np.concatenate(
            [np.flatnonzero(codes == code)[:each] for code in range(len(current.matrix.classes))]
        )
    else:
        rows = np.flatnonzero(current.matrix.y == chosen)
    widgets.documents(current, rows, height=300)


def dropped_classes() -> None:
    classes = data.whole_corpus(state.setup()).classes
    dropped = tuple(name for name in state.setup().drop_classes if name in classes)
    state.setting(
        st.multiselect,
        "Drop classes",
        "drop_classes",
        shown=dropped,
        options=list(classes),
        select_all=False,
        placeholder="none",
    )
