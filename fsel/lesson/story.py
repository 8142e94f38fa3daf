"""The whole lesson as plain data. The browser draws it and computes nothing."""

from typing import Any

from fsel.lesson import chapters, ending, opening
from fsel.lesson.analysis import Analysis
from fsel.lesson.example import Example, is_the_toy
from fsel.lesson.scores import written_briefly
from fsel.registry import FEFS, GIVEN, has_formula
from fsel.selection.explaining import LEGEND, over_classes, symbolic, worked_score

# The keys are in links, so they never change.
CHAPTERS = {
    "question": ("Three words", opening.opening),
    "rows": ("The toy", chapters.rows),
    "scores": ("Scores", chapters.scoring),
    "vr": ("Top n", chapters.variable_ranking),
    "aloft": ("ALOFT", chapters.aloft),
    "side-by-side": ("Side by side", chapters.side_by_side),
    "classify": ("Better?", chapters.classify),
    "limits": ("Limits", chapters.limits),
    "map": ("The map", ending.pick_map),
    "real": ("Verdict", ending.live_comparison),
    "summary": ("Summary", ending.summary),
}


def story(example: Example) -> dict[str, Any]:
    """Build the whole lesson for an example, as plain data.

    The first board is the visitor's own matrix. The others are those that single frames bring along.
    """
    analysis = Analysis(example)
    others: list[Example] = []
    frames = []
    for chapter, (_, tell) in CHAPTERS.items():
        for step, frame in enumerate(tell(analysis)):
            board = 0
            if other := frame.pop("example", None):
                if other not in others:
                    others.append(other)
                board = 1 + others.index(other)
            frames.append({"view": "matrix", "chapter": chapter, "step": step, "board": board} | frame)
    return {
        "chapters": {key: title for key, (title, _) in CHAPTERS.items()},
        "frames": frames,
        "boards": [_board(shown) for shown in (example, *others)],
        "matrixName": "the paper's example" if is_the_toy(example) else "your matrix",
        "messages": opening.PIECES,
        "algorithms": chapters.ALGORITHMS,
        "fefs": {GIVEN: ["S", "Scores set by hand, as in the paper."]}
        | {k: [f.label, f.about] for k, f in FEFS.items()},
        "legend": LEGEND,
    }


def without_a_server(whole: dict[str, Any]) -> dict[str, Any]:
    """Return the story without its frames on a real corpus, which need a server."""
    frames = [frame for frame in whole["frames"] if frame["view"] not in ("real-map", "live")]
    titles = {frame["chapter"]: whole["chapters"][frame["chapter"]] for frame in frames}
    return whole | {"frames": frames, "chapters": titles}


def _board(example: Example) -> dict[str, Any]:
    training = example.training
    fef = example.fef if has_formula(example.fef) else "chi"  # which is then shown for comparison
    return {
        "terms": example.terms,
        "documents": [vars(document) for document in example.documents],
        "fef": example.fef,
        "label": "S" if example.fef == GIVEN else FEFS[example.fef].label,
        "scores": example.written_scores,
        "worked": {
            "fef": FEFS[fef].label,
            "overClasses": over_classes(fef),
            "formula": symbolic(fef),
            "totals": written_briefly(training.scores(fef)),
            "terms": [
                [
                    vars(part) | {"label": str(training.classes[part.code])}
                    for part in worked_score(training.counts, term, fef)
                ]
                for term in range(len(example.terms))
            ],
        },
    }
