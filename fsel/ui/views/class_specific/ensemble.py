"""The Class-specific page's settings, and each class's terms."""

from functools import partial

import streamlit as st

from fsel.classifiers.ensemble.settings import ABOUT_SETTINGS, MODELS, PAPER_FEFS, EnsembleSettings
from fsel.jobs.queue import WORKERS
from fsel.registry import FEFS
from fsel.report import ensemble_terms
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.ensemble import estimated_seconds
from fsel.ui import bar, components, controls, state, text, waiting, widgets
from fsel.wording import counted


def settings() -> None:
    with bar.row(pins=False):
        controls.setting("setting", st.segmented_control, required=True, help=None)
        controls.setting("n_features_per_class", step=50, width=260)
        with st.popover("Stages"):
            _stages(state.spec().ensemble)


def about(ensemble: EnsembleSettings) -> None:
    models = counted(len(ensemble.fefs) * len(ensemble.classifiers), "model")
    st.caption(
        f"Each class gets its own terms and {models}, and the classes vote. {ABOUT_SETTINGS[ensemble.setting]}"
    )


def _stages(ensemble: EnsembleSettings) -> None:
    def switch_pruning(on: bool) -> None:
        state.visitor().change(prune=EnsembleSettings.prune if on else 0.0, prune_distance=None)

    def switch_smote(on: bool) -> None:
        state.visitor().change(smote=EnsembleSettings.smote if on else 0.0)

    share = {"format": "percent", "step": 0.01}
    controls.control(
        st.toggle, "Prune near copies from the larger side", "prunes", ensemble.prunes, switch_pruning
    )
    controls.setting("prune", st.slider, max_value=max(0.5, ensemble.prune), **share)
    controls.setting("prune_distance", step=0.05)
    controls.control(st.toggle, "Add synthetic documents (SMOTE)", "smotes", ensemble.smote > 0, switch_smote)
    controls.setting("smote", st.slider, max_value=max(1.0, ensemble.smote), **share)
    controls.setting("weighted")
    plugged_in = [name for name, fef in FEFS.items() if fef.plugin]
    for key, usual in (("ensemble_fefs", [*PAPER_FEFS, *plugged_in]), ("ensemble_classifiers", MODELS)):
        offered = list(dict.fromkeys([*usual, *state.spec()[key]]))
        controls.setting(
            key, st.pills, options=offered, selection_mode="multi", apply=partial(_choose, key, offered)
        )


def _choose(key: str, offered: list[str], chosen: tuple[str, ...]) -> None:
    """Set a list in the order offered, so that turning one off and on again gives the same settings."""
    state.visitor().change(**{key: tuple(name for name in offered if name in chosen)})


def expected_seconds(data: Data, folds: int, baselines: bool = False) -> float:
    return 3 + folds * estimated_seconds(data.matrix, data.spec.ensemble, baselines=baselines) / WORKERS


def terms(data: Data) -> None:
    matrix, names = data.matrix, data.matrix.classes
    by_class = waiting.result(compute.terms_by_class(data))
    text.answer(ensemble_terms.sentence(by_class, names))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        components.chart(ensemble_terms.global_terms_figure(by_class, names))
        caption = "The global ranking is by CHI. A term counts for the class in which it is most common."
        if len(names) > ensemble_terms.MOST_CLASSES:
            caption += f" Showing the {ensemble_terms.MOST_CLASSES} classes with the fewest."
        st.caption(caption)
    with right:
        most_neglected = int(ensemble_terms.by_global_terms(by_class)[0])
        code = st.selectbox(
            "All the terms of class", range(len(names)), index=most_neglected, format_func=names.__getitem__
        )
        widgets.table(ensemble_terms.term_table(by_class, matrix, code), height=360)
        st.caption(
            "Ranked on the whole corpus, before balancing. A blank rank means that this FEF didn't choose the term."
        )
        st.page_link("pages/words.py", label="Words shows what marks each class →")
