"""What a browser tab holds: its `Visitor`, whose link is kept in the URL, and the jobs that it waits for."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.jobs.watchlist import Watchlist
from fsel.registry import UnknownMethod
from fsel.storage.workspace import Workspace
from fsel.study.links import Query
from fsel.study.sections import LOCAL
from fsel.study.spec import Spec
from fsel.ui import messages
from fsel.ui.workspace import served_corpus, visitors_workspace
from fsel.visitor.links import PARAMETERS
from fsel.visitor.shelf import Shelf
from fsel.visitor.visitor import Visitor

T = TypeVar("T")


def visitor() -> Visitor:
    """Return this tab's visitor. On the first call, it is made from the URL and the workspace."""
    if "visitor" not in st.session_state:
        workspace, served = visitors_workspace(), served_corpus()
        local_path = None if served in CATALOGUE else served
        st.session_state.visitor = Visitor(
            Shelf(workspace, local_path), _query(), LOCAL if local_path else served
        )
        if workspace:
            _tell_of_damage(workspace)
    return st.session_state.visitor


def spec() -> Spec:
    """Return the settings in force."""
    return visitor().spec


def workspace() -> Workspace | None:
    """Return the workspace, if this visitor has one."""
    return visitor().shelf.workspace


def watchlist() -> Watchlist:
    """Return the jobs that this tab is waiting for."""
    if "watchlist" not in st.session_state:
        st.session_state.watchlist = Watchlist()
    return st.session_state.watchlist


def last_of(role: str, key: Hashable, make: Callable[[], T]) -> T:
    """Keep one value for each role, and make it again only when its key changes."""
    kept = st.session_state.setdefault("last-of", {})
    if role not in kept or kept[role][0] != key:
        kept[role] = key, make()
    return kept[role][1]


def write_url(extra: Query, owned: tuple[str, ...]) -> None:
    """Put the visitor's link and ``extra`` in the URL. Parameters that are neither theirs nor ``owned`` stay."""
    shown = _query()
    foreign = {key: value for key, value in shown.items() if key not in (*owned, *PARAMETERS)}
    wanted = visitor().address | extra | foreign
    if wanted != shown:
        st.query_params.from_dict(wanted)


def _query() -> Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _tell_of_damage(workspace: Workspace) -> None:
    """Name the first file that can't be read. A run whose plug-in is not loaded today is no cause for alarm."""
    problems = [error for error in workspace.problems().values() if not isinstance(error, UnknownMethod)]
    if problems:
        more = f" In all, {len(problems)} files can't be read." if len(problems) > 1 else ""
        messages.tell(f"{problems[0]}{more} See Saved work, on the Corpus page.")
