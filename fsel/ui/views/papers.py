"""Published beside reproduced, from the records that come with fsel."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from fsel.ensemble.results import MODEL_LABELS
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.significance import MARK_LEGEND
from fsel.experiment.setup import Setup
from fsel.papers.aloft_report import CLOSE
from fsel.papers.report import Report
from fsel.papers.reports import REPORTS
from fsel.papers.studies import NO_HEADERS, recorded
from fsel.selection.fefs import fef_label
from fsel.selection.selectors import selector_label
from fsel.ui import charts, state, text
from fsel.ui.views.comparison import RUN_AT_ONCE

_DIFFERS = "background-color: rgba(213, 94, 0, 0.22)"
_records = cache(recorded)


@cache
def _report(study: str) -> Report:
    return REPORTS[study](_records(study))


def _answers(study: str, start: int = 0, stop: int | None = None) -> None:
    for question, answer in list(_report(study).answers.items())[start:stop]:
        st.markdown(f"**{question}** {text.literal(answer)}")


def _stamp(study: str) -> None:
    record = next(iter(_records(study).values()))
    versions = ", ".join(f"{name} {version}" for name, version in record["versions"].items())
    st.caption(
        f"Recorded on {record['recorded']} by `fsel reproduce --study {study}`, not computed now: "
        "paper preset, "
        f"{record['n_folds']} folds, seed {record['seed']}; {versions}."
    )


def _tinted(shown: pd.DataFrame) -> Any:
    return shown.style.map(lambda cell: _DIFFERS if str(cell).startswith("≠") else "")


def _live(key: str, shown: pd.DataFrame, setup_of: Callable[[int, str], Setup], **options: Any) -> None:
    """A table of which any cell can be run in Compare."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    cells = st.dataframe(
        _tinted(shown), hide_index=True, key=key, on_select="rerun", selection_mode="single-cell", **options
    ).selection.cells
    setup = setup_of(*(cells[0] if cells else (0, "")))
    described = (
        f"{setup.corpus}{' without headers' * setup.strip_headers}, {fef_label(setup.fef)}, "
        f"{CLASSIFIERS[setup.classifiers[0]].label}"
    )
    if bar.button(f"Run live in Compare: {described}", key=f"{key}-live"):
        state.adopt(setup)
        st.session_state[RUN_AT_ONCE] = True
        st.switch_page("pages/compare.py")
    bar.caption("Click any cell to choose it.")


def _setup(corpus: str, fef: str, classifier: str) -> Setup:
    stripped = corpus == NO_HEADERS
    return Setup(
        "20ng" if stripped else corpus,
        preset="paper",
        strip_headers=stripped,
        fef=fef,
        classifiers=(classifier,),
    )


def _pair(paper: float, own: float, close: float, digits: int = 1) -> str:
    if np.isnan(paper):
        return f"– → {own:.{digits}f}"
    return f"{'≠ ' * bool(abs(own - paper) > close + 1e-9)}{paper:.{digits}f} → {own:.{digits}f}"


def aloft() -> None:
    cells = _report("aloft").tables["cells"]
    _answers("aloft", 0, 3)
    micro = cells[cells.measure == "micro_f1"]
    for column, suffix, title in zip(
        st.columns(2), ("_paper", ""), ("Published (Figure 1)", "Reproduced"), strict=True
    ):
        traces = [
            charts.line(
                selector_label(name), micro[f"m{suffix}"], micro[name + suffix], charts.look(name), "markers"
            )
            for name in ("aloft", "vr")
        ]
        hover = {
            "hovertext": [
                f"{r.corpus}, {fef_label(r.fef)}, {CLASSIFIERS[r.classifier].label}"
                for r in micro.itertuples()
            ]
        }
        with column:
            x, y = (
                {"title": f"{title}: number of terms", "range": [0, 650]},
                {"title": "Micro-F1 (%)", "range": [50, 97]},
            )
            charts.show(
                f"figure-1{suffix}",
                f"{title}: micro-F1 against the number of terms",
                [trace | hover for trace in traces],
                x,
                y,
                height=310,
            )
    _stamp("aloft")

    st.subheader("Tables 3 and 4, cell by cell", anchor=False)
    shown = pd.DataFrame(
        {
            "Corpus": row.corpus,
            "Classifier": CLASSIFIERS[row.classifier].label,
            "FEF": fef_label(row.fef),
            "Measure": MEASURES[row.measure][0],
            "Terms (m)": _pair(row.m_paper, row.m, 0.15 * row.m_paper, 0),
            "ALOFT": _pair(row.aloft_paper, row.aloft, CLOSE),
            "VR": _pair(row.vr_paper, row.vr, CLOSE),
            "Published mark": row.mark_paper,
            "Reproduced mark": f"{'≠ not the same: ' * (row.mark != row.mark_paper)}{row.mark}",
        }
        for row in cells.itertuples()
    )
    _live(
        "aloft-cells",
        shown,
        lambda row, _: _setup(*cells.loc[row, ["corpus", "fef", "classifier"]]),
        height=460,
    )
    st.caption(
        f"Each cell reads published → reproduced. ≠ marks F1 more than {CLOSE:.0f} points apart, "
        f"m more than 15% apart, or another t-test mark. For ALOFT against VR, {MARK_LEGEND}"
    )

    st.subheader("20ng with and without its headers", anchor=False)
    _answers("aloft", 3)
    both = _report("aloft").tables["headers"]
    sides = {"": "with headers", "_no_headers": "without"}
    shown = pd.DataFrame(
        {"Classifier": CLASSIFIERS[row["classifier"]].label, "FEF": fef_label(row["fef"])}
        | {
            f"{title}, {side}": f"{row[name + suffix]:.{int(name != 'm')}f}"
            for suffix, side in sides.items()
            for name, title in (("m", "m"), ("aloft", "ALOFT"), ("vr", "VR"))
        }
        for row in both.to_dict("records")
    )
    _live(
        "header-cells",
        shown,
        lambda row, column: _setup(
            NO_HEADERS if "without" in column else "20ng", *both.loc[row, ["fef", "classifier"]]
        ),
    )
    st.caption(
        "Micro-F1 in per cent. The published 93% from 32 terms appears to come from the group's name in "
        "the Newsgroups header. "
        "No choice of headers, tokens or clip that was tried brings the 20ng rows in line."
    )


def class_specific() -> None:
    cells, sweep = _report("class-specific").tables["cells"], _report("terms-sweep").tables["sweep"]
    _answers("class-specific")
    _answers("terms-sweep")
    corpus = st.segmented_control(
        "Corpus",
        list(cells.corpus.unique()),
        default=cells.corpus[0],
        required=True,
        label_visibility="collapsed",
    )
    part = cells[cells.corpus == corpus]
    names = [{"ensemble": "Ensemble", "knn": "kNN"}.get(model, model.upper()) for model in part.model]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        series = (
            ("Published", "accuracy_paper", charts.GREY),
            ("Reproduced", "accuracy", charts.ORANGE),
            ("On as many terms", "accuracy_used", charts.BLUE),
        )
        traces = [
            charts.bars(title, part[column], look, names)
            for title, column, look in series
            if part[column].notna().any()
        ]
        charts.show(
            "tables-5",
            "Published and reproduced accuracy",
            traces,
            charts.named_axis(names),
            {"title": "Accuracy"} | charts.PERCENT,
            height=300,
        )
    with right:
        looks = (charts.BLUE, charts.ORANGE, charts.LOOKS["residual"])
        traces = [
            charts.line(name, sweep.terms, sweep[name], look)
            for name, look in zip(sweep.columns[1:], looks, strict=False)
        ]
        charts.show(
            "terms-sweep",
            "Accuracy against terms per class",
            traces,
            {"title": "Terms per class (quick models, 3 folds)"},
            {"title": "Accuracy"} | charts.PERCENT,
            height=300,
        )
    shown = pd.DataFrame(
        {"Model": MODEL_LABELS[row["model"]]}
        | {
            name.capitalize(): _pair(row[f"{name}_paper"], row[name], CLOSE / 100, 3)
            for name in ("accuracy", "precision", "recall")
        }
        | {
            "Mark": row["mark"],
            f"Accuracy on {row['terms_used']:,} terms": f"{row['accuracy_used']:.3f}",
            "Mark on those": row["mark_used"],
        }
        for row in part.to_dict("records")
    )
    st.dataframe(_tinted(shown), hide_index=True)
    text.caption(
        "Cells read published → reproduced, with the baselines on 300 terms; ≠ marks a gap over 3 points. "
        "A mark is the ensemble against that baseline: > is better, < is worse."
    )
    text.notes(_records("class-specific")[corpus]["notes"])
    if corpus == "reuters10":
        st.info(
            "reuters10 repeats a story once for each of its topics, "
            "so no classifier that gives a story one label can pass 90.5%."
        )
    if st.button(f"Run live in Class-specific: {corpus}"):
        state.adopt(Setup(corpus, preset="paper"))
        st.session_state.update({"ensemble-setting": "paper", "last-ensemble-tab": "Against baselines"})
        st.switch_page("pages/class_specific.py")
    _stamp("class-specific")


def residual() -> None:
    cells = _report("residual").tables["cells"]
    _answers("residual")
    bayes, selectors = cells[cells.classifier == "nb"], ("vr", "aloft", "l1", "residual")
    names = [f"{row.corpus} ({row.m} terms)" for row in bayes.itertuples()]
    traces = [
        charts.line(
            selector_label(name),
            np.arange(len(names)) + 0.12 * (i - 1.5),
            bayes[name],
            charts.look(name),
            "markers",
        )
        for i, name in enumerate(selectors)
    ]
    for trace in traces:
        trace["marker"]["size"] = 15
    charts.show(
        "residual",
        "Micro-F1 of four selectors at ALOFT's feature count",
        traces,
        charts.named_axis(names),
        {"title": "Naive Bayes micro-F1 (%)"},
        height=300,
    )
    shown = pd.DataFrame(
        {"Corpus": row["corpus"], "Classifier": CLASSIFIERS[row["classifier"]].label, "m": row["m"]}
        | {selector_label(name): f"{row[name]:.1f}" for name in selectors}
        | {"Against ALOFT": f"{row['over_aloft']:+.1f}  {row['mark_aloft']}", "Against L1": row["mark_l1"]}
        for row in cells.to_dict("records")
    )
    _live(
        "residual-cells",
        shown,
        lambda row, _: replace(
            _setup(cells.corpus[row], "chi", cells.classifier[row]),
            selectors=("aloft", "vr", "l1", "residual"),
        ),
        height="content",
    )
    st.caption(
        "Micro-F1 in per cent, with t-test marks for the residual selector. "
        "It is a greedy forward selection, and comes from neither paper."
    )
    _stamp("residual")
