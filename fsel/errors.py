"""The one error that fsel raises for bad input, and the checks that most often raise it."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

# What taking a saved file apart raises, if a part of it is missing or of the wrong kind.
DAMAGE = (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError, RecursionError)


class InputError(ValueError):
    """Bad input. The message gives the cause, the place and the remedy."""


def check_choice(what: str, value: object, choices: Collection[str]) -> str:
    """Return ``value`` if it is one of ``choices``."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"Unknown {what} {value!r}. Choose one of: {', '.join(choices)}.")
    return value


def check_count(what: str, value: object, least: int = 1, most: int | None = None) -> int:
    """Return ``value`` if it is a whole number in the range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    allowed = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{what} must be a whole number {allowed}, not {value!r}.")


def check_switch(what: str, value: object) -> bool:
    """Return ``value`` as a bool, if it is True, False, 1, 0 or None."""
    if not isinstance(value, Hashable) or value not in (True, False, None):
        raise InputError(f"{what} must be True or False, not {value!r:.60}.")
    return bool(value)


def check_labels(y: Any) -> Any:
    """Return ``y`` if no label is missing. scikit-learn would fail on one with a message about something else."""
    import pandas as pd

    may_have_gaps = isinstance(y, list | tuple | pd.Series) or getattr(y, "dtype", None) == "O"
    if may_have_gaps and (missing := pd.isna(pd.Series(list(y)))).any():
        raise InputError(
            f"The label at index {missing.argmax()} is missing. Label that document, or leave it out."
        )
    return y


def as_tuple(values: Any) -> tuple[Any, ...]:
    """Turn an argument that takes none, one or many values into a tuple. A string is one value."""
    if values is None:
        return ()
    return tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)


@contextmanager
def as_input_error() -> Iterator[None]:
    """Raise a `ValueError` in the block, such as one of scikit-learn's validation, as an `InputError`."""
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from error
