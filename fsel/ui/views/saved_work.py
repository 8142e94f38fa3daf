"""The workspace's runs and files, to name, reopen, set side by side and delete."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from fsel.errors import InputError
from fsel.report import saved_runs
from fsel.storage.workspace import SavedRun, Workspace
from fsel.study.computation import ENSEMBLE_RUN
from fsel.study.sections import LOCAL, UPLOAD, is_file_id
from fsel.ui import controls, loading, messages, state, text, widgets
from fsel.ui.runs import show_earlier
from fsel.visitor.setup import CORPUS_FILE, MODEL_FILE, NEW_FILE, TEST_FILE

_IS_OPEN, _TICKED, _ROWS_SHOWN = "saved-work-is-open", "saved-work-ticked", "saved-work-rows"
_ROWS_AT_FIRST = 8
_LONGEST_NAME = 80
_ROLES = {CORPUS_FILE: "Open", TEST_FILE: "Test on it", NEW_FILE: "Label it", MODEL_FILE: "Use the model"}


def button() -> None:
    """Draw the button that opens the dialog. Without a workspace there are no runs, and it lists this tab's files."""
    has_workspace = state.workspace() is not None
    if not has_workspace and not state.visitor().shelf.files():
        return
    title = "Saved work" if has_workspace else "Files"
    st.button(title, on_click=st.session_state.update, args=[{_IS_OPEN: True}])
    if is_open():  # so that it stays open through the reruns that a finishing job causes
        st.dialog(title, width="large", on_dismiss=_close)(_dialog)()


def is_open() -> bool:
    """Tell whether the dialog is over the page."""
    return bool(st.session_state.get(_IS_OPEN))


def _close() -> None:
    st.session_state[_IS_OPEN] = False


def _dialog() -> None:
    if messages.are_waiting():  # something has just failed
        _close()
        st.rerun()
    if not (workspace := state.workspace()):
        _files()
        st.caption("They last until you reload or close this tab.")
        return
    widgets.tabs("saved-work-tab", {"Runs": partial(_runs, workspace), "Files": _files})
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
        with messages.telling_errors():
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
        why = _why_it_cant_open(run)
        if st.button("Open", key=f"open-{run_id}", disabled=bool(why), help=why and text.literal(why)):
            _open(run)
        _delete_button(run_id, partial(workspace.delete_run, run))


def _why_it_cant_open(run: SavedRun) -> str | None:
    """Name the file that a run needs and that is not here. Its scores can still be set side by side."""
    corpus, shelf = run.spec["corpus"], state.visitor().shelf
    if corpus == LOCAL and loading.corpus_name(LOCAL) != run.corpus_name:
        return "Start fsel with --corpus and its file to open this."
    test_files = run.link.get(TEST_FILE, []) if run.spec["test"] == UPLOAD else []
    for file_id in filter(is_file_id, (corpus, *run.spec["also_on"], *test_files)):
        if file_id not in shelf.files():
            name = shelf.name_of_deleted(file_id) or "its file"
            return f"This run needs {name}, which has been deleted. Upload it again, or tick the run for its scores."
    return None


def _open(run: SavedRun) -> None:
    state.visitor().open_run(run.link)
    if not run.is_current:
        sweep = run.spec.trial.sweep
        show_earlier(f"sweep-{sweep}" if sweep else run.kind, run)
    _close()
    if run.kind != ENSEMBLE_RUN:
        st.switch_page("pages/compare.py")
    widgets.open_tab("ensemble-tab", "Sweeps" if run.spec.trial.sweep else "Against baselines")
    st.switch_page("pages/class_specific.py")


def _files() -> None:
    visitor = state.visitor()
    if not (files := list(visitor.shelf.files().values())):
        st.markdown("No file has been uploaded yet.")
    for file in reversed(files):
        name, details, buttons = st.columns([4, 4, 4], vertical_alignment="center")
        name.markdown(text.literal(file.name))
        details.caption(f"{saved_runs.when(file.saved)} · {max(1, file.size // 1000):,} KB")
        with buttons, st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
            for role in file.roles:
                if st.button(_ROLES[role], key=f"open-{file.id}-{role}"):
                    _open_file(file.id, role)
            _delete_button(file.id, partial(visitor.delete_file, file.id))


def _open_file(file_id: str, role: str) -> None:
    """Put a file to one of its uses, and go to the page for that. Only a corpus leaves the corpus that is open."""
    visitor = state.visitor()
    _close()
    with messages.telling_errors():
        upload = visitor.shelf.upload(file_id)
        if role == CORPUS_FILE:
            visitor.add_corpus(upload)
        else:
            visitor.use_file(role, upload)
    st.switch_page(
        {CORPUS_FILE: "pages/corpus.py", TEST_FILE: "pages/compare.py"}.get(role, "pages/apply.py")
    )


def _delete_button(key: str, delete: Callable[[], None]) -> None:
    with st.popover("Delete", key=f"ask-{key}"):
        is_confirmed = st.button("Delete it for good", key=f"delete-{key}", type="primary")
    if is_confirmed:
        with messages.telling_errors():
            delete()
        st.rerun()
