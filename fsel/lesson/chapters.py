"""The story's chapters. Each turns an analysis into frames, and every sentence follows from the result.

A frame is a sentence (``say``) with what to light: ``row``, ``column``, ``candidates``, ``winner``,
``selected`` terms under a ``selector``, ``empty`` documents, and ``lines`` of the algorithm.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fsel.lesson.analysis import Analysis
from fsel.lesson.cases import HELD_OUT, NOT_SMALLEST
from fsel.registry import FEFS, GIVEN
from fsel.selection.ranking import significant
from fsel.wording import counted, listed, number

Frame = dict[str, Any]

ALGORITHMS = {
    "vr": ["Score every term", "Sort the terms by score", "Keep the first n"],
    "aloft": [
        "Score every term",
        "For each document:",
        "  take its best-scoring term",
        "  if that term is new, add it",
        "  otherwise, move on",
        "Keep the selected terms",
    ],
}


def _terms(a: Analysis, columns: Iterable[int]) -> str:
    return listed((a.example.terms[column] for column in columns), 20) or "no term"


def _documents(rows: Iterable[int]) -> str:
    return listed((f"D{row + 1}" for row in rows), 20)


def _holding(a: Analysis, selector: str, terms: list[int]) -> Frame:
    return {"selector": selector, "selected": list(terms), "uncovered": a.empty(terms)}


def _left(a: Analysis, terms: list[int]) -> str:
    empty = a.empty(terms)
    return (
        f"leaves {counted(len(empty), 'document')} empty ({_documents(empty)})"
        if empty
        else "leaves no document empty"
    )


def rows(a: Analysis) -> Iterator[Frame]:
    documents, training = a.example.documents, a.example.training
    yield {
        "say": f"Each row is a document and each column a term: here {len(documents)} documents in "
        f"{len(training.classes)} classes, and {counted(len(a.example.terms), 'term')}. "
        "A 1 means present."
    }
    for row in (0, len(documents) - 1):
        present = sorted(a.candidates(row))
        text = f", “{documents[row].text}”," if documents[row].text else ""
        say = f"D{row + 1}{text} contains {_terms(a, present)}, and belongs to class {documents[row].label}."
        yield {"say": say, "row": row, "candidates": present}
    yield {
        "say": "A real corpus has tens of thousands of terms. "
        "Feature selection keeps a few columns. Which ones?"
    }


def scoring(a: Analysis) -> Iterator[Frame]:
    fef, counts, classes = a.example.fef, a.example.training.counts, a.example.training.classes
    source = "These scores, S, are simply set by hand." if fef == GIVEN else FEFS[fef].about
    yield {
        "say": f"Each term gets a score for how well it tells the classes apart. {source}",
        "scoreRow": True,
    }
    ranking = a.example.training.ranking(fef).tolist()
    for term, place in zip([*ranking[:1], *ranking[1:][-1:]], ("highest", "lowest"), strict=False):
        spread = listed(
            f"{n} of the {size} in {name}"
            for n, size, name in zip(counts.present[:, term], counts.sizes, classes, strict=True)
        )
        say = (
            f"{a.example.terms[term]} has the {place} score, {number(a.scores[term])}. It occurs in {spread}."
        )
        yield {"say": say, "column": term, "explain": term}


def variable_ranking(a: Analysis) -> Iterator[Frame]:
    terms = a.chosen["vr"]
    yield {
        "say": f"Variable Ranking (VR) keeps the n best terms. We take n = {len(terms)}, "
        "the number that ALOFT will find.",
        "lines": [0, 1],
        "scoreRow": True,
    } | _holding(a, "vr", [])
    for n, term in enumerate(terms, 1):
        gained = sorted(set(a.empty(terms[: n - 1])) - set(a.empty(terms[:n])))
        effect = (
            f"It gives a first term to {_documents(gained)}."
            if gained
            else "Every document that has it was already covered."
        )
        say = f"Number {n} is {a.example.terms[term]}, with a score of {number(a.scores[term])}. {effect}"
        yield {"say": say, "column": term, "lines": [2], "new": True} | _holding(a, "vr", terms[:n])
    vanished = " To a classifier, they have vanished." if len(a.empty(terms)) > 1 else ""
    yield {"say": f"VR keeps {_terms(a, terms)}, and {_left(a, terms)}.{vanished}", "final": True} | _holding(
        a, "vr", terms
    )


def aloft(a: Analysis) -> Iterator[Frame]:
    selected: list[int] = []
    yield {
        "say": "ALOFT uses the same scores, but asks every document for its own best term.",
        "lines": [0],
        "scoreRow": True,
    } | _holding(a, "aloft", [])
    for row in a.example.training_rows:
        candidates = a.candidates(row)
        if not candidates:
            say = f"D{row + 1} has no terms, so it contributes nothing and no selection can cover it."
            yield {"say": say, "row": row, "lines": [1]} | _holding(a, "aloft", selected)
            continue
        winner, before = candidates[0], _holding(a, "aloft", selected)
        new = winner not in selected
        if new:
            selected.append(winner)
        outcome = "is new, so it joins the selection" if new else "is already selected"
        quiz = {
            "say": f"Which term does D{row + 1} pick? Choose one of its cells.",
            "answers": [_answer(a, row, guess) for guess in range(len(a.example.terms))],
        }
        yield {
            "say": f"D{row + 1} {_choice(a, candidates)}, which {outcome}.",
            "row": row,
            "candidates": candidates,
            "winner": winner,
            "new": new,
            "lines": [2, 3 if new else 4],
            "quiz": quiz | before,
        } | _holding(a, "aloft", selected)
    say = (
        f"ALOFT ends with {_terms(a, selected)}, and {_left(a, selected)}. "
        "Nobody had to choose the number of terms."
    )
    yield {"say": say, "lines": [5], "final": True} | _holding(a, "aloft", selected)


def _tied(a: Analysis, candidates: list[int]) -> list[int]:
    rounded = significant(a.scores[candidates])
    return [candidates[i] for i in np.flatnonzero(rounded == rounded[0])]


def _choice(a: Analysis, candidates: list[int]) -> str:
    name, score, tied = a.example.terms[candidates[0]], number(a.scores[candidates[0]]), _tied(a, candidates)
    if len(candidates) == 1:
        return f"has only {name}"
    if len(tied) > 1:
        return f"has a tie at {score} between {_terms(a, tied)}; it goes to the leftmost, {name}"
    return f"has {_terms(a, sorted(candidates))}; the best score, {score}, belongs to {name}"


def _answer(a: Analysis, row: int, guess: int) -> str:
    candidates, name = a.candidates(row), a.example.terms[guess]
    if guess == candidates[0]:
        return "Right."
    if guess not in candidates:
        return f"Not {name}: D{row + 1} doesn't contain it, and a document can only offer its own terms."
    if guess in _tied(a, candidates):
        return f"Nearly: {name} ties for the best score, but a tie goes to the leftmost column."
    return f"Not {name}: it scores {number(a.scores[guess])}, and D{row + 1} has a term that scores higher."


def side_by_side(a: Analysis) -> Iterator[Frame]:
    own, ranked = a.chosen["aloft"], a.chosen["vr"]
    say = f"With {counted(len(own), 'term')} each, VR {_left(a, ranked)} and ALOFT {_left(a, own)}."
    if set(own) == set(ranked):
        say = f"With these scores the two agree: both keep {_terms(a, sorted(own))}, which {_left(a, own)}."
    yield {"say": say, "sides": _sides(a)}


def _sides(a: Analysis, guesses: dict[str, dict[int, str]] | None = None) -> list[dict[str, Any]]:
    return [
        _holding(a, name, a.chosen[name]) | ({"guesses": guesses[name]} if guesses else {})
        for name in ("vr", "aloft")
    ]


def classify(a: Analysis) -> Iterator[Frame]:
    guesses = {name: a.leave_one_out(name) for name in ("aloft", "vr")}
    own, ranked = (
        sum(a.example.documents[row].label == label for row, label in each.items())
        for each in guesses.values()
    )
    total = len(a.example.training_rows)
    yield {
        "say": "Does covering every document help? Hide one document, "
        "select and train Naive Bayes on the rest, "
        "and guess its class. Do so for each.",
        "sides": _sides(a),
    }
    lead = "A draw" if own == ranked else "ALOFT is ahead" if own > ranked else "VR is ahead"
    yield {
        "say": f"{lead}: {own} of {total} right with ALOFT's terms, and {ranked} with VR's. "
        "So few documents settle "
        "nothing, which is why the last chapter takes a real corpus.",
        "sides": _sides(a, guesses),
    }


def limits(a: Analysis) -> Iterator[Frame]:
    own, smallest = a.chosen["aloft"], a.smallest_cover()
    here = (
        f"Here {_terms(a, smallest)} would do"
        if len(smallest) < len(own)
        else "Here no smaller set would do, but that is luck"
    )
    say = f"The paper says that ALOFT finds the smallest cover. It found {counted(len(own), 'term')}. {here}."
    yield {"say": say, "final": True} | _holding(a, "aloft", own)

    small = Analysis(NOT_SMALLEST)
    own, smallest = small.chosen["aloft"], small.smallest_cover()
    say = f"Take these two documents. Each picks its own best term, so ALOFT keeps {_terms(small, own)}."
    yield {"say": say, "example": NOT_SMALLEST, "final": True} | _holding(small, "aloft", own)
    say = (
        f"Yet {_terms(small, smallest)} alone covers both. ALOFT finds a cover of good terms, "
        "not the smallest one."
    )
    yield {"say": say, "example": NOT_SMALLEST, "final": True} | _holding(small, "cover", smallest)

    unseen = Analysis(HELD_OUT)
    own = unseen.chosen["aloft"]
    say = (
        "And its promise is for training documents only. "
        f"{_documents(unseen.empty(own))} was held out and had no say: "
        f"{_terms(unseen, own)} leave it empty."
    )
    yield {"say": say, "example": HELD_OUT, "final": True} | _holding(unseen, "aloft", own)


def real_corpus(a: Analysis) -> Iterator[Frame]:
    yield {
        "say": "Now on a real corpus: both selectors at the same size, "
        "judged on documents that they never saw.",
        "live": True,
    }
