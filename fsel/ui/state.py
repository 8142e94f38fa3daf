"""One visitor's settings and files. They hold across pages, and are kept in the URL and in any workspace."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.errors import InputError
from fsel.jobs.store import Store
from fsel.registry import UnknownMethod
from fsel.storage.workspace import Workspace
from fsel.study import CORPUS_VARIABLE, links
from fsel.study.sources import Source, Upload, path_source
from fsel.study.spec import LOCAL, UPLOAD, Spec
from fsel.ui.corpus_state import CORPUS_FILE, PARAMETERS, CorpusState, from_link, to_link
from fsel.ui.workspace import is_kept_out, served_corpus, visitors_workspace


@dataclass
class Visitor:
    corpora: dict[str, CorpusState]  # so that coming back to one finds it as it was left
    corpus: str
    messages: list[str]  # about a link or a file that could not be opened whole
    workspace: Workspace | None
    kept_link: links.Query  # the settings as they were last written to the workspace, or opened
    messages_shown_at: tuple[str, Spec] | None = None  # the page and the settings
    id: str = field(default_factory=secrets.token_hex)
    store: Store = field(default_factory=lambda: Store(large=7, small=40))  # for work on an upload
    local: Source | None = None  # what ``fsel --corpus`` named, as it was when this page began to draw
    replaced: CorpusState | None = None  # the upload before this one


def _start() -> Spec:
    named = served_corpus()
    if not named:
        return Spec()
    return Spec().change(corpus=named if named in CATALOGUE else LOCAL)


def _query() -> links.Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        workspace = visitors_workspace()
        own, notes = from_link(_query() or _last_link(workspace), _start(), workspace)
        if own.spec.corpus.name == LOCAL and _start().corpus.name != LOCAL:
            own = CorpusState(_start().with_methods(own.spec))
            why = "only the server's owner can open" if is_kept_out() else "this server was not started with"
            notes.append(f"This link is for a corpus that {why}.")
        if workspace and (problems := _damage_in(workspace)):
            more = f" In all, {len(problems)} files can't be read." if len(problems) > 1 else ""
            notes = [note for note in notes if note not in problems]
            notes.append(f"{problems[0]}{more} See Saved work, on the Corpus page.")
        name = own.spec.corpus.name
        st.session_state.visitor = Visitor(
            {name: own}, name, notes, workspace, to_link(own, _start(), workspace)
        )
    return st.session_state.visitor


def _damage_in(workspace: Workspace) -> list[str]:
    """A run whose plug-in is not loaded today is no cause for alarm. Saved work lists it."""
    return [str(error) for error in workspace.problems().values() if not isinstance(error, UnknownMethod)]


def _last_link(workspace: Workspace | None) -> links.Query:
    """Where the user left off. Only an address with no parameters asks for that, so a link always means the same."""
    if workspace is None:
        return {}
    if named := served_corpus():
        return workspace.settings(named) or {}
    return next((link for link in workspace.latest_settings() if link["corpus"] != [LOCAL]), {})


def _name_in_workspace(corpus: str, upload: Upload | None = None) -> str | None:
    if corpus == UPLOAD:
        return upload.id if upload else None
    return served_corpus() if corpus == LOCAL else corpus


def _as_it_was_left(corpus: str, upload: Upload | None = None) -> CorpusState | None:
    """On an earlier visit."""
    workspace, name = visitor().workspace, _name_in_workspace(corpus, upload)
    if not workspace or not name or not (saved := workspace.settings(name)):
        return None
    own, notes = from_link(
        {key: value for key, value in saved.items() if key != CORPUS_FILE}, _start(), workspace
    )
    tell(*notes)
    return own


def tell(*messages: str) -> None:
    """At the top of the page, until a setting changes."""
    own = visitor()
    if new := [message for message in messages if message not in own.messages]:
        own.messages, own.messages_shown_at = [*own.messages, *new], None


def has_unshown_messages() -> bool:
    return bool(visitor().messages) and visitor().messages_shown_at is None


@contextmanager
def telling_errors() -> Iterator[None]:
    """Around a use of the workspace. The work goes on without it."""
    try:
        yield
    except InputError as error:
        tell(str(error))


def look_at_local_corpus() -> None:
    """It may have been edited. Only the person who starts the server can name a path."""
    if _start().corpus.name == LOCAL:
        visitor().local = path_source(Path(os.environ[CORPUS_VARIABLE]))


def current() -> CorpusState:
    return visitor().corpora[visitor().corpus]


def spec() -> Spec:
    return current().spec


def upload() -> Source | None:
    own = visitor().corpora.get(UPLOAD)
    return own.upload if own else None


def adopt(new: Spec) -> None:
    """Go to the Spec's corpus, and make it the settings there."""
    own = visitor()
    own.corpus = new.corpus.name
    own.corpora.setdefault(own.corpus, CorpusState(new.normalized())).adopt(new)


def change(**changes: Any) -> None:
    # Compare follows a new choice made in Explore, and a new selector meets its rival at the same size.
    resets = {"fef": ["fefs"], "selector": ["selectors", "rival_features"], "rival": ["selectors"]}
    for key in changes.keys() & resets.keys():
        changes = dict.fromkeys(resets[key], None) | changes
    adopt(spec().change(**changes))


def extend(key: str, *items: str) -> None:
    """Add to one of the lists, such as the dropped classes."""
    change(**{key: tuple(dict.fromkeys([*spec()[key], *items]))})


def withdraw(key: str, item: str) -> None:
    adopt(spec().without(key, item))


def own_methods() -> Spec:
    """The settings to take to another corpus. A recorded run's stay behind, but for changes made since."""
    now, recorded = spec(), current().recorded
    if recorded is None:
        return now
    return recorded.own_methods.change(**{key: now[key] for key in now.differences(recorded.spec)})


def use_corpus(name: str) -> None:
    """The methods come along. What belongs to a corpus, such as its bans, waits with it."""
    if name not in visitor().corpora and (earlier := _as_it_was_left(name)):
        visitor().corpora[name] = earlier
    known = visitor().corpora.get(name)
    target = known.spec if known else Spec().change(corpus=name)
    adopt(target.with_methods(own_methods()))
    if recorded := current().recorded:  # its methods have just given way
        recorded.spec = recorded.own_methods = spec()


def use_upload(upload: Upload) -> None:
    """The first upload gets the settings of a link that was waiting for it. Any other gets its own, or new ones."""
    own = visitor()
    before = own.corpora.get(UPLOAD)
    if before is None or before.upload:
        fresh = CorpusState(Spec().change(corpus=UPLOAD).with_methods(own_methods()))
        own.replaced, own.corpora[UPLOAD] = before, _as_it_was_left(UPLOAD, upload) or fresh
    own.corpus = UPLOAD
    use_file(CORPUS_FILE, upload)


def use_file(role: str, upload: Upload) -> None:
    current().files[role] = upload
    if workspace := visitor().workspace:
        with telling_errors():
            workspace.keep_upload(upload, role)


def put_away(role: str) -> None:
    current().files.pop(role, None)


def forget_file(upload_id: str) -> None:
    """It has been deleted from the workspace."""
    own = visitor()
    for work in filter(None, [*own.corpora.values(), own.replaced]):
        work.files = {role: file for role, file in work.files.items() if file.id != upload_id}
    if UPLOAD in own.corpora and not upload():
        if own.corpus == UPLOAD:
            use_corpus(_start().corpus.name)
        del own.corpora[UPLOAD]


def open_link(link: links.Query) -> None:
    """Go to a saved run's corpus, files and settings. On the same corpus, that is one step to undo."""
    own = visitor()
    opened, notes = from_link(link, _start(), own.workspace)
    tell(*notes)
    name = own.corpus = opened.spec.corpus.name
    known = own.corpora.get(name)
    if known and _ids(known).get(CORPUS_FILE) == _ids(opened).get(CORPUS_FILE):
        known.adopt(opened.spec)
        known.files |= opened.files
    else:
        own.replaced, own.corpora[name] = known or own.replaced, opened


def _ids(own: CorpusState) -> dict[str, str]:
    return {role: file.id for role, file in own.files.items()}


def restore_upload() -> None:
    own = visitor()
    if own.replaced:
        own.corpora[UPLOAD], own.replaced = own.replaced, own.corpora[UPLOAD]
        own.corpus = UPLOAD


def link() -> links.Query:
    return to_link(current(), _start(), visitor().workspace)


def write_url(extra: links.Query, owned: tuple[str, ...]) -> None:
    """Put the `link` and ``extra`` in the URL. Parameters of other names are left as they are."""
    shown = _query()
    foreign = {key: value for key, value in shown.items() if key not in (*owned, *PARAMETERS)}
    wanted = link() | extra | foreign
    if wanted != shown:
        st.query_params.from_dict(wanted)


def keep_settings() -> None:
    """Only a change is written, so a tab that merely stands open never undoes what another has done."""
    own = visitor()
    name = _name_in_workspace(own.corpus, current().files.get(CORPUS_FILE))
    if own.workspace and name and link() != own.kept_link:
        own.kept_link = link()
        with telling_errors():
            own.workspace.keep_settings(name, own.kept_link)
