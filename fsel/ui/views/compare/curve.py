"""How few terms will do: the curve, its sentence, and taking a size from it."""

from dataclasses import replace
from functools import partial
from math import isclose

import streamlit as st

from fsel.evaluation.curve import Point, fewest_terms
from fsel.evaluation.result import Result
from fsel.model.building import Trained
from fsel.registry import selector_label
from fsel.report.curve import curve_caption, curve_figure, curve_points
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.sections import FROM_SELECTION, SMALL_MODEL
from fsel.ui import components, results, runs, state, text
from fsel.ui.views import saved_work
from fsel.ui.views.compare.charts import so_far
from fsel.wording import counted

_KIND = "curve"


def show(data: Data) -> None:
    """Draw the curve, or the button that starts it."""
    computation = compute.curve(data)
    if not computation.is_slow:  # it is drawn again sooner than it is found in the workspace
        computation = replace(computation, kept_as="")

    def offer_its_size(curve: Result) -> None:
        if runs.is_last(_KIND, computation):
            _adopt_button(curve)

    run = runs.last(_KIND)
    is_drawn = run is not None and run.key == computation.key and run.job.state == "done"
    # Work that ends behind the page draws it again, which can swallow the key that closes a dialog.
    wants_small_model = is_drawn and not saved_work.is_open()
    draw = partial(_draw, results.small_model_when_ready(data) if wants_small_model else None)
    about = "How few terms will do? The curve scores each selector at many sizes."
    runs.on_request(
        _KIND, computation, "Draw the curve", about, draw, offer_its_size, at_once=not computation.is_slow
    )


def _draw(small_model: Trained | None, curve: Result) -> None:
    measure = state.spec().verdict.measure
    text.answer(so_far(curve) + curve.verdict(measure))
    on_click = partial(_clicked, curve_points(curve, measure), small_model)
    components.chart(curve_figure(curve, measure, small_model), on_click)
    untouched = (
        " The test documents play no part in choosing a size." if state.spec().has_single_split else ""
    )
    text.caption(f"{curve_caption(curve, small_model)}{untouched} Click a point to use its size.")


def _adopt_button(curve: Result) -> None:
    spec = state.spec()
    if not (point := fewest_terms(curve_points(curve, spec.verdict.measure))):
        return
    selector, _, _, size = point.key
    words = f"{selector_label(selector)} with {counted(size or 0, 'term')}"
    of_model = spec.for_model()
    in_use = (of_model["selector"], of_model["n_features"]) == (selector, size)
    label = f"Using {words} ✓" if in_use else f"Use {words}"
    st.button(label, key="adopt-size", type="primary", disabled=in_use, on_click=_adopt, args=[point])


def _clicked(points: list[Point], small_model: Trained | None) -> None:
    if not (clicked := st.session_state["chart-curve"].get("point")):
        return
    size, score = clicked
    if small_model and small_model.on_folds:
        its_score = small_model.on_folds[state.spec().verdict.measure]
        if size == len(small_model.model.terms) and isclose(score, its_score, abs_tol=1e-4):
            state.visitor().change(model=SMALL_MODEL)
            return
    _adopt(min(points, key=lambda point: abs(point.n_terms - size) + abs(point.score - score)))


def _adopt(point: Point) -> None:
    """Give the model a point's selector and size. The comparison keeps its selectors, and gains this one."""
    spec, (selector, fef, _, size) = state.spec(), point.key
    selectors = tuple(dict.fromkeys([*spec.selectors, selector]))
    methods = {"selector": selector, "fef": fef or spec["fef"], "selectors": selectors, "fefs": spec["fefs"]}
    state.visitor().change(model=FROM_SELECTION, n_features=size, **methods)
