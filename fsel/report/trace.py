"""A selection on real documents, as steps to watch."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fsel.corpus.model import Corpus
from fsel.selection.coverage import first_cover
from fsel.selection.ranking import NONE, rank_terms
from fsel.sparse import row_terms
from fsel.study.exploration import Exploration
from fsel.text.excerpts import excerpt
from fsel.wording import counted, number, percent, quoted

MOST_STEPS = 300
OPENING_DOCUMENTS = 20  # these are all shown; after them, only documents that bring a new term
MOST_CANDIDATES = 9


@dataclass(frozen=True)
class Step:
    sentence: str
    documents: list[dict[str, Any]]  # a heading, and the pieces of an excerpt
    candidates: list[dict[str, Any]]  # a term, its score, and whether it won
    new: bool
    selected: int  # how many terms there are after this step
    coverage: float


def trace(corpus: Corpus, found: Exploration) -> tuple[list[Step], str]:
    """The steps, and a note if some were left out."""
    if not found.documents_pick:
        steps = _term_steps(corpus, found)
        if len(steps) < len(found.terms):
            return steps, f"Showing the first {len(steps)} of {len(found.terms):,} terms."
        return steps, ""
    total = len(found.picks)
    opening = range(total if total <= MOST_STEPS // 2 else OPENING_DOCUMENTS)
    rows = sorted({*opening, *found.first_picker.values()})[:MOST_STEPS]
    note = (
        f"Showing {len(rows)} of {total:,} documents: the first {len(opening)}, "
        "then those that bring a new term."
    )
    return _document_steps(corpus, found, rows), note if len(rows) < total else ""


def _document(corpus: Corpus, found: Exploration, row: int, terms: list[int], width: int) -> dict[str, Any]:
    heading = f"Document {found.matrix.rows[row] + 1:,} · {found.matrix.y[row]}"
    return {"heading": heading, "pieces": excerpt(corpus, found.matrix, row, terms, width)}


def _coverages(found: Exploration) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(found.newly_covered)]) / len(found.picks)


def _document_steps(corpus: Corpus, found: Exploration, rows: list[int]) -> list[Step]:
    names, coverages, steps = found.matrix.terms, _coverages(found), []
    chosen = set(found.terms.tolist()) & set(found.selector.pinned)
    for row in rows:
        present = row_terms(found.matrix.X, row)
        ranked = present[rank_terms(found.scores[present], found.allowed[present])].tolist()
        picks = [term for term in found.picks[row].tolist() if term != NONE]
        new = [term for term in picks if term not in chosen]
        chosen.update(new)
        who = f"Document {found.matrix.rows[row] + 1:,}"
        if not picks:
            sentence = f"{who} has no term to offer, so it stays empty."
        else:
            outcome = (
                "already selected"
                if not new
                else "new"
                if new == picks
                else f"{quoted(names[t] for t in new)} is new"
            )
            best = "best of its" if len(picks) == 1 else f"{len(picks)} best of its"
            sentence = (
                f"{who} picks {quoted(names[t] for t in picks)}, "
                f"the {best} {counted(len(ranked), 'term')}: {outcome}."
            )
        candidates = [
            {"term": names[t], "score": number(found.scores[t]), "won": t in picks}
            for t in ranked[:MOST_CANDIDATES]
        ]
        document = _document(corpus, found, row, picks, 620)
        steps.append(
            Step(sentence, [document], candidates, bool(new), len(chosen), float(coverages[len(chosen)]))
        )
    return steps


def _term_steps(corpus: Corpus, found: Exploration) -> list[Step]:
    """For selectors that add a term at a time: each with the documents that it rescued, or newly covered."""
    place_of, coverages, steps = first_cover(found.matrix.X, found.terms), _coverages(found), []
    residual = {step.term: step for step in getattr(found.selector, "steps_", ())}
    class_of = getattr(found.selector, "class_of_", {})
    for place, term in enumerate(found.terms[:MOST_STEPS].tolist()):
        name, rows = quoted([found.matrix.terms[term]]), np.flatnonzero(place_of == place)
        if step := residual.get(term):
            rows = step.rescued
            sentence = (
                f"{name} rescues {counted(len(rows), 'misclassified document')} and loses {step.lost:,}: "
                f"{percent(step.accuracy)} of the training documents are now right."
            )
            if place == 0:
                sentence = (
                    f"{name} comes first, as it lines up best with the classes. "
                    "Naive Bayes needs a second term to use it."
                )
            rows = rows[np.argsort(-found.matrix.X[rows, term].toarray().ravel().clip(0, 1), kind="stable")]
        else:
            turn = f"Term {place + 1} is {name}"
            if term in class_of:
                turn = f"{quoted([found.matrix.classes[class_of[term]]])} gives {name}"
            sentence = f"{turn}, which covers {counted(len(rows), 'document')} that had no term yet."
        documents = [_document(corpus, found, row, [term], 150) for row in rows[:3].tolist()]
        steps.append(Step(sentence, documents, [], True, place + 1, float(coverages[place + 1])))
    return steps
