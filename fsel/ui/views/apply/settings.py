"""The bar of the Apply page: which model to make, and of what size."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.classifiers.linear_model import why_no_model
from fsel.registry import CLASSIFIERS, FOR_MODELS, PRUNE, classifier_label, takes
from fsel.study.sections import FROM_SELECTION, MOST_TERMS, SMALL_MODEL
from fsel.study.spec import SETTINGS
from fsel.ui import bar, controls, state
from fsel.wording import rate, shortened


def show() -> Any:
    """Draw the bar, and return the place in it that `hold_out.choose` fills."""
    spec = state.spec()
    with bar.row(groups=False):
        _model_menu()
        if spec.has_small_model:
            size = spec.for_model()["n_features"]
            options: dict[str, Any] = {
                "label": "Terms",
                "placeholder": "automatic",
                "width": 205,
                "step": 100,
            }
            controls.setting("model_terms", shown=size, apply=choose_size, **options)
        else:
            _methods_of_the_selection()
        in_bar = bar.place("hold-out")
        if spec["find_class"] is not None:
            words = f"Find {rate(spec['find_share'])} of: {shortened(spec['find_class'], 24)}"
            bar.chip(words, partial(state.visitor().change, find_class=None))
    if not spec.has_small_model:
        for name in (name for name in spec.comparison.classifiers if name not in FOR_MODELS):
            st.caption(
                f"Compare has {CLASSIFIERS[name].label}, which a model can't use: {why_no_model(name)}."
            )
    return in_bar


def choose_size(n_terms: int | None) -> None:
    """Give the small model a number of terms, or leave that to fsel. Where Explore prunes too, it follows."""
    if state.spec()["selector"] != PRUNE:
        state.visitor().change(model_terms=n_terms)
    elif n_terms and n_terms > MOST_TERMS:  # more than Explore takes
        state.visitor().change(model_terms=n_terms, n_features=None)
    else:
        state.visitor().change(model_terms=None, n_features=n_terms)


def _model_menu() -> None:
    """Draw the menu of the small model and the other selectors."""
    spec = state.spec()
    labels = {PRUNE: "Best small model"}
    labels |= {name: label for name, label in (SETTINGS["selector"].choices or {}).items() if name != PRUNE}
    shown = PRUNE if spec.has_small_model else spec["selector"]

    def choose(name: str) -> None:
        if name == PRUNE:
            state.visitor().change(model=SMALL_MODEL)
        elif name == state.spec()["selector"]:  # naming it again would undo Compare's list of selectors
            state.visitor().change(model=FROM_SELECTION)
        else:
            state.visitor().change(model=FROM_SELECTION, selector=name)

    width = 112 + 7 * len(labels[shown])
    options = {"options": list(labels), "format_func": labels.get, "width": width}
    controls.control(st.selectbox, "Model", "setup-model", shown, choose, **options)


def _methods_of_the_selection() -> None:
    spec = state.spec()
    if takes(spec["selector"], "fef"):
        bar.fef()
    bar.numbers_of_selector()
    controls.control(
        st.selectbox,
        "Classifier",
        "model-classifier",
        spec.model_classifier,
        _choose_classifier,
        options=FOR_MODELS,
        format_func=classifier_label,
        width=135 + 7 * len(classifier_label(spec.model_classifier)),
    )


def _choose_classifier(name: str) -> None:
    """Put a classifier in the place of the model's. Any others that Compare has stay there."""
    spec = state.spec()
    others = [other for other in spec["classifiers"] if other not in (name, spec.model_classifier)]
    state.visitor().change(classifiers=(name, *others))
