"""Renaming, merging and dropping classes."""

from collections.abc import Sequence

import streamlit as st

from fsel.corpus.corpus import Corpus
from fsel.corpus.editing import members_of_classes
from fsel.corpus.labels import label_key
from fsel.errors import InputError
from fsel.study.edits import class_names, renaming
from fsel.ui import loading, messages, state
from fsel.ui.views.corpus.editing import check
from fsel.wording import quoted, shortened

_CHOSEN, _NAME = "chosen-classes", "new-class-name"
_LONGEST_USUAL_NAME = 60


def form(menu: str) -> None:
    """Draw the form, in the popover whose key is ``menu``. That closes once a change is made."""
    try:
        whole, sizes = loading.whole_corpus(state.spec()), loading.edited_corpus(state.spec()).classes
    except InputError:  # the page tells it
        return

    def submit(drops: bool) -> None:
        chosen = [name for name in st.session_state[_CHOSEN] if name in sizes]
        st.session_state[menu] = False
        with messages.telling_errors():
            if not chosen:
                raise InputError("Choose one class or several first.")
            if drops:
                check(whole, drop_classes=(*state.spec()["drop_classes"], *chosen))
                state.visitor().extend("drop_classes", *chosen)
            else:
                merge(whole, chosen, st.session_state[_NAME])

    boxes = st.form("form-classes", clear_on_submit=True, border=False)
    with boxes, st.container(horizontal=True, gap="xsmall"):  # at the top, as the menu's height changes
        st.multiselect(
            "Classes",
            list(sizes),
            format_func=lambda name: f"{name} ({sizes[name]:,})",
            key=_CHOSEN,
            placeholder="one, or several",
            select_all=False,
            wrap=True,
        )
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
            st.text_input("Their new name", key=_NAME, width=140, autocomplete="off")
            st.form_submit_button("Merge or rename", on_click=submit, args=[False])
            st.form_submit_button("Drop", on_click=submit, args=[True])


def merge(whole: Corpus, chosen: Sequence[str], name: str = "") -> None:
    """Give some classes one name. Without one, they get their own names joined."""
    if len(chosen) == 1 and not name.strip():
        raise InputError("Type the class's new name, or choose several classes to merge.")
    name = " ".join(name.split()) or shortened(" + ".join(chosen), _LONGEST_USUAL_NAME)
    if label_key(name) in map(label_key, state.spec()["drop_classes"]):
        raise InputError(
            f"A dropped class is called {quoted([name])}. Bring it back first, or choose another name."
        )
    members = members_of_classes(class_names(whole, state.spec()))
    names = {old: name for present in chosen for old in members[present]}
    check(whole, **renaming(state.spec(), names))
    state.visitor().rename_classes(names)
