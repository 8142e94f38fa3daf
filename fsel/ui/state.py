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
class Visitor:
    setup: Setup
    id: str = field(default_factory=secrets.token_hex)
    history: list[Setup] = field(default_factory=list)
    baseline: Setup | None = None
    upload: Upload | None = None
    experiment: "Experiment | None" = None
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
            setup = setup.for_corpus(_start().corpus)
            notes.append("This link is for a corpus that this server was not started with.")
        st.session_state.visitor = Visitor(setup, messages=notes)
    return st.session_state.visitor


def setup() -> Setup:
    return visitor().setup


def adopt(new: Setup) -> None:
    """Make these the settings. Undo and the baseline stay within one corpus."""
    own = visitor()
    if new.corpus != own.setup.corpus:
        own.history, own.baseline = [], None
    elif new != own.setup:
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


def undo() -> None:
    if visitor().history:
        visitor().setup = visitor().history.pop()


def use_corpus(name: str) -> None:
    visitor().experiment = None
    adopt(setup().for_corpus(name))


def use_upload(name: str, data: bytes) -> None:
    """A new file starts afresh, unless a link or an experiment was waiting for it."""
    own = visitor()
    awaited = own.setup.corpus == UPLOAD and (own.upload is None or own.experiment is not None)
    own.upload = Upload(name, data)
    if not awaited:
        use_corpus(UPLOAD)
        own.history, own.baseline = [], None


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
