"""The workspace's runs and files, to name, reopen, set side by side and delete."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from fsel.errors import InputError
from fsel.report import saved_runs
from fsel.storage.items import Item
from fsel.storage.workspace import ENSEMBLE_RUN, UPLOADS, SavedRun, Workspace
from fsel.study.spec import LOCAL, UPLOAD
from fsel.ui import controls, state, text, widgets
from fsel.ui.corpus_state import CORPUS_FILE, MODEL_FILE, NEW_FILE, TEST_FILE
from fsel.ui.runs import show_earlier

_IS_OPEN, _TICKED, _ROWS_SHOWN = "saved-work-is-open", "saved-work-ticked", "saved-work-rows"
_ROWS_AT_FIRST = 8
_LONGEST_NAME = 80
_ROLES = {CORPUS_FILE: "Open", TEST_FILE: "Test on it", NEW_FILE: "Label it", MODEL_FILE: "Use the model"}


def button() -> None:
    """The dialog stays open through the reruns that a finishing job causes."""
    if workspace := state.visitor().workspace:
        st.button("Saved work", on_click=st.session_state.update, args=[{_IS_OPEN: True}])
        if st.session_state.get(_IS_OPEN):
            _dialog(workspace)


def _close() -> None:
    st.session_state[_IS_OPEN] = False


@st.dialog("Saved work", width="large", on_dismiss=_close)
def _dialog(workspace: Workspace) -> None:
    if state.has_unshown_messages():  # something has just failed
        _close()
        st.rerun()
    widgets.tabs("saved-work-tab", {"Runs": partial(_runs, workspace), "Files": partial(_files, workspace)})
    for path, problem in workspace.problems().items():
        with st.container(horizontal=True, vertical_alignment="center"):
            text.warning(str(problem))
            _delete_button(path.name, partial(workspace.delete, path))
    text.caption(f"It is kept on this machine, in {workspace.folder}")


def _runs(workspace: Workspace) -> None:
    runs = workspace.runs()
    if not runs:
        st.markdown("No run has finished yet. Each comparison is kept here as it does.")
        return
    ticked: list[str] = st.session_state.setdefault(_TICKED, [])
    shown = st.session_state.get(_ROWS_SHOWN, _ROWS_AT_FIRST)
    with st.container(height=300 if len(runs) > 4 else "content", border=False, gap="xsmall"):
        for run in sorted(runs, key=lambda run: not run.name)[:shown]:
            _run_row(workspace, run, ticked)
        if len(runs) > shown:
            more = {_ROWS_SHOWN: shown + 3 * _ROWS_AT_FIRST}
            st.button(f"Show more of the {len(runs):,}", on_click=st.session_state.update, args=[more])
    by_id = {run.item.id: run for run in runs}
    if not (chosen := [by_id[run_id] for run_id in ticked if run_id in by_id]):
        st.caption("Tick runs to set them side by side. Type in a box to name one; named runs come first.")
        return
    try:
        st.dataframe(
            saved_runs.side_by_side(chosen, state.spec().verdict.measure),
            hide_index=True,
            row_height=28,
            height="content",
        )
    except InputError as error:
        text.error(str(error))


def _run_row(workspace: Workspace, run: SavedRun, ticked: list[str]) -> None:
    run_id, title = run.item.id, saved_runs.title(run)

    def rename(name: str) -> None:
        with state.telling_errors():
            workspace.rename_run(run, name.strip())

    def tick(is_on: bool) -> None:
        ticked[:] = [other for other in ticked if other != run_id]
        if is_on:
            ticked.append(run_id)

    name, details, buttons = st.columns([5, 6, 2.4], vertical_alignment="center")
    with details:
        text.caption(saved_runs.details(run))
    with name, st.container(horizontal=True, vertical_alignment="center"):
        hidden = {"label_visibility": "collapsed"}
        controls.control(st.checkbox, "Set side by side", f"tick-{run_id}", run_id in ticked, tick, **hidden)
        box = {"placeholder": title, "max_chars": _LONGEST_NAME}
        controls.control(
            st.text_input, "Name of the run", f"name-{run_id}", run.name, rename, **box, **hidden
        )
    with buttons, st.container(horizontal=True, gap="xsmall"):
        is_elsewhere = run.spec.corpus.name == LOCAL and not _is_served(run)
        why = "Start fsel with --corpus and its file to open this." if is_elsewhere else None
        if st.button("Open", key=f"open-{run_id}", disabled=is_elsewhere, help=why):
            _open(run)
        _delete_button(run_id, partial(workspace.delete_run, run))


def _is_served(run: SavedRun) -> bool:
    local = state.visitor().local
    return local is not None and local.name == run.corpus_name


def _open(run: SavedRun) -> None:
    state.open_link(run.link)
    if not run.is_current:
        sweep = run.spec.trial.sweep
        show_earlier(f"sweep-{sweep}" if sweep else run.kind, run)
    _close()
    if run.kind != ENSEMBLE_RUN:
        st.switch_page("pages/compare.py")
    widgets.open_tab("ensemble-tab", "Sweeps" if run.spec.trial.sweep else "Against baselines")
    st.switch_page("pages/class_specific.py")


def _files(workspace: Workspace) -> None:
    if not (items := workspace.items(UPLOADS)):
        st.markdown("No file has been uploaded yet.")
    for item in items:
        name, details, buttons = st.columns([4, 4, 4], vertical_alignment="center")
        name.markdown(text.literal(item.about["name"]))
        details.caption(f"{saved_runs.when(item.saved)} · {max(1, item.size // 1000):,} KB")
        with buttons, st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
            for role in item.about["roles"]:
                if st.button(_ROLES[role], key=f"open-{item.id}-{role}"):
                    _open_file(workspace, item, role)
            _delete_button(item.id, partial(_delete_file, workspace, item.id))


def _open_file(workspace: Workspace, item: Item, role: str) -> None:
    """A file that is no corpus goes with the corpus that is open."""
    _close()
    with state.telling_errors():
        if role == CORPUS_FILE:
            state.use_upload(workspace.upload(item.id))
        else:
            state.current().files[role] = workspace.upload(item.id)
        if role == TEST_FILE:
            state.change(test=UPLOAD)
    st.switch_page(
        {CORPUS_FILE: "pages/corpus.py", TEST_FILE: "pages/compare.py"}.get(role, "pages/apply.py")
    )


def _delete_file(workspace: Workspace, upload_id: str) -> None:
    workspace.delete_upload(upload_id)
    state.forget_file(upload_id)


def _delete_button(key: str, delete: Callable[[], None]) -> None:
    with st.popover("Delete", key=f"ask-{key}"):
        is_confirmed = st.button("Delete it for good", key=f"delete-{key}", type="primary")
    if is_confirmed:
        with state.telling_errors():
            delete()
        st.rerun()
