"""What does it make of new documents, and what do I hand over?"""

import streamlit as st

from fsel.study.sources import Upload
from fsel.ui import data, state, widgets
from fsel.ui.corpus_state import MODEL_FILE
from fsel.ui.views import experiments, handing_over, hold_out
from fsel.ui.views.apply import model, new_rows


def with_the_corpus() -> None:
    in_bar = model.settings()
    experiments.banner()
    if not widgets.corpus_ready():
        return
    current = data.prepare(state.spec())
    widgets.say_what_cannot_act(current)
    left, right = st.columns(2, gap="medium")
    with right:
        scored = hold_out.choose(current, in_bar)
    trained = model.trained(current)
    with left:
        model.one_text(trained, current)
    with right:
        if scored:
            model.trust(scored)
        new_rows.uploader()
    new_rows.show(trained, current.spec.for_model().key, right)
    st.subheader("Hand it over", anchor=False)
    if scored:
        handing_over.report(scored)
    model.downloads(trained, current)


def with_a_saved_model(file: Upload) -> None:
    opened = model.opened(file)
    left, right = st.columns(2, gap="medium")
    with left:
        model.one_text(opened, None)
    with right:
        new_rows.uploader()
    new_rows.show(opened, file.id, right)


if saved := state.current().files.get(MODEL_FILE):
    with_a_saved_model(saved)
else:
    with_the_corpus()
