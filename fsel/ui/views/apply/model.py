"""The Apply page's model: opening a saved one, one text through it, and its code."""

from functools import partial

import streamlit as st

from fsel.model.model import Model, model_from_bytes
from fsel.report.explanation import words_figure
from fsel.report.snippet import model_snippet
from fsel.report.stand_ins import stand_in_sentence, stand_ins_of
from fsel.study.data import Data
from fsel.study.sources import Upload
from fsel.text.excerpts import document_text
from fsel.ui import bar, components, keywords, loading, messages, state, text, widgets
from fsel.visitor.setup import MODEL_FILE
from fsel.wording import quoted

LONGEST_TEXT = 100_000  # characters
_EXAMPLE = 400


def opened(file_id: str) -> Model:
    """Open a saved model, and draw its bar. It takes the place of the corpus's until it is put away."""
    visitor = state.visitor()

    def read() -> Model:
        file = visitor.shelf.upload(file_id)
        return model_from_bytes(file.name, file.data)

    with st.container(key="bar", horizontal=True, vertical_alignment="center"):
        bar.chip(f"Saved model: {loading.corpus_name(file_id)}", partial(visitor.put_away, MODEL_FILE))
        model = state.last_of("saved model", file_id, read)
        text.caption(f"{model.summary()}, from {model.origin.corpus}.")
        bar.history()
    return model


def open_file(upload: Upload) -> None:
    """Put an uploaded model in use. A damaged one changes nothing."""
    with messages.telling_errors():
        model_from_bytes(upload.name, upload.data)
        state.visitor().use_file(MODEL_FILE, upload)


def one_text(model: Model, data: Data | None) -> None:
    """Label a typed text, and light the words that decided. Until one is typed, ``data`` gives an example."""
    label = "Type a text" if model.preprocessing else "Type a document's terms"
    # In a form, a text that was not yet sent would be lost on the way to another page.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_area(label, key="typed-text", height=68, persist_state="session")
        st.button("Label it", type="primary")
    if len(typed) > LONGEST_TEXT:
        text.error(f"This box takes up to {LONGEST_TEXT:,} characters. Upload a longer text as a file.")
        return
    shown, about = typed, ""
    if not typed.strip():
        if data is None:
            return
        shown = document_text(data.corpus, data.matrix, 0)[:_EXAMPLE]
        about = f"Until you type, this is from a document of class {quoted(data.matrix.y[:1])}. "
    explanation = model.explain(shown)
    st.markdown(f"**{text.literal(explanation.sentence())}**")
    st.html(widgets.scrolling("fsel-lit", "The text, with its deciding words", explanation.lit_text()))
    if explanation.words:
        components.chart(words_figure(explanation))
        about += "Of these two classes, blue words favour the label and orange ones the runner-up."
    text.caption(about)


def say_if_class_is_missing(data: Data) -> None:
    """Warn of a request to find a class that the corpus doesn't have. It came with a link, or the class was dropped."""
    if (asked := state.spec()["find_class"]) != data.spec["find_class"]:
        text.warning(f"This corpus has no class {quoted([asked])}, so the model is not set to find it.")


def warn_of_stand_ins(model: Model, data: Data) -> dict[str, str]:
    """Say so if the model relies on words that stand in for another column, and return its terms that have one."""
    if not data.corpus.columns:
        return {}
    stand_ins = stand_ins_of(model, keywords.of_single_words(data))
    if stand_ins:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(text.literal(stand_in_sentence(stand_ins)), width="content")
            st.page_link("pages/words.py", label="See Words for what to do →")
    return stand_ins


def code(data: Data) -> None:
    """Draw the folded program that trains the same model."""
    st.expander("Python that trains this model").code(model_snippet(data))
