"""What is in my data, and was it read correctly?"""

import streamlit as st

from fsel.corpus.readers.log import ReadError
from fsel.errors import InputError
from fsel.ui import data, state, text, widgets
from fsel.ui.views import corpus, experiments, reading


def main() -> None:
    headline, upload = st.columns([3, 2], gap="medium")
    with upload:
        reading.uploader()
    experiments.banner(with_results=True)
    with headline:
        if not widgets.corpus_ready():
            return
    try:
        whole = data.whole_corpus(state.spec())
    except ReadError as error:
        with headline:
            text.error(str(error))
        reading.overrides(error.decisions)
        return
    try:
        current = data.prepare(state.spec())
    except InputError as error:
        with headline:
            text.error(str(error))
        reading.overrides(whole.decisions)
        corpus.preprocessing(None)
        corpus.dropped_classes()
        return

    with headline:
        corpus.summary(current)
    text.notes([*current.corpus.notes, *current.matrix.notes])
    chart, findings = st.columns([3, 2], gap="medium")
    with chart:
        corpus.class_sizes(current)
    with findings:
        corpus.health(current)
    if whole.decisions:
        st.subheader("How it was read", anchor=False)
        reading.overrides(whole.decisions)
    st.subheader("From text to terms", anchor=False)
    corpus.preprocessing(current)
    corpus.preview(current)
    st.subheader("Documents", anchor=False)
    corpus.samples(current)


main()
