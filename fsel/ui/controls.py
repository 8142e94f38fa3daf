"""Widgets that hold no value of their own: they show one, and hand a change to whoever keeps it."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

import streamlit as st

from fsel.registry import GIVEN
from fsel.settings import Setting
from fsel.study.spec import SETTINGS
from fsel.ui import state


def control(
    widget: Callable[..., Any], label: str, key: str, shown: Any, apply: Callable[[Any], None], **options: Any
) -> None:
    """Draw a widget that shows ``shown``, and calls ``apply`` with any new value."""
    value = list(shown) if isinstance(shown, tuple) else shown
    widget_key = _key_of_widget_with(value, key)
    st.session_state[widget_key] = value

    def changed() -> None:
        if _keys()[key] == widget_key:  # or it has been replaced
            new = st.session_state[widget_key]
            apply(tuple(new) if isinstance(new, list) else new)

    widget(label, key=widget_key, on_change=changed, **options)


def value_in(key: str) -> Any:
    """Give the value that a control's widget holds, or None if Streamlit has forgotten it on another page."""
    return st.session_state.get(_keys().get(key, key))


def _key_of_widget_with(value: Any, key: str) -> str:
    """Return the key of the widget last drawn for ``key`` if that holds ``value``, and otherwise a new key.

    A browser may send a widget's old value back, from a closed popover or with a poll that was on its way. That
    would look like a new choice. So a value that has changed from elsewhere gets a new widget.
    """
    keys = _keys()
    if st.session_state.get(keys.setdefault(key, key), value) != value:
        keys[key] = f"{key}--{uuid4().hex}"
    return keys[key]


def _keys() -> dict[str, str]:
    return st.session_state.setdefault("keys-of-controls", {})


def setting(name: str, widget: Callable[..., Any] | None = None, **options: Any) -> None:
    """Draw the widget for one setting of the Spec. ``options`` override what follows from its declaration."""
    declared = SETTINGS[name]
    widget = widget or _widget_for(declared)
    derived: dict[str, Any] = {
        "label": declared.label,
        "key": f"setup-{name}",
        "shown": state.spec()[name],
        "apply": lambda new: state.visitor().change(**{name: new}),
        "help": declared.about or None,
    }
    if (choices := declared.choices) is not None:
        has_given_scores = state.spec().corpus.name == "toy"
        derived["options"] = [value for value in choices if value != GIVEN or has_given_scores]
        derived["format_func"] = lambda value: choices.get(value, str(value))
    if declared.limits:
        derived["min_value"], derived["max_value"] = map(declared.kind, declared.limits)
    if widget is st.number_input and declared.optional:
        derived["value"] = None  # lets the field be cleared
    if widget is st.multiselect:
        derived["wrap"] = True
    if widget is st.text_input:  # a list of words
        derived["shown"] = ", ".join(derived["shown"])
        derived["apply"] = lambda typed: state.visitor().change(**{name: _words(typed)})
        derived["placeholder"] = "with commas between"
    control(widget, **derived | options)


def _widget_for(declared: Setting) -> Any:
    if declared.choices is not None:
        return st.multiselect if declared.many else st.selectbox
    if declared.many:
        return st.text_input
    return st.toggle if declared.kind is bool else st.number_input


def _words(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(typed.replace(",", " ").split()))
