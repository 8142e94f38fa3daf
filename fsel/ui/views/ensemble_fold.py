"""Inside the ensemble of the first fold: what balancing did, and how one document is voted on."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from scipy.sparse import csr_matrix

from fsel.corpus.excerpts import opening
from fsel.corpus.vectorizing import count_text
from fsel.ensemble.fitted import Ensemble, fitting_notes
from fsel.ensemble.inspection import FittedFold, fit_fold
from fsel.ensemble.problems import ClassModel
from fsel.ensemble.settings import MODELS
from fsel.ensemble.voting import Votes
from fsel.selection.fefs import fef_label
from fsel.sparse import unit_rows
from fsel.ui import charts, runs, text, widgets
from fsel.ui.views.ensemble import AT_ONCE_SECONDS, Context
from fsel.wording import counted, quoted

EXAMPLES = 3
MOST_CLASSES = 12


def balancing(context: Context) -> None:
    _with_fold(context, _balancing)


def follow(context: Context) -> None:
    _with_fold(context, _follow)


def _with_fold(context: Context, draw: Callable[[Context, FittedFold, Ensemble], None]) -> None:
    work = partial(fit_fold, context.data.matrix, context.settings, context.folds.held_out[0])
    button, quick = context.button("Fit the ensemble on one fold", 1), context.seconds(1) < AT_ONCE_SECONDS
    # Forests are large, so a fitted fold is let go with its last visitor.
    if runs.offer(
        "fold", "Fitting the ensemble", context.key("fold"), work, button, at_once=quick, keep=False
    ):
        runs.watch("fold", lambda fold: draw(context, fold, fold.ensemble) if fold.ensemble else None)


def _balancing(context: Context, fold: FittedFold, ensemble: Ensemble) -> None:
    names = context.data.matrix.classes
    left, right = st.columns([2, 3], gap="medium")
    with left:
        place = st.selectbox(
            "Class against the rest",
            range(len(ensemble.models)),
            format_func=lambda i: names[ensemble.models[i].code],
        )
        rows = [
            {
                "class": names[m.code],
                "its_documents": f"{m.balance.before[0]:,} → {m.balance.after[0]:,}",
                "the_rest": f"{m.balance.before[1]:,} → {m.balance.after[1]:,}",
            }
            for m in ensemble.models
        ]
        widgets.table(pd.DataFrame(rows), height=320 if len(rows) > 8 else "auto")
        st.caption(
            "Training documents of the first fold, before and after balancing. "
            "A tenth was set aside first, to weigh the models."
        )
    with right:
        _examples(context, fold, ensemble.models[place])
    text.notes(fitting_notes(ensemble.models, names))


def _examples(context: Context, fold: FittedFold, model: ClassModel) -> None:
    matrix, pruned, synthetic = context.data.matrix, model.balance.pruned, model.balance.synthetic

    def passage(role: str, row: int) -> tuple[str, list[str]]:
        row = fold.split.rows[row]
        return f"{role} {matrix.rows[row] + 1} · {matrix.y[row]}", [
            opening(context.data.corpus, matrix, row, 110)
        ]

    if model.balance.before[0] == model.balance.before[1]:
        text.answer("The two sides are the same size, so nothing needs balancing.")
        return
    reach = (
        f", each within a cosine distance of {pruned.distance.max():.2f} of another"
        if len(pruned.later)
        else ""
    )
    text.answer(
        f"Pruning removed {counted(len(pruned.later), 'document')}{reach}. "
        f"SMOTE added {synthetic.shape[0]:,}."
    )
    stayed = pruned[~np.isin(pruned.earlier, pruned.later)]
    for i in np.unique(np.linspace(0, len(stayed.later) - 1, min(EXAMPLES, len(stayed.later))).astype(int)):
        with st.container(border=True, gap=None):
            widgets.quotes(
                [
                    passage("Pruned", stayed.later[i]),
                    passage(f"At distance {stayed.distance[i]:.2f}, kept", stayed.earlier[i]),
                ]
            )
    made = synthetic[: EXAMPLES - 1]
    closest = (unit_rows(fold.split.X) @ made.T).toarray().argmax(axis=0)
    for row, nearest in zip(made, closest.tolist(), strict=True):
        heaviest = np.argsort(-row.data, kind="stable")[:8]
        with st.container(border=True, gap=None):
            counts = ", ".join(f"{matrix.terms[row.indices[j]]} {row.data[j]:.1f}" for j in heaviest)
            widgets.quotes([("Synthetic", [counts]), passage("Closest real,", nearest)])
    st.caption(
        "A synthetic document has no text: "
        "its counts lie between those of two real documents of the smaller side."
    )


def _follow(context: Context, fold: FittedFold, ensemble: Ensemble) -> None:
    matrix, rows = context.data.matrix, fold.held_out[:1_000]
    kinds = _kinds(fold, ensemble, matrix.X[rows])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        claims = st.selectbox(
            "Claimed by", list(kinds), format_func=lambda kind: f"{kind} ({len(kinds[kind])})", width=200
        )
        row = st.selectbox(
            "Held-out document",
            rows[kinds[claims]].tolist(),
            format_func=lambda row: (
                f"{matrix.rows[row] + 1} · {matrix.y[row]}: {opening(context.data.corpus, matrix, row, 70)}"
            ),
        )
        typed = st.text_input("Or type one").strip()
    X = count_text(typed, matrix) if typed else matrix.X[row]
    votes = ensemble.votes(X)
    truth = "" if typed else f" Its true class is {quoted([matrix.y[row]])}."
    unknown = " It has none of the corpus's terms." * (not X.nnz)
    text.answer(_decision(votes, matrix.classes) + truth + unknown)
    _votes(context, votes)


def _kinds(fold: FittedFold, ensemble: Ensemble, X: csr_matrix) -> dict[str, np.ndarray]:
    """The held-out documents by how many classes claim them."""
    if st.session_state.get("claims", (None,))[0] is not fold:
        st.session_state.claims = fold, ensemble.votes(X).claims.sum(axis=1)
    claims = st.session_state.claims[1]
    kinds = {"one class": claims == 1, "no class": claims == 0, "several classes": claims > 1}
    return {kind: np.flatnonzero(which) for kind, which in kinds.items() if which.any()}


def _decision(votes: Votes, names: list[str]) -> str:
    claimants, label = (
        [names[code] for code in votes.codes[votes.claims[0]]],
        quoted([names[votes.labels[0]]]),
    )
    if len(claimants) == 1:
        return f"Only {label} claims this document, so that is its label."
    among = (
        f"{quoted(claimants)} all claim"
        if len(claimants) > 2
        else f"{quoted(claimants)} both claim"
        if claimants
        else "No class claims"
    )
    return (
        f"{among} this document, "
        f"so the highest mean probability{' among them' * bool(claimants)} decides: {label}."
    )


def _votes(context: Context, votes: Votes) -> None:
    settings, names = context.settings, [context.data.matrix.classes[code] for code in votes.codes]
    order = np.lexsort((-votes.averages[0].mean(axis=1), ~votes.claims[0]))
    left, right = st.columns(2, gap="medium")
    with left:
        shown, looks = order[:MOST_CLASSES], (charts.BLUE, charts.ORANGE, charts.LOOKS["residual"])
        traces = [
            charts.line(
                MODELS[name],
                np.arange(len(shown)) + 0.18 * (i - 1),
                votes.averages[0, shown, i],
                looks[i],
                "markers",
            )
            for i, name in enumerate(settings.classifiers)
        ]
        traces.append(
            charts.line("Votes yes above", [-0.5, len(shown) - 0.5], [0.5, 0.5], charts.GREY, "lines")
        )
        y = {"title": "Weighted probability", "range": [-0.05, 1.05]}
        charts.show(
            "votes",
            "Each classifier's probability for each class",
            traces,
            charts.named_axis([names[i] for i in shown]),
            y,
            height=320,
        )
        if len(order) > MOST_CLASSES:
            st.caption(f"Showing the {MOST_CLASSES} likeliest classes.")
    with right:
        place = st.selectbox("The models of class", order.tolist(), format_func=names.__getitem__)
        averages = votes.averages[0, place]
        cells = {
            fef_label(fef): [
                f"{p:.2f} × {w:.2f}"
                for p, w in zip(votes.probabilities[0, place, :, j], votes.weights[place, :, j], strict=True)
            ]
            for j, fef in enumerate(settings.fefs)
        }
        result = {"sum": [f"{average:.2f} {'yes' if average > 0.5 else 'no'}" for average in averages]}
        widgets.table(
            pd.DataFrame({"classifier": [MODELS[name] for name in settings.classifiers]} | cells | result)
        )
        outcome = "claims the document" if votes.claims[0, place] else "makes no claim"
        st.markdown(
            text.literal(
                f"{(averages > 0.5).sum()} of {len(averages)} vote yes, "
                f"so {quoted([names[place]])} {outcome}."
            )
        )
        st.caption(
            "Each cell is one model's probability × its weight. "
            "A class claims a document when most classifiers vote yes."
        )
