"""The Class-specific page's settings, and each class's terms."""

from functools import partial

import streamlit as st

from fsel.classifiers.ensemble.settings import ABOUT_SETTINGS, MODELS, PAPER_FEFS, EnsembleSettings
from fsel.report import ensemble_stages as stages
from fsel.selection.memory import training_of
from fsel.study.ensemble import class_terms, estimated_seconds
from fsel.study.jobs import WORKERS
from fsel.ui import components, controls, data, state, text, waiting, widgets
from fsel.ui.tasks import Task


def settings() -> None:
    own = state.spec().ensemble
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.setting("setting", st.segmented_control, required=True, help=None)
        controls.setting("n_features_per_class", step=50, width=160)
        with st.popover("Stages"):
            _stages(own)
        controls.undo_and_redo(type="tertiary")
    st.caption(
        f"Each class gets its own terms and nine models, and the classes vote. {ABOUT_SETTINGS[own.setting]}"
    )


def _stages(own: EnsembleSettings) -> None:
    def switch_pruning(on: bool) -> None:
        state.change(prune=EnsembleSettings.prune if on else 0.0, prune_distance=None)

    def switch_smote(on: bool) -> None:
        state.change(smote=EnsembleSettings.smote if on else 0.0)

    share = {"format": "percent", "step": 0.01}
    controls.control(
        st.toggle, "Prune near copies from the larger side", "prunes", own.prunes, switch_pruning
    )
    controls.setting("prune", st.slider, max_value=max(0.5, own.prune), **share)
    controls.setting("prune_distance", step=0.05)
    controls.control(st.toggle, "Add synthetic documents (SMOTE)", "smotes", own.smote > 0, switch_smote)
    controls.setting("smote", st.slider, max_value=max(1.0, own.smote), **share)
    controls.setting("weighted")
    for key, usual in (("ensemble_fefs", PAPER_FEFS), ("ensemble_classifiers", MODELS)):
        offered = list(dict.fromkeys([*usual, *state.spec()[key]]))
        controls.setting(
            key, st.pills, options=offered, selection_mode="multi", apply=partial(_choose, key, offered)
        )


def _choose(key: str, offered: list[str], chosen: tuple[str, ...]) -> None:
    """In the order offered, so that turning one off and on again gives the same settings."""
    state.change(**{key: tuple(name for name in offered if name in chosen)})


def expected_seconds(current: data.Data, folds: int, baselines: bool = False) -> float:
    return 3 + folds * estimated_seconds(current.matrix, current.spec.ensemble, baselines=baselines) / WORKERS


def terms(current: data.Data) -> None:
    matrix, names, spec = current.matrix, current.matrix.classes, current.spec.for_ensemble()
    found = waiting.result(Task("Ranking each class's terms", spec, partial(class_terms, matrix, spec)))
    text.answer(stages.terms_sentence(found, names))
    left, right = st.columns(2, gap="medium")
    with left:
        components.chart(stages.global_terms_figure(found, names))
        caption = "The global ranking is by CHI. A term counts for the class in which it is most common."
        if len(names) > stages.MOST_CLASSES:
            caption += f" Showing the {stages.MOST_CLASSES} classes with the fewest."
        st.caption(caption)
    with right:
        most_neglected = int(stages.by_global_terms(found)[0])
        code = st.selectbox(
            "Terms of class", range(len(names)), index=most_neglected, format_func=names.__getitem__
        )
        widgets.table(stages.class_term_table(found, matrix, training_of(matrix).counts, code), height=290)
        own = [term for term in found.of_class(code) if found.n_classes_with[term] == 1]
        st.caption(
            f"★ no other class has it ({len(own):,} terms). (+2) two others have it too. "
            "↓ it speaks against this class. Ranked on the whole corpus, before balancing."
        )
