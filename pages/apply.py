"""What does it make of new documents, and what do I hand over?"""

import streamlit as st

from fsel.ui import loading, state, widgets
from fsel.ui.views import experiments, handing_over, hold_out
from fsel.ui.views.apply import model, new_rows


def with_the_corpus() -> None:
    in_bar = model.settings()
    experiments.banner()
    if not widgets.corpus_ready():
        return
    data = loading.prepare(state.spec())
    widgets.say_what_cannot_act(data)
    left, right = st.columns(2, gap="medium")
    with right:
        scored = hold_out.choose(data, in_bar)
    trained = model.trained(data)
    with left:
        model.one_text(trained, data)
    with right:
        if scored:
            model.trust(scored)
        new_rows.uploader()
    new_rows.show(trained, right)
    st.subheader("Hand it over", anchor=False)
    if scored:
        handing_over.report(scored)
    model.downloads(trained, scored or data.change(test=None))


def with_a_saved_model(file_id: str) -> None:
    opened = model.opened(file_id)
    left, right = st.columns(2, gap="medium")
    with left:
        model.one_text(opened, None)
    with right:
        new_rows.uploader()
    new_rows.show(opened, right)


if saved := state.visitor().setup.model_file:
    with_a_saved_model(saved)
else:
    with_the_corpus()
