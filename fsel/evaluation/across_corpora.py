"""What the results of one comparison on several corpora say together."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape

import pandas as pd

from fsel.corpus.catalogue.entries import OVERLAPPING
from fsel.errors import InputError
from fsel.evaluation.keys import Key
from fsel.evaluation.latex import booktabs, escaped
from fsel.evaluation.metrics import measure_in_sentence
from fsel.evaluation.rank_diagram import stacked
from fsel.evaluation.result import Result
from fsel.evaluation.standings import Standings
from fsel.notebook import small_table
from fsel.registry import classifier_label, selector_label
from fsel.wording import counted, listed


@dataclass(frozen=True, eq=False, repr=False)
class CorporaResult:
    """The result of `fsel.compare` on several corpora. Its tables are those of one, with the column ``corpus``."""

    results: Mapping[str, Result]
    tested: str | None = None  # the selector whose wins and losses are counted, if not the first
    _standings: dict[str, list[Standings]] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"<Result over {counted(len(self.results), 'corpus', 'corpora')}: see .table(), .ranks() and .verdict()>"

    def _repr_html_(self) -> str:
        parts = []
        for standings in self.standings():
            rows = [
                (corpus, *(f"{score:.1%}" for score in row)) for corpus, row in standings.scores.iterrows()
            ]
            parts.append(small_table(standings.title, ["Corpus", *standings.scores], rows))
            parts.append(f"<p>{escape(standings.verdict())}</p>")
            parts.append(standings.diagram().svg() if standings.has_rivals else "")
        return "".join(parts)

    @cached_property
    def folds(self) -> pd.DataFrame:
        return self._joined("folds")

    @cached_property
    def summary(self) -> pd.DataFrame:
        return self._joined("summary")

    @cached_property
    def tests(self) -> pd.DataFrame:
        """Each corpus's tests. ``p_corrected`` allows for those on one corpus, not for the number of corpora."""
        return self._joined("tests")

    def _joined(self, table: str) -> pd.DataFrame:
        tables = {corpus: getattr(result, table) for corpus, result in self.results.items()}
        return pd.concat(tables, names=["corpus"]).reset_index("corpus").reset_index(drop=True)

    @property
    def scored_on(self) -> str:
        """The corpora that the scores are from. It completes "Scored on …"."""
        return listed(self.results)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [f"{corpus}: {note}" for corpus, result in self.results.items() for note in result.notes]
        if pairs := [" with ".join(pair) for pair in OVERLAPPING if set(pair) <= set(self.results)]:
            notes.append(
                f"Some corpora share documents: {listed(pairs)}. Friedman's test takes them to be independent, "
                "and so overstates the evidence."
            )
        return tuple(notes)

    def testing(self, selector: str | None) -> "CorporaResult":
        """Return the same scores, with this selector tested against the others in place of the first."""
        if selector is None:
            return self
        results = {corpus: result.testing(selector) for corpus, result in self.results.items()}
        return replace(self, results=results, tested=selector)

    def standings(self, measure: str = "micro_f1") -> list[Standings]:
        """Rank the methods under each classifier. If only the classifiers differ, rank those."""
        measure_in_sentence(measure)  # which refuses an unknown one
        if measure not in self._standings:
            keys = list(next(iter(self.results.values())).values)
            by_title: dict[str, list[Key]] = {}
            for key in keys:
                by_title.setdefault(classifier_label(key.classifier), []).append(key)
            if len(by_title) == len(keys) > 1:
                by_title = {selector_label(keys[0].selector): keys}
            self._standings[measure] = [
                Standings(title, self.results, ranked, self._tested_among(ranked), measure)
                for title, ranked in by_title.items()
            ]
        return self._standings[measure]

    def _tested_among(self, keys: list[Key]) -> Key:
        return next((key for key in keys if key.selector == self.tested), keys[0])

    def table(self, measure: str = "micro_f1") -> pd.DataFrame:
        """Tabulate corpora × methods, scored over all the folds. Several classifiers each have a group of columns."""
        tables = {standings.title: standings.scores for standings in self.standings(measure)}
        return pd.concat(tables, axis=1) if len(tables) > 1 else next(iter(tables.values())).copy()

    def ranks(self, measure: str = "micro_f1") -> pd.DataFrame:
        """List each method's mean rank, the first method's wins, ties and losses against it, and Friedman's test."""
        rows = []
        for standings in self.standings(measure):
            if not standings.has_rivals:
                continue
            ranking = standings.ranking
            for name, rank in ranking.mean_ranks.items():
                tally = standings.tallies.get(name, (None, None, None))
                tests = (ranking.statistic, ranking.p, ranking.critical_difference)
                rows.append((standings.title, name, rank, *tally, *tests))
        columns = [
            "under",
            "method",
            "mean_rank",
            "wins",
            "ties",
            "losses",
            "friedman",
            "p",
            "critical_difference",
        ]
        return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(["wins", "ties", "losses"], "Int64"))

    def verdict(self, measure: str = "micro_f1") -> str:
        """Put the ranks and Friedman's test, in plain words."""
        return " ".join(
            f"{standings.title}, {measure_in_sentence(measure)}: {standings.verdict()}"
            for standings in self.standings(measure)
        )

    def to_svg(self, measure: str = "micro_f1") -> str:
        """Draw the critical-difference diagram, with one for each classifier."""
        every = self.standings(measure)
        if not every[0].has_rivals:
            raise InputError("A diagram of ranks needs two methods. Add a selector, a FEF or a classifier.")
        return stacked({standings.title: standings.diagram() for standings in every}).svg()

    def to_latex(self, measure: str = "micro_f1") -> str:
        """Write a booktabs table of corpora × methods, with the mean ranks and the wins, ties and losses."""
        every = self.standings(measure)
        headings = list(map(escaped, every[0].headings))
        sections = [section for standings in every for section in standings.latex_sections()]
        legend = every[0].legend("a down arrow", "an up arrow")
        return booktabs(f"{legend} The best is in bold.", headings, sections)
