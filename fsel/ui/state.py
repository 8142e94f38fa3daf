"""One visitor's settings and files. Settings hold across pages and live in the URL; files stay in the session."""

import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from fsel.cli.serve import CORPUS_VARIABLE
from fsel.corpus.catalogue import CATALOGUE
from fsel.experiment.setup import LOCAL, RANGES, UPLOAD, Setup, from_query, to_query

if TYPE_CHECKING:
    from fsel.experiment.saving import Experiment
    from fsel.ui.runs import Run

UNDO_STEPS = 50


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    token: str = field(default_factory=secrets.token_hex)


@dataclass
class Desk:
    """A visitor's work on one corpus."""

    setup: Setup
    history: list[Setup] = field(default_factory=list)
    baseline: Setup | None = None
    upload: Upload | None = None
    experiment: "Experiment | None" = None
    awaits_file: bool = False  # a link or an experiment came first, and its settings are for the next upload


@dataclass
class Visitor:
    desks: dict[str, Desk]  # by corpus, so that coming back to one finds it as it was left
    corpus: str
    id: str = field(default_factory=secrets.token_hex)
    replaced: Desk | None = None  # the upload before this one
    runs: "dict[str, Run]" = field(default_factory=dict)
    messages: list[str] = field(default_factory=list)  # shown once


def local_path() -> str | None:
    """The path that ``fsel --corpus`` gave. Only the person who starts the server can name one."""
    source = os.environ.get(CORPUS_VARIABLE)
    return None if source in CATALOGUE else source


def _start() -> Setup:
    return Setup(LOCAL if local_path() else os.environ.get(CORPUS_VARIABLE) or Setup.corpus)


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        setup, notes = from_query({key: st.query_params.get_all(key) for key in st.query_params}, _start())
        if setup.corpus == LOCAL and not local_path():
            setup = _start().with_methods(setup)
            notes.append("This link is for a corpus that this server was not started with.")
        first = Desk(setup, awaits_file=setup.corpus == UPLOAD)
        st.session_state.visitor = Visitor({setup.corpus: first}, setup.corpus, messages=notes)
    return st.session_state.visitor


def desk() -> Desk:
    return visitor().desks[visitor().corpus]


def upload() -> Upload | None:
    own = visitor().desks.get(UPLOAD)
    return own.upload if own else None


def setup() -> Setup:
    return desk().setup


def adopt(new: Setup) -> None:
    """Make these the settings, on their corpus's desk. Undo goes back to the ones before."""
    visitor().corpus = new.corpus
    own = visitor().desks.setdefault(new.corpus, Desk(new))
    if new != own.setup:
        own.history = [*own.history, own.setup][-UNDO_STEPS:]
    own.setup = new.coherent()


def change(**changes: Any) -> None:
    # Compare follows a new choice in the sidebar.
    follows: dict[str, Any] = {plural: None for plural in ("fefs", "selectors") if plural[:-1] in changes}
    adopt(replace(setup(), **follows | changes))


def extend(name: str, *items: str) -> None:
    """Add to one of the lists, such as the banned terms. A term that is pinned now is no longer banned."""
    unbanned = (
        {"banned": tuple(term for term in setup().banned if term not in items)} if name == "pinned" else {}
    )
    change(**{name: tuple(dict.fromkeys([*getattr(setup(), name), *items]))}, **unbanned)


def withdraw(name: str, item: str) -> None:
    change(**{name: tuple(other for other in getattr(setup(), name) if other != item)})


def undo() -> None:
    if desk().history:
        desk().setup = desk().history.pop()


def use_corpus(name: str) -> None:
    """The methods in the sidebar come along. What belongs to a corpus waits on its desk."""
    own, methods = visitor(), setup()
    target = own.desks.setdefault(name, Desk(Setup(name)))
    own.corpus, target.setup = name, target.setup.with_methods(methods)


def use_upload(name: str, data: bytes) -> None:
    own = visitor()
    if not (waiting := own.desks.get(UPLOAD)) or not waiting.awaits_file:
        own.replaced = waiting if waiting and waiting.upload else None
        own.desks[UPLOAD] = Desk(Setup(UPLOAD).with_methods(setup()))
    own.corpus = UPLOAD
    desk().upload, desk().awaits_file = Upload(name, data), desk().experiment is not None


def restore_upload() -> None:
    own = visitor()
    if own.replaced:
        own.desks[UPLOAD], own.replaced, own.corpus = own.replaced, own.desks[UPLOAD], UPLOAD


def control(
    widget: Callable[..., Any], label: str, key: str, shown: Any, apply: Callable[[Any], None], **options: Any
) -> None:
    """A widget that shows ``shown`` and hands a change to ``apply``, so that its own state never matters."""
    st.session_state[key] = list(shown) if isinstance(shown, tuple) else shown

    def changed() -> None:
        new = st.session_state[key]
        apply(tuple(new) if isinstance(new, list) else new)

    widget(label, key=key, on_change=changed, **options)


def setting(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the setup. Give ``key`` for a second one, and ``shown`` for a stand-in value."""
    if name in RANGES:
        options = dict(zip(("min_value", "max_value"), RANGES[name], strict=True)) | options
    value = options.pop("shown", getattr(setup(), name))
    if widget is st.number_input and getattr(Setup, name) is None:
        options["value"] = None  # lets the field be cleared
    control(
        widget,
        label,
        options.pop("key", f"setup-{name}"),
        value,
        lambda new: change(**{name: new}),
        **options,
    )


def write_url(extra: dict[str, list[str]], owned: tuple[str, ...]) -> None:
    """Put the setup and ``extra`` in the URL. Parameters of other names are left as they are."""
    current = {key: st.query_params.get_all(key) for key in st.query_params}
    foreign = {key: value for key, value in current.items() if key not in owned and not hasattr(Setup, key)}
    if (wanted := to_query(setup(), _start()) | extra | foreign) != current:
        st.query_params.from_dict(wanted)
