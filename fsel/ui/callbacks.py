"""Letting a widget's callback finish, even if the visitor has already touched the next widget.

At each look at ``st.session_state``, Streamlit checks for a newer click, and ends the script if there is one. It does
so inside a callback too, and never calls that callback again. On a busy server, an upload or a typed word would be
lost without a sign. Streamlit has no setting for this, so one of its methods is wrapped.
"""

from typing import Any

from streamlit.runtime.state.safe_session_state import SafeSessionState

_run_callbacks = SafeSessionState.on_script_will_rerun


def let_them_finish() -> None:
    """From now on, in every session, a newer click waits until the callbacks of the last one have returned."""
    SafeSessionState.on_script_will_rerun = _run_callbacks_to_the_end  # type: ignore[method-assign]


def _run_callbacks_to_the_end(self: SafeSessionState, *arguments: Any, **options: Any) -> None:
    attributes = vars(self)  # setting an attribute on it would store a value in the session
    check_for_a_newer_click = attributes["_yield_callback"]
    attributes["_yield_callback"] = lambda: None
    try:
        _run_callbacks(self, *arguments, **options)
    finally:
        attributes["_yield_callback"] = check_for_a_newer_click
