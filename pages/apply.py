"""How good is the best small model, and what do I hand over?"""

import streamlit as st

from fsel.model.splitting import USUAL_FOLDS
from fsel.report.corrections import before_corrections
from fsel.report.model import answer, how_it_was_scored
from fsel.study.data import for_model
from fsel.study.modelling import model_folds
from fsel.study.sections import WAYS_TO_HOLD_OUT
from fsel.ui import loading, state, text, waiting, widgets
from fsel.ui.views import experiments, handing_over, hold_out
from fsel.ui.views.apply import downloads, inside, model, new_rows, settings, training


def with_the_corpus() -> None:
    in_bar = settings.show()
    experiments.banner()
    if not widgets.corpus_ready():
        return
    data = loading.prepare(state.spec())
    n_folds = model_folds(data.spec.for_model()) or USUAL_FOLDS
    with_hold_out = hold_out.choose(
        data, in_bar, f"{n_folds} folds"
    )  # None while a test file or an answer is missing
    model_data = for_model(with_hold_out or data.change(**dict.fromkeys(WAYS_TO_HOLD_OUT)), waiting.result)
    widgets.say_what_cannot_act(model_data)
    model.say_if_class_is_missing(model_data)
    if not (trained := training.trained(model_data)):
        new_rows.uploader()
        return

    training.show_answer(trained)
    if sentence := before_corrections(trained, model_data):
        st.markdown(sentence)
    stand_ins = model.warn_of_stand_ins(trained.model, data)
    left, right = st.columns(2, gap="medium")
    with left:
        training.show_sizes(trained)
    with right:
        model.one_text(trained.model, model_data)
    inside.show(trained.model, trained, model_data, stand_ins)

    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Hand it over", anchor=False)
        downloads.show(model_data, trained)
        if with_hold_out:
            handing_over.report(with_hold_out)
    with right:
        st.subheader("Label a file", anchor=False)
        new_rows.uploader()
    new_rows.show(trained.model, right)
    model.code(model_data)


def with_a_saved_model(file_id: str) -> None:
    opened = model.opened(file_id)
    if opened.held_out:
        text.answer(answer(opened))
        text.caption(how_it_was_scored(opened.held_out))
    left, right = st.columns(2, gap="medium")
    with left:
        model.one_text(opened, None)
    with right:
        new_rows.uploader()
        downloads.exports(lambda: opened)
    new_rows.show(opened, right)
    inside.show(opened)


if saved := state.visitor().setup.model_file:
    with_a_saved_model(saved)
else:
    with_the_corpus()
