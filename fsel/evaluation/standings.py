"""How some methods fared against each other over many corpora."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from fsel.evaluation.friedman import FEWEST_CORPORA, Ranking
from fsel.evaluation.keys import Key
from fsel.evaluation.latex import Row, escaped, scores_row
from fsel.evaluation.metrics import measure_in_sentence
from fsel.evaluation.rank_diagram import Drawing, rank_diagram
from fsel.evaluation.result import Result
from fsel.evaluation.verdict import p_text
from fsel.registry import classifier_label, fef_label, selector_label, selector_look
from fsel.wording import counted, listed

_ROUGH_UP_TO = 10  # corpora. Demšar trusts the χ² distribution only beyond that


@dataclass(frozen=True, eq=False)
class Standings:
    """The scores, ranks and wins of some methods over many corpora.

    The methods are the selectors under one classifier, or else the classifiers under the one selector.
    """

    title: str  # what the methods have in common
    results: Mapping[str, Result]  # by corpus
    keys: Sequence[Key]
    tested: Key  # wins, ties and losses are this one's
    measure: str

    @cached_property
    def names(self) -> dict[Key, str]:
        """Each method's name, made of only the parts in which the methods differ."""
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
        """Each method's score over all the folds, as corpora × methods."""
        return self._means(self.measure)

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """Each method's mean number of terms, as corpora × methods."""
        return self._means("n_features").round().astype(int)

    def _means(self, measure: str) -> pd.DataFrame:
        means = {
            name: [result.overall[key][measure] for result in self.results.values()]
            for key, name in self.names.items()
        }
        return pd.DataFrame(means, index=pd.Index(list(self.results), name="corpus"))

    @property
    def has_equal_sizes(self) -> bool:
        return bool((self.sizes.nunique(axis=1) == 1).all())

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.scores)

    @property
    def has_rivals(self) -> bool:
        return len(self.keys) > 1

    @cached_property
    def marks(self) -> dict[str, list[str]]:
        """The tested method's mark on each corpus, against each other method."""
        return {
            name: [result.mark(self.tested, key, self.measure) for result in self.results.values()]
            for key, name in self.names.items()
            if key != self.tested
        }

    @cached_property
    def tallies(self) -> dict[str, tuple[int, int, int]]:
        """The tested method's wins, ties and losses against each other method."""
        signs = {name: Counter(mark[0] for mark in marks) for name, marks in self.marks.items()}
        return {name: (count[">"], count["~"], count["<"]) for name, count in signs.items()}

    @cached_property
    def guessing(self) -> dict[str, list[str]]:
        """Give a column with each corpus's score for guessing, or none for the papers' records, which lack it."""
        scores = [result.guessing for result in self.results.values() if result.guessing]
        if len(scores) < len(self.results):
            return {}
        return {
            "Guessing the largest class": [f"{100 * by_measure[self.measure]:.1f}" for by_measure in scores]
        }

    @property
    def headings(self) -> list[str]:
        return ["Corpus", "Terms", *self.scores, *self.guessing]

    def score_rows(
        self, written: Callable[[Sequence[float]], list[str]], below: str, above: str
    ) -> list[list[str]]:
        """List a row for each corpus: its name, the first method's number of terms, and each ``written`` score.

        A score is followed by a sign if it is clearly ``below`` or ``above`` the tested method's, and by its own
        number of terms if that differs. The score of guessing comes last.
        """
        signs = {">": below, "~": "", "<": above}
        rows = []
        for place, corpus in enumerate(self.results):
            sizes = self.sizes.iloc[place]
            cells = dict(zip(self.scores, written(self.scores.iloc[place].tolist()), strict=True))
            for name in cells:
                if name in self.marks:
                    cells[name] += signs[self.marks[name][place][0]]
                if sizes[name] != sizes.iloc[0]:
                    cells[name] += f" ({sizes[name]:,})"
            guessing = [column[place] for column in self.guessing.values()]
            rows.append([corpus, f"{sizes.iloc[0]:,}", *cells.values(), *guessing])
        return rows

    def legend(self, below: str, above: str) -> str:
        """Write the caption that explains the table of `score_rows`, and its signs ``below`` and ``above``."""
        fefs = {key.fef for key in self.keys} - {""}
        sentences = [f"Mean {measure_in_sentence(self.measure)} in per cent."]
        if len(fefs) == 1:
            sentences.append(f"The FEF is {fef_label(*fefs)}.")
        if not self.has_equal_sizes:
            sentences.append(
                f"Terms are {self.names[self.keys[0]]}'s, and a method with another number has it in brackets."
            )
        if self.has_rivals:
            tested = self.names[self.tested]
            sentences.append(
                f"A score with {below} is clearly below {tested}'s (p ≤ 0.05), which is a win for {tested}."
            )
            sentences.append(f"One with {above} is clearly above it, and the rest are ties.")
        return " ".join(sentences)

    def summary_rows(self) -> dict[str, list[str]]:
        """Return the rows that stand under the scores: the mean ranks, and the wins, ties and losses.

        Each has a cell for each method, and a blank one under guessing.
        """
        if not self.has_rivals:
            return {}
        tallies = ["/".join(map(str, self.tallies.get(name, ()))) for name in self.scores]
        ranks = [f"{self.ranking.mean_ranks[name]:.2f}" for name in self.scores]
        blank = [""] * len(self.guessing)
        return {"Mean rank": ranks + blank, f"{self.names[self.tested]} wins/ties/losses": tallies + blank}

    def verdict(self) -> str:
        if not self.has_rivals:
            return "A ranking needs two methods."
        caution = "" if self.has_equal_sizes else " The methods differ in their numbers of terms."
        return self._ranks_in_words() + caution

    def _ranks_in_words(self) -> str:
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
        rows = self.score_rows(scores_row, r"$^\downarrow$", r"$^\uparrow$")
        scores: list[Row] = [[escaped(corpus), *cells] for corpus, *cells in rows]
        summary: list[Row] = [[escaped(name), "", *cells] for name, cells in self.summary_rows().items()]
        return [[[escaped(self.title)], *scores], *([summary] if summary else [])]
