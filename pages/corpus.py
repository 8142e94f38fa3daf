"""What is in my data, and was it read correctly?"""

import streamlit as st

from fsel.corpus.read_log import ReadError
from fsel.errors import InputError
from fsel.report.corpus import first_rows_table, table_with_roles
from fsel.ui import bar, loading, state, text, widgets
from fsel.ui.views import experiments, reading, saved_work
from fsel.ui.views.corpus import health, overview


def main() -> None:
    left, right = st.columns([5, 3], gap="medium")
    with left:
        with bar.row():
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
        reading.corpus_overrides(error.decisions)
        return
    reading.label_question(whole.decisions)
    reading.first_rows(first_rows_table(whole))
    reading.corpus_overrides(whole.decisions)
    answer, notes = headline.empty(), st.empty()
    chart, findings = st.columns(2, gap="medium")
    spec = state.spec()
    sizes = {name: size for name, size in whole.classes.items() if name not in spec["drop_classes"]}
    are_sizes_final = bool(sizes) and not spec["drop_empty"]
    if are_sizes_final:
        with chart:
            overview.class_sizes(sizes)

    def show_what_is_known() -> None:
        with answer.container():
            overview.summary(whole.name, sizes)
        with notes.container():
            text.notes(whole.notes)

    try:
        data = loading.prepare(spec, meanwhile=show_what_is_known)
    except InputError as error:
        with answer.container():
            text.error(str(error))
        overview.preprocessing(None)
        overview.dropped_classes()
        return

    with answer.container():
        overview.summary(data.corpus.name, data.matrix.sizes, len(data.matrix.terms))
    with notes.container():
        text.notes(data.notes)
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


main()
