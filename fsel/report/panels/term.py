"""A term: why it is in the selection or out of it, where it occurs, and how it is scored."""

from collections import Counter
from dataclasses import replace

import numpy as np

from fsel.analysis.keywords.groupings import grouping_of
from fsel.corpus.corpus import Corpus
from fsel.registry import ALOFT_BY_CLASS, FEFS, GIVEN, OWN_LIST, SELECTORS, fef_label, has_formula
from fsel.report.panels import parts
from fsel.report.panels.parts import Item, Panel, Section
from fsel.report.panels.uses import Uses, first_lines, group_members, spread, term_locator
from fsel.selection.explaining import LEGEND, over_classes, symbolic, worked_score
from fsel.study.exploration import Exploration, Pair
from fsel.study.words import ban_on
from fsel.wording import counted, number, quoted, rate


def term_panel(
    corpus: Corpus, pair: Pair, term: int, within: str | None, ranks: dict[str, np.ndarray] | None
) -> Panel:
    """Make a term's panel, in which the documents of the class ``within`` come first.

    ``ranks`` is from `ranks_under_every_fef`, or None until that is ready.
    """
    chosen, matrix = pair.chosen, pair.chosen.matrix
    uses = uses_of(chosen, term)
    pickers = np.flatnonzero((chosen.picks == term).any(axis=1))
    pickers = pickers[np.argsort(matrix.y[pickers] != within, kind="stable")]
    sections = [
        *group_members(matrix, term),
        replace(spread(uses, within), text=_commonest(chosen, term)),
        *first_lines(uses, within),
        _ranks(chosen, term, ranks),
        *_formula(chosen, term),
    ]
    if len(pickers):
        title = f"The {counted(len(pickers), 'document')} " + (
            "that picked it" if chosen.documents_pick else "on its tiles"
        )
        sections.append(parts.documents(title, corpus, matrix, pickers))
    for step in getattr(chosen.selector, "steps_", ()):
        if step.term == term and len(step.rescued):
            title = f"The {counted(len(step.rescued), 'misclassified document')} that it rescued"
            sections.append(parts.documents(title, corpus, matrix, step.rescued))
    lead = _standing(pair, term, uses.rows, len(pickers))
    return Panel(
        uses.term, lead, sections, words=[uses.term], warning=_against(chosen, term, within, pickers)
    )


def uses_of(exploration: Exploration, term: int) -> Uses:
    """Find the documents that have a term, by their classes."""
    matrix, training = exploration.matrix, exploration.training
    rows = np.flatnonzero(training.only_terms(np.array([term])).getnnz(axis=1))
    by_label = grouping_of(matrix, None)
    return Uses(matrix.terms[term], matrix, by_label, rows, training.counts.sizes, term_locator(matrix, term))


def _commonest(exploration: Exploration, term: int) -> str:
    """Give a term's share of the class in which it is commonest, and of the rest."""
    counts = exploration.training.counts
    code = int((counts.present[:, term] / counts.sizes).argmax())
    inside, elsewhere = counts.rates(code, term)
    name = quoted([exploration.matrix.classes[code]])
    sentence = f"{rate(inside)} of {name} has it, and {rate(elsewhere)} of the rest."
    return sentence[0].upper() + sentence[1:]


def _against(exploration: Exploration, term: int, within: str | None, pickers: np.ndarray) -> str:
    """Say so if a term speaks against the class whose tile was clicked, or else against that of any of its pickers."""
    matrix, counts = exploration.matrix, exploration.training.counts
    codes = (
        [matrix.classes.index(within)]
        if within in matrix.sizes
        else np.unique(matrix.codes[pickers]).tolist()
    )
    against = [code for code in codes if np.subtract(*counts.rates(code, term)) < 0]
    n_pickers = np.bincount(matrix.codes[pickers], minlength=len(matrix.classes))
    code = max(against, key=lambda code: n_pickers[code], default=None)
    if code is None or not n_pickers[code]:
        return ""
    inside, elsewhere = counts.rates(code, term)
    why = (
        "they have no term that speaks for it"
        if exploration.name == ALOFT_BY_CLASS
        else "a score has no direction"
    )
    picked = "picked it" if exploration.documents_pick else "have it as their best term"
    return (
        f"It speaks against {quoted([matrix.classes[code]])}: it is in {rate(inside)} of that class, and "
        f"{rate(elsewhere)} of the rest. Yet {n_pickers[code]:,} of the class {picked}, as {why}."
    )


def _standing(pair: Pair, term: int, having: np.ndarray, times_picked: int) -> str:
    chosen, rival = pair.sides
    name = quoted([chosen.matrix.terms[term]])
    if (ban := ban_on(chosen.matrix, chosen.spec, term)) is not None:
        is_itself = chosen.matrix.find(ban) == term
        return f"{name} is banned." if is_itself else f"{name} is out, as {quoted([ban])} is banned."
    if term in chosen.selector.pinned:
        return f"{name} is pinned, so both selectors keep it."
    rival_keeps = term in rival.terms
    if term not in chosen.terms:
        rival_says = f"{rival.label} keeps it." if rival_keeps else f"{rival.label} leaves it out too."
        return f"{name} is not selected: {_why_not(chosen, term, having)} {rival_says}"
    rival_says = f"{rival.label} keeps it too." if rival_keeps else f"{rival.label} leaves it out."
    if chosen.documents_pick:
        first = chosen.matrix.rows[chosen.first_picker[term]] + 1
        who = f"only document {first:,} picked it."
        why = (
            who
            if times_picked == 1
            else f"{times_picked:,} documents picked it, starting with number {first:,}."
        )
        on_its_tiles = int((chosen.picks[:, 0] == term).sum())
        if on_its_tiles != times_picked:  # as under MFD
            why += f" The map shows only each document's first pick, so its tiles have {on_its_tiles:,}."
    else:
        why = f"it is the best selected term of {counted(times_picked, 'document')}."
    return f"{name} is selected: {why} {rival_says}"


def _why_not(exploration: Exploration, term: int, having: np.ndarray) -> str:
    if exploration.documents_pick:
        instead = Counter(exploration.picks[having, 0].tolist()).most_common(2)
        words = quoted(exploration.matrix.terms[pick] for pick, _ in instead)
        better = "a better term" if exploration.picks.shape[1] == 1 else "better terms"
        return f"every document that has it has {better}, most often {words}."
    if exploration.name == OWN_LIST:
        return "it is not on your list."
    if exploration.name == "vr":
        pins = f", {len(exploration.pins):,} of them pinned" if len(exploration.pins) else ""
        return f"it ranks {exploration.ranks[term]:,}, and VR stops at {counted(len(exploration.terms), 'term')}{pins}."
    return (
        f"{counted(len(exploration.terms), 'other term')} came before it. {SELECTORS[exploration.name].about}"
    )


def _ranks(exploration: Exploration, term: int, ranks: dict[str, np.ndarray] | None) -> Section:
    others_banned = [other for other in exploration.selector.banned if other != term]
    title = f"Its rank among {counted(len(exploration.matrix.terms) - len(others_banned), 'term')}"
    if ranks is None:
        return Section(title, "Scoring under each FEF…")
    chips = []
    for fef, rank in ranks.items():
        banned_ahead = np.count_nonzero(rank[others_banned] < rank[term])
        chips.append(
            Item(fef_label(fef), f"{rank[term] - banned_ahead + 1:,}", strong=fef == exploration.spec["fef"])
        )
    return Section(title, items=chips)


def _formula(exploration: Exploration, term: int) -> list[Section]:
    fef = exploration.spec["fef"]
    if fef in FEFS and not has_formula(fef):
        return [Section(f"{fef_label(fef)} = {number(exploration.scores[term])}", FEFS[fef].about)]
    fef = "chi" if fef == GIVEN else fef
    worked = sorted(worked_score(exploration.training.counts, term, fef), key=lambda part: -part.value)
    lines = [(exploration.matrix.classes[part.code], part.formula) for part in worked]
    title = f"{fef_label(fef)} = {number(exploration.training.scores(fef)[term])}"
    sections = [
        Section(
            title,
            f"The {over_classes(fef)} over the classes of {symbolic(fef)}.",
            formulas=lines[:2],
            note=LEGEND,
        )
    ]
    if rest := lines[2:]:
        sections.append(
            Section(f"The other {counted(len(rest), 'class', 'classes')}", formulas=rest, folded=True)
        )
    if exploration.spec["fef"] == GIVEN:
        sections.insert(
            0,
            Section(
                f"S = {number(exploration.scores[term])}",
                "This score is set by hand, in the paper's example.",
            ),
        )
    return sections
