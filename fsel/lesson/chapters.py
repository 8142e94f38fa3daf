"""The chapters on the visitor's matrix. Every sentence follows from the result."""

from collections.abc import Iterator

from fsel.lesson.analysis import Analysis
from fsel.lesson.cases import HELD_OUT, NOT_SMALLEST
from fsel.lesson.example import is_the_toy
from fsel.lesson.frames import Frame, document_names, leaves_empty, selection, term_name, term_names
from fsel.registry import FEFS, GIVEN
from fsel.wording import counted, listed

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


def rows(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames that show how to read the matrix: a row is a document, and a column is a term."""
    example = analysis.example
    documents, n_classes = example.documents, len(example.training.classes)
    lead = "The ALOFT paper's example is the same thing with shorter names. " if is_the_toy(example) else ""
    yield {
        "say": f"{lead}Each row is a document and each column a word, or term: here {len(documents)} documents "
        f"in {n_classes} classes, and {counted(len(example.terms), 'term')}. A 1 means present."
    }
    for row in (0, len(documents) - 1):
        present = sorted(analysis.candidates(row))
        text = f", “{documents[row].text}”," if documents[row].text else ""
        contents = f"contains {term_names(analysis, present)}, and belongs to class {documents[row].label}"
        yield {"say": f"D{row + 1}{text} {contents}.", "row": row, "candidates": present}
    yield {
        "say": "A real collection of documents, a corpus, has tens of thousands of terms. "
        "Feature selection keeps a few columns. Which ones?"
    }


def scoring(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames that introduce the scores, and show the highest and the lowest."""
    example = analysis.example
    source = (
        "These scores, S, are simply set by hand, so they need not fit the data."
        if example.fef == GIVEN
        else FEFS[example.fef].about
    )
    yield {
        "say": f"Each term gets a score for how well it tells the classes apart. {source}",
        "scoreRow": True,
    }
    ranking = example.training.ranking(example.fef).tolist()
    if ranking:
        yield _extreme_score(analysis, ranking, ranking[0], "highest")
    if len(ranking) > 1:
        yield _extreme_score(analysis, ranking, ranking[-1], "lowest")


def _extreme_score(analysis: Analysis, ranking: list[int], term: int, extreme: str) -> Frame:
    example, training = analysis.example, analysis.example.training
    name, score, tied = term_name(analysis, term), example.written_scores[term], analysis.ties(term, ranking)
    if len(tied) == 1:
        standing = f"{name} has the {extreme} score, {score}. It"
    elif len(tied) == len(ranking):
        standing = f"All {len(tied)} terms score {score}. They tie. {name}"
    else:
        names = listed((term_name(analysis, other) for other in tied), 4)
        standing = f"{names} share the {extreme} score, {score}. They tie. {name}"
    in_each_class = zip(
        training.counts.present[:, term], training.counts.sizes, training.classes, strict=True
    )
    spread = listed(f"{n} of the {size} in class {label}" for n, size, label in in_each_class)
    return {"say": f"{standing} occurs in these documents: {spread}.", "column": term, "explain": term}


def variable_ranking(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames in which Variable Ranking takes its terms, one at a time."""
    example, terms = analysis.example, analysis.chosen["vr"]
    ranking = example.training.ranking(example.fef).tolist()
    yield selection(analysis, "vr", []) | {
        "say": f"Variable Ranking (VR) keeps the n best terms. We take n = {len(terms)}, "
        "the number that ALOFT will find.",
        "lines": [0, 1],
        "scoreRow": True,
    }
    for n, term in enumerate(terms, 1):
        say = f"Number {n} is {term_name(analysis, term)}, with a score of {example.written_scores[term]}."
        if len(analysis.ties(term, ranking[n - 1 :])) > 1:
            say += " It wins a tie by being further left."
        if gained := sorted(set(analysis.empty(terms[: n - 1])) - set(analysis.empty(terms[:n]))):
            say += f" It gives a first term to {document_names(gained)}."
        else:
            say += " Every document that has it was already covered."
        yield selection(analysis, "vr", terms[:n]) | {"say": say, "column": term, "lines": [2], "new": True}
    say = f"VR keeps {term_names(analysis, terms)}, and {leaves_empty(analysis, terms)}."
    if len(analysis.empty(terms)) > 1:
        say += " To a classifier, they have vanished."
    yield selection(analysis, "vr", terms) | {"say": say, "final": True}


def aloft(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames in which each training document picks its best term."""
    selected: list[int] = []
    yield selection(analysis, "aloft", selected) | {
        "say": "ALOFT uses the same scores, but asks every document for its own best term.",
        "lines": [0],
        "scoreRow": True,
    }
    for row in analysis.example.training_rows:
        candidates = analysis.candidates(row)
        if not candidates:
            say = f"D{row + 1} has no terms, so it contributes nothing and no selection can cover it."
            yield selection(analysis, "aloft", selected) | {"say": say, "row": row, "lines": [1]}
            continue
        quiz = selection(analysis, "aloft", selected) | {
            "say": f"Which term does D{row + 1} pick? Choose one of its cells.",
            "lines": [1],
            "answers": [_answer(analysis, row, guess) for guess in range(len(analysis.example.terms))],
        }
        winner = candidates[0]
        is_new = winner not in selected
        if is_new:
            selected.append(winner)
        outcome = "is new, so it joins the selection" if is_new else "is already selected"
        yield selection(analysis, "aloft", selected) | {
            "say": f"D{row + 1} {_choice(analysis, candidates)}, which {outcome}.",
            "row": row,
            "candidates": candidates,
            "winner": winner,
            "new": is_new,
            "lines": [2, 3 if is_new else 4],
            "quiz": quiz,
        }
    yield selection(analysis, "aloft", selected) | {
        "say": f"ALOFT ends with {term_names(analysis, selected)}, and {leaves_empty(analysis, selected)}. "
        "Nobody had to choose the number of terms.",
        "lines": [5],
        "final": True,
    }


def _choice(analysis: Analysis, candidates: list[int]) -> str:
    best = candidates[0]
    name, score = term_name(analysis, best), analysis.example.written_scores[best]
    if len(candidates) == 1:
        return f"has only {name}"
    if len(tied := analysis.ties(best, candidates)) > 1:
        return f"has a tie at {score} between {term_names(analysis, tied)}; it goes to the leftmost, {name}"
    return f"has {term_names(analysis, sorted(candidates))}; the best score, {score}, belongs to {name}"


def _answer(analysis: Analysis, row: int, guess: int) -> str:
    candidates = analysis.candidates(row)
    name, score = term_name(analysis, guess), analysis.example.written_scores[guess]
    if guess == candidates[0]:
        return "Right."
    if guess not in candidates:
        return f"Not {name}: D{row + 1} doesn't contain it, and a document can only offer its own terms."
    if guess in analysis.ties(candidates[0], candidates):
        return f"Nearly: {name} ties for the best score, but a tie goes to the leftmost column."
    return f"Not {name}: it scores {score}, and D{row + 1} has a term that scores higher."


def side_by_side(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frame that sets VR's selection beside ALOFT's."""
    picked, top = analysis.chosen["aloft"], analysis.chosen["vr"]
    if set(picked) == set(top):
        say = (
            f"With these scores the two agree: both keep {term_names(analysis, sorted(picked))}, "
            f"which {leaves_empty(analysis, picked)}."
        )
    else:
        say = (
            f"With {counted(len(picked), 'term')} each, "
            f"VR {leaves_empty(analysis, top)} and ALOFT {leaves_empty(analysis, picked)}."
        )
    yield {"say": say, "view": "sides", "sides": _sides(analysis)}


def _sides(analysis: Analysis) -> list[Frame]:
    return [selection(analysis, selector, analysis.chosen[selector]) for selector in ("vr", "aloft")]


def classify(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames that test both selections with Naive Bayes, leaving out one document at a time."""
    yield {
        "say": "Does covering every document help? Hide one document, select terms and train a classifier, "
        "Naive Bayes, on the rest, and guess the hidden one's class. Do so for each.",
        "view": "sides",
        "sides": _sides(analysis),
    }
    documents = analysis.example.documents
    sides = [side | {"guesses": analysis.leave_one_out(side["selector"])} for side in _sides(analysis)]
    right_with_vr, right_with_aloft = (
        sum(documents[row].label == label for row, label in side["guesses"].items()) for side in sides
    )
    if right_with_aloft == right_with_vr:
        lead = "A draw"
    else:
        lead = "ALOFT is ahead" if right_with_aloft > right_with_vr else "VR is ahead"
    if analysis.example.training.frequency.max() > 1:
        moral = "A handful of documents proves nothing."
    else:
        moral = "No two documents share a term, so the classifier can only guess."
    yield {
        "say": f"{lead}: {right_with_aloft} of {len(analysis.example.training_rows)} right with ALOFT's terms, "
        f"and {right_with_vr} with VR's. {moral} A fair test takes a real corpus.",
        "view": "sides",
        "sides": sides,
    }


def limits(analysis: Analysis) -> Iterator[Frame]:
    """Yield the frames on ALOFT's limits: its cover may not be the smallest, and may miss a new document."""
    picked, smallest = analysis.chosen["aloft"], analysis.smallest_cover()
    if len(smallest) < len(picked):
        here = f"Here {term_names(analysis, smallest)} would do"
    else:
        here = "Here no smaller set would do, but that is luck"
    yield selection(analysis, "aloft", picked) | {
        "say": "The paper says that ALOFT finds the smallest cover: the fewest terms that cover the same documents. "
        f"It found {counted(len(picked), 'term')}. {here}.",
        "final": True,
    }

    pair = Analysis(NOT_SMALLEST)
    picked, smallest = pair.chosen["aloft"], pair.smallest_cover()
    yield selection(pair, "aloft", picked) | {
        "say": f"Take these two documents. Each picks its own best term, so ALOFT keeps {term_names(pair, picked)}.",
        "example": NOT_SMALLEST,
        "final": True,
    }
    yield selection(pair, "cover", smallest) | {
        "say": f"Yet {term_names(pair, smallest)} alone covers both. "
        "ALOFT finds a cover of good terms, not the smallest one.",
        "example": NOT_SMALLEST,
        "final": True,
    }

    unseen = Analysis(HELD_OUT)
    picked = unseen.chosen["aloft"]
    yield selection(unseen, "aloft", picked) | {
        "say": "A last example: ALOFT can only cover the documents that it sees. "
        f"{document_names(unseen.empty(picked))} was held out, as a new document would be, and so it had no say. "
        f"It has none of the selected terms, {term_names(unseen, picked)}.",
        "example": HELD_OUT,
        "final": True,
    }
