"""The dashboard's navigation."""

import streamlit as st

from fsel.ui import server


def dashboard() -> None:
    from fsel.ui import frame

    st.set_page_config(page_title="fsel", layout="wide")
    pages = [  # app.css heads the analyst's pages, from Corpus, and the papers', from Explore
        st.Page("pages/lesson.py", title="Lesson", default=True),
        st.Page("pages/corpus.py", title="Corpus"),
        st.Page("pages/words.py", title="Words"),
        st.Page("pages/apply.py", title="Apply"),
        st.Page("pages/explore.py", title="Explore"),
        st.Page("pages/compare.py", title="Compare"),
        st.Page("pages/class_specific.py", title="Class-specific", url_path="class-specific"),
        st.Page("pages/papers.py", title="Papers"),
    ]
    frame.show(st.navigation(pages, position="top"))


# With a plain script, Streamlit would run a deep link's page without this file.
app = st.App(dashboard, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
