"""The Class-specific page's settings, and each class's terms."""

import html
from functools import partial

import streamlit as st

from fsel.classifiers.ensemble.settings import ABOUT_SETTINGS, MODELS, PAPER_FEFS, EnsembleSettings
from fsel.jobs.queue import WORKERS
from fsel.report import class_words
from fsel.selection.memory import training_of
from fsel.study.ensemble import class_terms, estimated_seconds
from fsel.ui import bar, components, controls, data, state, text, waiting, widgets
from fsel.ui.tasks import Task
from fsel.wording import counted


def settings() -> None:
    with bar.row(pins=False):
        controls.setting("setting", st.segmented_control, required=True, help=None)
        controls.setting("n_features_per_class", step=50, width=260)
        with st.popover("Stages"):
            _stages(state.spec().ensemble)


def about(own: EnsembleSettings) -> None:
    models = counted(len(own.fefs) * len(own.classifiers), "model")
    st.caption(
        f"Each class gets its own terms and {models}, and the classes vote. {ABOUT_SETTINGS[own.setting]}"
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
    counts = training_of(matrix).counts
    text.answer(class_words.sentence(found, names))
    _rows_of_words(class_words.rows(found, matrix, counts))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        components.chart(class_words.global_terms_figure(found, names))
        caption = "The global ranking is by CHI. A term counts for the class in which it is most common."
        if len(names) > class_words.MOST_CLASSES:
            caption += f" Showing the {class_words.MOST_CLASSES} classes with the fewest."
        st.caption(caption)
    with right:
        most_neglected = int(class_words.by_global_terms(found)[0])
        code = st.selectbox(
            "All the terms of class", range(len(names)), index=most_neglected, format_func=names.__getitem__
        )
        widgets.table(class_words.term_table(found, matrix, counts, code), height=360)
        st.caption(
            "Ranked on the whole corpus, before balancing. A blank rank means that this FEF didn't choose the term."
        )


def _rows_of_words(rows: list[class_words.Row]) -> None:
    lines = []
    for row in rows:
        words = "".join(f"<span>{html.escape(word)}</span> " for word in row.words)
        lines.append(
            f'<tr><th scope="row">{html.escape(row.name)}</th><td>{words}</td>'
            f"<td>{html.escape(row.evidence)}</td></tr>"
        )
    table = f"<table>{''.join(lines)}</table>"
    st.html(widgets.scrolling("fsel-class-words", "Each class's words", table))
