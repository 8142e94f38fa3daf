"""Inside the ensemble of the first fold: what balancing did, and how one document is voted on."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from fsel.classifiers.ensemble.problems import Balance
from fsel.classifiers.ensemble.voting import Votes
from fsel.report import ensemble_stages as stages
from fsel.sparse import unit_rows
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.ensemble import FittedFold
from fsel.text.excerpts import opening
from fsel.ui import components, controls, runs, text, widgets
from fsel.ui.views.class_specific.ensemble import expected_seconds
from fsel.wording import duration, quoted

AT_ONCE_SECONDS = 15  # a shorter run starts without being asked
EXAMPLES = 3


def balancing(data: Data) -> None:
    _with_fold(data, _balancing)


def follow(data: Data) -> None:
    _with_fold(data, _follow)


def _with_fold(data: Data, draw: Callable[[Data, FittedFold], None]) -> None:
    seconds = expected_seconds(data, folds=1)
    button = f"Fit the ensemble on one fold (about {duration(seconds)})"
    if runs.offer("fold", compute.first_fold(data), button, at_once=seconds < AT_ONCE_SECONDS):
        runs.watch("fold", partial(draw, data))


def _balancing(data: Data, fold: FittedFold) -> None:
    names, models = data.matrix.classes, fold.ensemble.models
    left, right = st.columns([2, 3], gap="medium")
    with left:
        place = st.selectbox(
            "Class against the rest", range(len(models)), format_func=lambda i: names[models[i].code]
        )
        widgets.table(stages.balance_table(fold.ensemble, names), height=320 if len(models) > 8 else "auto")
        st.caption(
            "Training documents of the first fold, before and after balancing. "
            "A tenth was set aside first, to weigh the models."
        )
    with right:
        balance = models[place].balance
        text.answer(stages.balance_sentence(balance))
        if balance.before[0] != balance.before[1]:
            _examples(data, fold, balance)
    text.notes(fold.ensemble.notes(names))


def _examples(data: Data, fold: FittedFold, balance: Balance) -> None:
    matrix, pruned, synthetic = data.matrix, balance.pruned, balance.synthetic

    def passage(role: str, row: int) -> tuple[str, list[str]]:
        row = fold.split.rows[row]
        return f"{role} {matrix.rows[row] + 1} · {matrix.y[row]}", [opening(data.corpus, matrix, row, 110)]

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


def _follow(data: Data, fold: FittedFold) -> None:
    matrix = data.matrix
    claimed_by = {
        "one class": fold.claims == 1,
        "no class": fold.claims == 0,
        "several classes": fold.claims > 1,
    }
    rows = {kind: fold.held_out[which].tolist() for kind, which in claimed_by.items() if which.any()}

    def described(row: int) -> str:
        return f"{matrix.rows[row] + 1} · {matrix.y[row]}: {opening(data.corpus, matrix, row, 70)}"

    def forget_typed() -> None:
        st.session_state["typed-document"] = ""

    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = st.selectbox(
            "Claimed by",
            list(rows),
            format_func=lambda kind: f"{kind} ({len(rows[kind])})",
            width=200,
            on_change=forget_typed,
        )
        # While a typed text is shown no document is chosen, so that choosing any of them is a change.
        is_typed = bool(st.session_state.get("typed-document", "").strip())
        chosen = st.session_state.get("followed-document")
        row = chosen if chosen in rows[kind] else rows[kind][0]

        def choose(new: int) -> None:
            st.session_state["followed-document"] = new
            forget_typed()

        controls.control(
            st.selectbox,
            "Held-out document",
            "held-out",
            None if is_typed else row,
            choose,
            options=rows[kind],
            format_func=described,
            index=None if is_typed else 0,
            placeholder="Showing your own text",
        )
        typed = st.text_input("Or type one", key="typed-document").strip()
    X = matrix.count(typed) if typed else matrix.X[row]
    votes = fold.ensemble.votes(X)
    sentence = stages.decision_sentence(votes, matrix.classes)
    if not typed:
        sentence += f" Its true class is {quoted([matrix.y[row]])}."
    if not X.nnz:
        sentence += " It has none of the corpus's terms."
    text.answer(sentence)
    _votes(data, votes)


def _votes(data: Data, votes: Votes) -> None:
    settings, names = data.spec.ensemble, [data.matrix.classes[code] for code in votes.codes]
    left, right = st.columns(2, gap="medium")
    with left:
        components.chart(stages.votes_figure(votes, data.matrix.classes, settings))
        if len(names) > stages.MOST_VOTING_CLASSES:
            st.caption(f"Showing the {stages.MOST_VOTING_CLASSES} likeliest classes.")
    with right:
        place = st.selectbox(
            "The models of class", stages.by_support(votes).tolist(), format_func=names.__getitem__
        )
        widgets.table(stages.models_table(votes, place, settings))
        yes = votes.averages[0, place] > 0.5
        claim = "claims the document" if votes.claims[0, place] else "makes no claim"
        outcome = f"{yes.sum()} of {len(yes)} vote yes, so {quoted([names[place]])} {claim}."
        st.markdown(text.literal(f"{outcome} Its mean probability is {votes.averages[0, place].mean():.3f}."))
        st.caption(
            "Each cell is one model's probability × its weight. "
            "A class claims a document when most classifiers vote yes."
        )
