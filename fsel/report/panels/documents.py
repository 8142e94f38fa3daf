"""One document, a class, and the documents that a selector leaves empty."""

import numpy as np

from fsel.corpus.corpus import Corpus
from fsel.registry import ALOFT_BY_CLASS, fef_label
from fsel.report.panels import parts
from fsel.report.panels.parts import Item, Panel, Passage, Section, Subject
from fsel.report.panels.uses import whole_text
from fsel.selection.ranking import NONE
from fsel.sparse import row_terms
from fsel.study.exploration import Exploration, Pair
from fsel.text.excerpts import excerpt
from fsel.wording import counted, number, quoted, rate

MOST_CANDIDATES = 8
_TEXT_SHOWN = 700  # characters


def document_panel(corpus: Corpus, pair: Pair, row: int) -> Panel:
    chosen, matrix = pair.chosen, pair.chosen.matrix
    present = row_terms(matrix.X, row)
    preferred, scores = chosen.preferences_of(row)
    ranked = preferred.tolist()
    picks = [term for term in chosen.picks[row].tolist() if term != NONE]
    candidates = list(dict.fromkeys([*picks, *ranked[:MOST_CANDIDATES]]))

    lights = dict.fromkeys(candidates, "candidate") | dict.fromkeys(picks, "pick")
    pieces = [
        (text, lights.get(term, "")) for text, term in excerpt(corpus, matrix, row, candidates, _TEXT_SHOWN)
    ]
    sections = [Section("", passages=[Passage("", pieces)])]
    if ranked:
        sections.append(
            _best_terms(chosen, row, dict(zip(ranked, scores.tolist(), strict=True)), candidates, picks)
        )
    sections.append(Section("The whole document", passages=[whole_text(matrix, row)], folded=True))
    title = f"Document {matrix.rows[row] + 1:,} · {matrix.y[row]}"
    words = [matrix.terms[term] for term in picks]
    return Panel(title, _what_it_keeps(pair, present, len(ranked), words), sections, words=words)


def _best_terms(
    exploration: Exploration, row: int, score_of: dict[int, float], candidates: list[int], picks: list[int]
) -> Section:
    """Draw a bar for the score of each of a document's candidates, in the order of ``score_of``."""
    matrix, highest = exploration.matrix, max(score_of.values()) or 1
    bars = [
        Item(
            matrix.terms[term],
            number(score),
            Subject("word", matrix.terms[term]),
            score / highest,
            term in picks,
        )
        for term, score in score_of.items()
        if term in candidates
    ]
    title = f"Its best terms, by {fef_label(exploration.spec['fef'])}"
    if exploration.name != ALOFT_BY_CLASS:
        return Section(title, items=bars)
    note = "Those that speak against the class come last, whatever their score."
    return Section(f"{title} for {quoted([matrix.y[row]])}", items=bars, note=note)


def _what_it_keeps(pair: Pair, present: np.ndarray, n_allowed: int, picks: list[str]) -> str:
    chosen, rival = pair.sides
    if not n_allowed:
        cause = "All its terms are banned" if len(present) else "Preprocessing left it no term"
        return f"{cause}, so every selector leaves it empty."
    terms = counted(n_allowed, "term")
    if not picks:
        lead = f"{chosen.label} keeps none of its {terms}, and leaves it empty."
    elif chosen.documents_pick:
        lead = f"It picks {quoted(picks)}, the best of its {terms}."
    else:
        lead = f"Of its {terms}, the best that {chosen.label} keeps is {quoted(picks)}."
    kept = np.count_nonzero(np.isin(present, rival.terms))
    return (
        f"{lead} {rival.label} keeps {kept:,} of them." if kept else f"{lead} {rival.label} leaves it empty."
    )


def class_panel(corpus: Corpus, pair: Pair, name: str) -> Panel:
    chosen, matrix = pair.chosen, pair.chosen.matrix
    rows = np.flatnonzero(matrix.y == name)
    empty = [side.empty[matrix.y[side.empty] == name] for side in pair.sides]
    left_by_chosen, left_by_rival = (f"{len(left):,}" if len(left) else "none" for left in empty)
    lead = (
        f"Of its {counted(len(rows), 'document')}, {chosen.label} leaves {left_by_chosen} empty "
        f"and {pair.rival.label} {left_by_rival}."
    )
    title = "What they picked" if chosen.documents_pick else "Their best selected terms"
    if chosen.picks_several:
        title += " first"
    sections = [
        parts.tally(title, matrix, chosen.picks[rows, 0]),
        parts.documents("Its documents", corpus, matrix, rows),
    ]
    return Panel(name, lead, sections)


def empty_panel(corpus: Corpus, side: Exploration, other: Exploration, within: str | None) -> Panel:
    """Make the panel on the documents that ``side`` leaves empty, in the corpus or in the class ``within``."""
    matrix, rows, total, where = side.matrix, side.empty, len(side.matrix.y), "the corpus"
    if within in matrix.sizes:
        rows, total, where = rows[matrix.y[rows] == within], matrix.sizes[within], quoted([within])
    title = f"Left empty by {side.label}"
    if not len(rows):
        return Panel(title, f"With {counted(len(side.terms), 'term')}, it covers every document of {where}.")
    lead = (
        f"With {counted(len(side.terms), 'term')}, it misses {counted(len(rows), 'document')}, "
        f"{rate(len(rows) / total)} of {where}. A classifier can only guess the class of an empty document."
    )
    if termless := np.count_nonzero(matrix.X[rows] @ side.allowed.astype(int) == 0):
        lead += f" Preprocessing or a ban left {termless:,} with no term at all, which no selector can mend."
    sections = [
        parts.tally(f"What they have under {other.label}", matrix, other.picks[rows, 0]),
        parts.documents("The documents", corpus, matrix, rows),
    ]
    return Panel(title, lead, sections)
