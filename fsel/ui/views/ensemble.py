"""The Class-specific page's settings, and each class's terms."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from fsel.corpus.splitting import Folds, make_folds
from fsel.ensemble.inspection import class_terms, estimated_seconds
from fsel.ensemble.settings import MODELS, PAPER_FEFS, SETTINGS, EnsembleSettings
from fsel.selection.fefs import fef_label
from fsel.ui import charts, data, state, text, widgets
from fsel.ui.jobs import WORKERS
from fsel.wording import counted, duration, quoted

AT_ONCE_SECONDS = 15  # a shorter run starts without being asked
MOST_CLASSES = 40


@dataclass(frozen=True, eq=False)
class Context:
    """What every section of the page works from."""

    data: data.Data
    settings: EnsembleSettings

    @property
    def folds(self) -> Folds:
        setup = state.setup()
        return make_folds(self.data.matrix, setup.folds, setup.seed, setup.group_duplicates)

    def key(self, what: str) -> Hashable:
        setup = state.setup()
        return what, data.data_key(setup), setup.banned, setup.folds, setup.group_duplicates, self.settings

    def seconds(self, folds: int, baselines: bool = False) -> float:
        return 3 + folds * estimated_seconds(self.data.matrix, self.settings, baselines=baselines) / WORKERS

    def button(self, action: str, folds: int, baselines: bool = False) -> str:
        return f"{action} (about {duration(self.seconds(folds, baselines))})"


def settings() -> EnsembleSettings:
    def kept(name: str) -> dict[str, Any]:
        return {"key": f"ensemble-{name}", "persist_state": "session"}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting = st.segmented_control(
            "Models",
            list(SETTINGS),
            default="quick",
            required=True,
            format_func=str.capitalize,
            **kept("setting"),
        )
        k = st.number_input("Terms per class (k)", 1, 5_000, 300, 50, width=160, **kept("k"))
        with st.popover("Stages"):
            prunes = st.toggle("Prune near copies from the larger side", True, **kept("prunes"))
            prune = st.slider(
                "Share to prune", 0, 50, 10, format="%d%%", disabled=not prunes, **kept("prune")
            )
            distance = st.number_input(
                "Or within this cosine distance (λ)",
                0.0,
                1.0,
                None,
                0.05,
                disabled=not prunes,
                **kept("distance"),
            )
            smotes = st.toggle("Add synthetic documents (SMOTE)", True, **kept("smotes"))
            smote = st.slider("Share to add", 0, 100, 10, format="%d%%", disabled=not smotes, **kept("smote"))
            weighted = st.toggle("Weigh the models by their F1", True, **kept("weighted"))
            fefs = st.pills(
                "Term sets",
                PAPER_FEFS,
                selection_mode="multi",
                default=PAPER_FEFS,
                format_func=fef_label,
                **kept("fefs"),
            )
            models = st.pills(
                "Classifiers",
                list(MODELS),
                selection_mode="multi",
                default=list(MODELS),
                format_func=MODELS.__getitem__,
                **kept("models"),
            )
    st.caption(f"Each class gets its own terms and nine models, and the classes vote. {SETTINGS[setting]}")
    return EnsembleSettings(
        k,
        setting,
        prune / 100 * prunes,
        distance if prunes else None,
        smote / 100 * smotes,
        weighted,
        tuple(fef for fef in PAPER_FEFS if fef in fefs),
        tuple(name for name in MODELS if name in models),
        seed=state.setup().seed,
    )


def terms(context: Context) -> None:
    matrix, k, fefs = context.data.matrix, context.settings.n_features_per_class, context.settings.fefs
    setup, names, counts = state.setup(), matrix.classes, context.data.training.counts
    found = data.cached(
        setup,
        ("class terms", data.data_key(setup), setup.banned, k, fefs),
        lambda: class_terms(context.data.training, k, fefs),
    )
    order, top = np.argsort(found.served, kind="stable")[:MOST_CLASSES], int(found.served.sum())
    neglected = [names[code] for code in order if found.served[code] < top / len(names) / 3]
    verdict = (
        f"neglects {quoted(neglected, 4)}, with under a third of an even share"
        if neglected
        else "gives every class at least a third of an even share"
    )
    text.answer(
        f"{counted(min(k, top), 'term')} for each class and FEF come to {len(found.sharers):,} distinct "
        f"terms. One global top {top} {verdict}."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        labels = [names[code] for code in order]
        bars = charts.bars("", found.served[order], charts.BLUE, labels) | {"showlegend": False}
        even = charts.line(
            "An even share", [-0.5, len(order) - 0.5], [top / len(names)] * 2, charts.GREY, "lines"
        )
        charts.show(
            "global-terms",
            "Each class's share of the global top terms",
            [bars, even],
            charts.named_axis(labels),
            {"title": f"Terms of the global top {top}"},
            height=370,
        )
        capped = f" Showing the {MOST_CLASSES} classes with the fewest." * (len(names) > MOST_CLASSES)
        st.caption(
            f"The global ranking is by CHI. A term counts for the class in which it is most common.{capped}"
        )
    with right:
        code = st.selectbox(
            "Terms of class", range(len(names)), index=int(order[0]), format_func=names.__getitem__
        )

        def shown(term: int) -> str:
            others = found.sharers[term] - 1
            rarer = counts.present[code, term] * len(matrix.y) < counts.frequency[term] * counts.sizes[code]
            return matrix.terms[term] + " ↓" * bool(rarer) + (f"  (+{others})" if others else "  ★")

        widgets.table(
            pd.DataFrame({fef_label(fef): map(shown, found.by_fef[fef][code].tolist()) for fef in fefs}),
            height=290,
        )
        own = [term for term in found.of_class(code) if found.sharers[term] == 1]
        st.caption(
            f"★ no other class has it ({len(own):,} terms). (+2) two others have it too. "
            "↓ it speaks against this "
            "class. Ranked on the whole corpus, before balancing."
        )
