"""A person's own list of words, against the algorithms."""

from collections.abc import Mapping

from fsel.evaluation.result import Result
from fsel.registry import OWN_LIST, PRUNE, selector_label
from fsel.report.panels.parts import Action, Item, Panel, Section
from fsel.selection.word_list import note_on_unknown_words
from fsel.study.exploration import Exploration, f1_of
from fsel.wording import counted, listed, percent, rate

SAME_SIZE = ("vr", PRUNE)
RIVALS = (*SAME_SIZE, "aloft")
_METHOD = (
    "Each bar is Naive Bayes's accuracy on held-out documents. VR and pruning get as many terms as your list has. "
    "A small lead may be chance, which Compare tests. "
    "Words that you chose by looking at these documents make your own score optimistic."
)


def own_list_panel(
    chosen: Exploration, scored: Mapping[str, Result | None], helpful: Mapping[int, float] | None
) -> Panel:
    """Set the list against each of the `RIVALS`, and offer the words that would help it most.

    ``scored`` has its comparison with each rival, and ``helpful`` the rise that each word promises. Each is None
    until it is ready.
    """
    sections = [_scoreboard(scored), _helpful(chosen, helpful), Section("", note=_METHOD)]
    unknown = note_on_unknown_words(chosen.matrix, chosen.spec["word_list"])
    return Panel("Your list against the algorithms", _standing(chosen, scored), sections, warning=unknown)


def _standing(chosen: Exploration, scored: Mapping[str, Result | None]) -> str:
    """Say which selectors of the same size the list beats."""
    rivals_by_verdict: dict[str, list[str]] = {}
    for name in SAME_SIZE:
        if result := scored.get(name):
            lead = round(f1_of(result, OWN_LIST), 3) - round(f1_of(result, name), 3)
            verdict = "ahead of" if lead > 0 else "behind" if lead < 0 else "level with"
            rivals_by_verdict.setdefault(verdict, []).append(selector_label(name))
    verdicts = ", and ".join(f"{verdict} {listed(names)}" for verdict, names in rivals_by_verdict.items())
    terms = counted(len(chosen.terms), "term")
    return f"With {terms}, it is {verdicts}." if verdicts else f"It has {terms}."


def _scoreboard(scored: Mapping[str, Result | None]) -> Section:
    results = {name: result for name, result in scored.items() if result}
    waiting = [selector_label(name) for name in scored if name not in results]
    bars = []
    if first := next(iter(results.values()), None):
        bars = [_bar(result, name) for name, result in {OWN_LIST: first, **results}.items()]
        if first.guessing:
            bars.append(
                Item("Guessing", percent(first.guessing["micro_f1"]), share=first.guessing["micro_f1"])
            )
    bars.sort(key=lambda bar: -(bar.share or 0))
    return Section(
        "Accuracy · coverage", items=bars, note=f"Still to come: {listed(waiting)}." if waiting else ""
    )


def _bar(result: Result, selector: str) -> Item:
    (scores,) = (scores for key, scores in result.overall.items() if key.selector == selector)
    label = f"{selector_label(selector)}, {counted(round(scores['n_features']), 'term')}"
    detail = f"{percent(scores['micro_f1'])} · {rate(scores['test_coverage'])}"
    return Item(label, detail, share=scores["micro_f1"], strong=selector == OWN_LIST)


def _helpful(chosen: Exploration, rises: Mapping[int, float] | None) -> Section:
    title = "Words that would help most"
    if not rises:
        return Section(
            title, "Looking for them…" if rises is None else "No single word would raise its score."
        )
    actions = [
        Action(f"+ {word}", {"kind": "add", "list": "word_list", "word": word}, f"about {100 * rise:+.1f}")
        for word, rise in ((chosen.matrix.terms[term], rise) for term, rise in rises.items())
    ]
    return Section(f"{title}, in points", actions=actions)
