"""`register`: a row of the registry for someone's own code."""

import re
from functools import partial
from inspect import signature
from typing import Any

import cloudpickle

from fsel.blaming import blaming
from fsel.errors import InputError
from fsel.plugins.guards import PluginClassifier, score_with
from fsel.registry import CLASSIFIERS, FEFS, GIVEN, PLUGIN_LOOKS, SELECTORS, Look, Method, Plugin
from fsel.selection.foreign import ForeignSelector
from fsel.wording import quoted, shortened

SIZE_PARAMETERS = ("n_features", "k", "n_features_to_select", "max_features")
_NAME = re.compile(r"[^\W_][\w.+-]{0,29}")  # it goes into links and flags, where a comma parts the names


def register(name: str, thing: Any) -> None:
    """Give your own FEF, selector or classifier a name that works wherever fsel's own do.

    Parameters
    ----------
    name : str
        Up to 30 letters, digits and ``_ . + -``. Registering it again replaces the earlier one.
    thing : callable or estimator
        A function ``(X, y) -> scores`` is a FEF: ``X`` has the training documents' counts as a CSR matrix, and a
        higher score is better. An estimator with ``get_support`` is a selector, and one with ``predict`` a
        classifier. If a selector leaves ``n_features``, ``k``, ``n_features_to_select`` or ``max_features`` at
        its default, fsel sets that to the number of terms.
    """
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r:.60} can't name a plug-in. Start with a letter or a digit, and use up to 30 of those and _ . + -"
        )
    with blaming(name):
        thing = thing() if isinstance(thing, type) else thing
        cloudpickle.dumps(thing)  # as it will be for the worker processes
    table, row = _row(name, thing)
    taken = {word for key, method in table.items() if not method.plugin for word in (key, method.label)}
    if name in (GIVEN, *taken):
        raise InputError(f"{quoted([name])} is one of fsel's own methods. Give your plug-in another name.")
    table[name] = row


def _row(name: str, thing: Any) -> tuple[dict[str, Method], Method]:
    method = partial(Method, name, about=_about(thing), plugin=Plugin(thing))
    if hasattr(thing, "fit") and hasattr(thing, "get_support"):
        selector = partial(method, look=_look(name), slow=True)
        if size := _size_parameter(thing):
            return SELECTORS, selector(partial(ForeignSelector, name, size), parameters=("n_features",))
        return SELECTORS, selector(partial(ForeignSelector, name))
    if hasattr(thing, "fit") and hasattr(thing, "predict"):
        return CLASSIFIERS, method(partial(PluginClassifier, name))
    if callable(thing):
        return FEFS, method(partial(score_with, name, thing))
    raise InputError(
        f"The plug-in {quoted([name])} is a {type(thing).__name__}. Give a function (X, y) -> scores, "
        "or an estimator with fit and either get_support or predict."
    )


def _about(thing: Any) -> str:
    """Describe a plug-in by the first line of its docstring, if it has one."""
    docstring = None if isinstance(thing, partial) else thing.__doc__
    return (
        shortened(docstring.strip().splitlines()[0], 200) if docstring and docstring.strip() else "A plug-in."
    )


def _size_parameter(selector: Any) -> str | None:
    parameters = signature(type(selector)).parameters
    for name in SIZE_PARAMETERS:
        if name in parameters and hasattr(selector, name):
            return name if getattr(selector, name) == parameters[name].default else None
    return None


def _look(name: str) -> Look:
    if name in SELECTORS:
        return SELECTORS[name].look
    earlier = sum(1 for row in SELECTORS.values() if row.plugin)
    return PLUGIN_LOOKS[earlier % len(PLUGIN_LOOKS)]
