"""What is in my data, was it read correctly, and are its labels right?"""

import streamlit as st

from fsel.corpus.read_log import ReadError
from fsel.errors import InputError
from fsel.report.corpus import first_rows_table, table_with_roles
from fsel.ui import bar, loading, state, text, widgets
from fsel.ui.views import dates, experiments, front_door, reading, saved_work
from fsel.ui.views.corpus import classes, health, overview, review, rows

CLASSES_MENU = "classes-menu"


def main() -> None:
    left, right = st.columns([5, 3], gap="medium")
    with left:
        with bar.row():
            classes_menu = st.popover("Classes", key=CLASSES_MENU, on_change="rerun")
            rows_menu = rows.menu()
            review.button()
            saved_work.button()
        headline = st.container()
    with right:
        reading.uploader()
    experiments.banner(with_results=True)
    with headline:
        if not widgets.corpus_ready():
            return
    try:
        whole = loading.whole_corpus(state.spec())
    except ReadError as error:
        with headline:
            text.error(str(error))
        reading.label_question(error.decisions)
        if error.first_rows:
            reading.first_rows(table_with_roles(error.first_rows, error.decisions))
        reading.corpus_overrides(error.decisions, has_failed=True)
        return
    if classes_menu.open:
        with classes_menu, st.container(width=680):
            classes.form(CLASSES_MENU)
    if rows_menu.open:
        with rows_menu, st.container(width=680):
            rows.form(whole)
    reading.label_question(whole.decisions)
    reading.first_rows(first_rows_table(whole))
    with st.container(horizontal=True, vertical_alignment="bottom", horizontal_alignment="right"):
        reading.corpus_overrides(whole.decisions)
        front_door.lead_on("pages/words.py", "Next: the words that mark each class")
    answer, notes = headline.empty(), st.empty()
    chart, findings = st.columns(2, gap="medium")
    spec = state.spec()
    try:
        corpus = loading.edited_corpus(spec)
    except InputError as error:
        with answer.container():
            dates.ask_or_tell(error)
        return
    are_sizes_final = not spec["drop_empty"]
    if are_sizes_final:
        with chart:
            overview.class_sizes(corpus.classes)

    def show_what_is_known() -> None:
        with answer.container():
            overview.summary(corpus.name, corpus.classes)
        with notes.container():
            text.notes(corpus.notes)

    try:
        data = loading.prepare(spec, meanwhile=show_what_is_known)
    except InputError as error:
        with answer.container():
            text.error(str(error))
        overview.preprocessing(None)
        return

    with answer.container():
        overview.summary(data.corpus.name, data.matrix.sizes, len(data.matrix.terms))
    with notes.container():
        text.notes(data.notes)
        widgets.say_what_cannot_act(data, ())
    if not are_sizes_final:
        with chart:
            overview.class_sizes(data.matrix.sizes)
    with findings:
        health.show(data)
    st.subheader("From text to terms", anchor=False)
    overview.preprocessing(data)
    overview.preview(data)
    st.subheader("Documents", anchor=False)
    overview.samples(data)


def ask_for_a_file() -> None:
    with st.container(key="ask-for-a-file", width=720):
        text.answer("Bring a file with a column of texts, and a column that says the class of each.")
        st.markdown(
            "CSV, Excel, JSON and a zip of folders all work. You will see how it was read, then the words that mark "
            "each class, and then a model and a report to hand over."
        )
        reading.uploader()
        st.button("No file at hand? Look at an example", type="tertiary", on_click=front_door.stop_asking)


if front_door.is_asking_for_a_file():
    ask_for_a_file()
elif review.is_open():
    review.show()
else:
    main()
