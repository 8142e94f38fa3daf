"""How some methods fared against each other over many corpora."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from fsel.evaluation.friedman import FEWEST_CORPORA, Ranking
from fsel.evaluation.keys import Key
from fsel.evaluation.latex import Row, escaped, scores_row
from fsel.evaluation.rank_diagram import Drawing, rank_diagram
from fsel.evaluation.result import Result
from fsel.evaluation.verdict import p_text
from fsel.registry import classifier_label, fef_label, selector_label, selector_look
from fsel.wording import counted, listed

_ROUGH_UP_TO = 10  # corpora. Demšar trusts the χ² distribution only beyond that


@dataclass(frozen=True, eq=False)
class Standings:
    """The methods are the selectors under one classifier, or else the classifiers under the one selector."""

    title: str  # what the methods have in common
    results: Mapping[str, Result]  # by corpus
    keys: Sequence[Key]
    tested: Key  # wins, ties and losses are this one's
    measure: str

    @cached_property
    def names(self) -> dict[Key, str]:
        """Each names only the parts in which the methods differ."""
        has_several = {
            part: len({getattr(key, part) for key in self.keys} - {"", None}) > 1 for part in Key._fields
        }
        names = {}
        for key in self.keys:
            parts = {
                "selector": selector_label(key.selector),
                "fef": fef_label(key.fef),
                "classifier": classifier_label(key.classifier),
                "size": counted(key.size, "term") if key.size else "",
            }
            differing = [words for part, words in parts.items() if words and has_several[part]]
            names[key] = " · ".join(differing) or parts["selector"]
        return names

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Corpora × methods: the mean over the folds."""
        means = {
            name: [result.values[key][self.measure].mean() for result in self.results.values()]
            for key, name in self.names.items()
        }
        return pd.DataFrame(means, index=pd.Index(list(self.results), name="corpus"))

    @cached_property
    def sizes(self) -> list[float]:
        """The first method's mean number of terms on each corpus."""
        return [float(result.values[self.keys[0]]["n_features"].mean()) for result in self.results.values()]

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.scores)

    @property
    def has_rivals(self) -> bool:
        return len(self.keys) > 1

    @cached_property
    def marks(self) -> dict[str, list[str]]:
        """Against each other method, the tested one's mark on each corpus."""
        return {
            name: [result.mark(self.tested, key, self.measure) for result in self.results.values()]
            for key, name in self.names.items()
            if key != self.tested
        }

    @cached_property
    def tallies(self) -> dict[str, tuple[int, int, int]]:
        """Against each other method, the tested one's wins, ties and losses."""
        signs = {name: Counter(mark[0] for mark in marks) for name, marks in self.marks.items()}
        return {name: (count[">"], count["~"], count["<"]) for name, count in signs.items()}

    def summary_rows(self) -> dict[str, list[str]]:
        """What stands under the scores, with a cell for each method."""
        if not self.has_rivals:
            return {}
        tallies = ["/".join(map(str, self.tallies.get(name, ()))) for name in self.scores]
        return {
            "Mean rank": [f"{self.ranking.mean_ranks[name]:.2f}" for name in self.scores],
            f"{self.names[self.tested]} wins/ties/losses": tallies,
        }

    def verdict(self) -> str:
        if not self.has_rivals:
            return "A ranking needs two methods."
        ranking, corpora = self.ranking, counted(len(self.results), "corpus", "corpora")
        ranks = ranking.mean_ranks
        first = list(ranks.index[ranks == ranks.min()])
        verb = "has" if len(first) == 1 else "share"
        opening = f"{listed(first)} {verb} the best mean rank over {corpora}, {ranks.min():.2f}."
        if not ranking.has_enough_corpora:
            return (
                f"{opening} That is too few corpora to conclude anything: it takes at least {FEWEST_CORPORA}."
            )
        rough = ", roughly" if len(self.results) <= _ROUGH_UP_TO else ""
        test = f"Friedman's test: {p_text(ranking.p)}{rough}"
        if not ranking.methods_differ:
            return f"{opening} The differences could be chance ({test})."
        level = [name for name in ranking.groups[0] if name not in first]
        behind = [name for name in ranks.index if name not in ranking.groups[0]]
        if not behind:
            return f"{opening} The methods differ ({test}), but no two are far enough apart to say which."
        subject = "It is" if len(first) == 1 else "They are"
        unclear = f", but not of {listed(level)}" if level else ""
        return f"{opening} {subject} clearly ahead of {listed(behind)}{unclear} ({test})."

    def diagram(self) -> Drawing:
        colours = {name: selector_look(key.selector).colour for key, name in self.names.items()}
        return rank_diagram(self.ranking, colours)

    def latex_sections(self) -> list[list[Row]]:
        scores: list[Row] = [
            [escaped(corpus), f"{size:.0f}", *scores_row(row)]
            for (corpus, row), size in zip(self.scores.iterrows(), self.sizes, strict=True)
        ]
        summary: list[Row] = [[escaped(name), "", *cells] for name, cells in self.summary_rows().items()]
        return [[[escaped(self.title)], *scores], *([summary] if summary else [])]
