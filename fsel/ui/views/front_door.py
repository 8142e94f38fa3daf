"""The way in for someone who came with a file, and on from each of the analyst's pages to the next."""

from typing import Any

import streamlit as st

_WHAT_IT_DOES = "**fsel** finds the few words that sort your texts, and says how far to trust them."
_ASKS_FOR_A_FILE = "start"  # in the URL of Corpus


def show() -> None:
    """Draw fsel's name, what it does, and the link that asks for a file."""
    with st.container(key="front-door", horizontal=True, vertical_alignment="center", gap="small"):
        st.markdown(
            _WHAT_IT_DOES,
            width="content",
        )
        lead_on("pages/corpus.py", "Analyse my file", query_params={_ASKS_FOR_A_FILE: "upload"})


def lead_on(page: str, label: str, **options: Any) -> None:
    """Draw a link that looks like the page's main button."""
    st.container(key="lead-on", width="content").page_link(page, label=f"{label} →", **options)


def is_asking_for_a_file() -> bool:
    return _ASKS_FOR_A_FILE in st.query_params


def stop_asking() -> None:
    st.query_params.pop(_ASKS_FOR_A_FILE, None)
