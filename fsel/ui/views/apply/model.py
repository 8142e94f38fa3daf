"""The Apply page's model: its settings, one text through it, and how far to trust it."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.classifiers.linear_model import why_no_model
from fsel.model.file import dumps
from fsel.model.model import Model, model_from_bytes
from fsel.model.training import HeldOut
from fsel.registry import CLASSIFIERS, FOR_MODELS, classifier_label
from fsel.report.explanation import words_figure
from fsel.report.labelled import trust_caption, trust_figure, trust_sentence
from fsel.report.snippet import model_snippet
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.sources import Upload
from fsel.text.excerpts import document_text
from fsel.ui import bar, components, controls, loading, messages, results, runs, state, text, waiting, widgets
from fsel.ui.views import hold_out
from fsel.ui.views.comparison_charts import so_far
from fsel.visitor.setup import MODEL_FILE
from fsel.wording import quoted

LONGEST_TEXT = 100_000  # characters
_EXAMPLE = 400


def settings() -> Any:
    """Draw the page's bar, and return the place in it that `hold_out.choose` fills."""
    spec = state.spec()
    with bar.row(groups=False):
        bar.fef()
        bar.selector_and_size()
        controls.control(
            st.selectbox,
            "Classifier",
            "model-classifier",
            spec.model_classifier,
            _choose_classifier,
            options=FOR_MODELS,
            format_func=classifier_label,
            width=135 + 7 * len(classifier_label(spec.model_classifier)),
        )
        in_bar = hold_out.place()
    for name in spec.comparison.classifiers:
        if name not in FOR_MODELS:
            st.caption(
                f"Compare has {CLASSIFIERS[name].label}, which a model can't use: {why_no_model(name)}."
            )
    return in_bar


def _choose_classifier(name: str) -> None:
    """Put a classifier in the place of the model's. Any others that Compare has stay there."""
    spec = state.spec()
    others = [other for other in spec["classifiers"] if other not in (name, spec.model_classifier)]
    state.visitor().change(classifiers=(name, *others))


def trained(data: Data) -> Model:
    """Wait for the model that the settings describe."""
    return waiting.result(compute.model(results.exploration(data), data.spec.model_classifier))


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
        typed = st.text_area(label, key="typed-text", height=90, persist_state="session")
        st.button("Label it", type="primary")
    if len(typed) > LONGEST_TEXT:
        text.error(f"This box takes up to {LONGEST_TEXT:,} characters. Upload a longer text as a file.")
        return
    shown, about = typed, ""
    if not typed.strip():
        if data is None:
            return
        shown = document_text(data.corpus, data.matrix, 0)[:_EXAMPLE]
        about = f"Until you type, this is from a training document of class {quoted(data.matrix.y[:1])}. "
    explanation = model.explain(shown)
    text.answer(explanation.sentence())
    st.html(widgets.scrolling("fsel-lit", "The text, with its deciding words", explanation.lit_text()))
    if explanation.words:
        components.chart(words_figure(explanation))
        about += "Of these two classes, blue words favour the label and orange ones the runner-up."
    text.caption(about)


def trust(data: Data) -> None:
    """Show how the model does on held-out documents."""
    scoring = compute.model_score(data)
    button, about = "Score it on held-out documents", "How often is it right, and does it know when it isn't?"
    runs.on_request("trust", scoring, button, about, _draw_trust, at_once=not scoring.is_slow)


def _draw_trust(held_out: HeldOut) -> None:
    text.answer(so_far(held_out.result) + trust_sentence(held_out))
    components.chart(trust_figure(held_out))
    text.caption(" ".join([trust_caption(held_out), *held_out.result.notes]))


def downloads(model: Model, data: Data) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Model (JSON)", partial(dumps, model), "model.json", "application/json", on_click="ignore"
        )
        text.caption(f"{model.summary()}. To use it: fsel predict model.json FILE -o labelled.csv")
    st.expander("Python that trains this model").code(model_snippet(data))
