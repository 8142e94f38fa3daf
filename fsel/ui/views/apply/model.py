"""The Apply page's model: its settings, one text through it, and how far to trust it."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.classifiers.linear_model import why_no_model
from fsel.model.file import dumps
from fsel.model.model import Model, model_from_bytes
from fsel.model.training import HeldOut, model_on
from fsel.registry import CLASSIFIERS, FOR_MODELS, classifier_label
from fsel.report.explanation import words_figure
from fsel.report.labelled import trust_caption, trust_figure, trust_sentence
from fsel.report.snippet import model_snippet
from fsel.study.comparing import estimated_seconds
from fsel.study.scoring import score_model
from fsel.study.sources import Upload
from fsel.text.excerpts import document_text
from fsel.ui import bar, components, controls, data, results, runs, state, text, waiting, widgets
from fsel.ui.corpus_state import MODEL_FILE
from fsel.ui.tasks import Task
from fsel.ui.views import hold_out
from fsel.ui.views.comparison_charts import so_far
from fsel.wording import quoted

LONGEST_TEXT = 100_000  # characters
_EXAMPLE = 400


def settings() -> Any:
    """Returns the place for `hold_out.choose`."""
    spec = state.spec()
    with bar.row(groups=False):
        bar.fef()
        bar.selector_and_size()
        controls.control(
            st.selectbox,
            "Classifier",
            "model-classifier",
            spec.model_classifier,
            lambda name: state.change(classifiers=(name,)),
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


def trained(current: data.Data) -> Model:
    spec = current.spec.for_model()
    found = results.exploration(current.matrix, spec, "own")
    work = partial(
        model_on, current.matrix, found.terms, spec["selector"], spec["fef"], spec.model_classifier
    )
    return waiting.result(Task("Training the model", spec, work, files=current.corpus.name))


def opened(file: Upload) -> Model:
    """A saved model takes the place of the corpus's until it is put away."""
    with st.container(key="bar", horizontal=True, vertical_alignment="center"):
        st.button(
            f"{text.literal(f'Saved model: {file.name}')} ✕",
            key="chip-model",
            on_click=state.put_away,
            args=[MODEL_FILE],
        )
        model = results.last_of("saved model", file.id, partial(model_from_bytes, file.name, file.data))
        text.caption(f"{model.summary()}, from {model.origin.corpus}.")
    return model


def open_file(upload: Upload) -> None:
    """A damaged one changes nothing."""
    with state.telling_errors():
        model_from_bytes(upload.name, upload.data)
        state.use_file(MODEL_FILE, upload)


def one_text(model: Model, current: data.Data | None) -> None:
    label = "Type a text" if model.preprocessing else "Type a document's terms"
    with st.form("one-text", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_area(label, key="typed-text", height=90, persist_state="session")
        st.form_submit_button("Label it", type="primary")
    if len(typed) > LONGEST_TEXT:
        text.error(f"This box takes up to {LONGEST_TEXT:,} characters. Upload a longer text as a file.")
        return
    shown, about = typed, ""
    if not typed.strip():
        if current is None:
            return
        shown = document_text(current.corpus, current.matrix, 0)[:_EXAMPLE]
        about = f"Until you type, this is from a training document of class {quoted(current.matrix.y[:1])}. "
    explanation = model.explain(shown)
    text.answer(explanation.sentence())
    st.html(widgets.scrolling("fsel-lit", "The text, with its deciding words", explanation.lit_text()))
    if explanation.words:
        components.chart(words_figure(explanation))
        about += "Of these two classes, blue words favour the label and orange ones the runner-up."
    text.caption(about)


def trust(current: data.Data) -> None:
    spec = current.spec.for_scoring_the_model()
    is_quick = estimated_seconds(current.matrix, spec) < results.AT_ONCE_SECONDS
    work = partial(score_model, current.scored_matrix, spec)
    task = Task("Scoring the model", spec, work, stepwise=True, slow=not is_quick)
    about = "How often is it right, and does it know when it isn't?"
    runs.on_request("trust", task, "Score it on held-out documents", about, _draw_trust, at_once=is_quick)


def _draw_trust(held_out: HeldOut) -> None:
    text.answer(so_far(held_out.result) + trust_sentence(held_out))
    components.chart(trust_figure(held_out))
    text.caption(" ".join([trust_caption(held_out), *held_out.result.notes]))


def downloads(model: Model, current: data.Data) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Model (JSON)", partial(dumps, model), "model.json", "application/json", on_click="ignore"
        )
        text.caption(f"{model.summary()}. To use it: fsel predict model.json FILE -o labelled.csv")
    st.expander("Python that trains this model").code(model_snippet(current.spec, current.corpus.name))
