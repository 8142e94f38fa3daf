"""The whole lesson as plain data. The browser draws it and computes nothing."""

from typing import Any

from fsel.lesson import chapters
from fsel.lesson.analysis import Analysis
from fsel.lesson.example import Example
from fsel.registry import FEFS, GIVEN, has_formula
from fsel.selection.explaining import LEGEND, over_classes, symbolic, worked_score
from fsel.wording import number

# The keys are in links, so they never change.
CHAPTERS = {
    "rows": ("Documents", chapters.rows),
    "scores": ("Scores", chapters.scoring),
    "vr": ("Top n", chapters.variable_ranking),
    "aloft": ("ALOFT", chapters.aloft),
    "side-by-side": ("Side by side", chapters.side_by_side),
    "classify": ("Better?", chapters.classify),
    "limits": ("Limits", chapters.limits),
    "real": ("Real corpus", chapters.real_corpus),
}


def story(example: Example) -> dict[str, Any]:
    analysis, examples, frames = Analysis(example), [example], []
    for key, (_, tell) in CHAPTERS.items():
        for step, frame in enumerate(tell(analysis)):
            shown = frame.pop("example", None)
            if shown and shown not in examples[1:]:
                examples.append(shown)
            frames.append(
                frame | {"chapter": key, "step": step, "board": examples.index(shown, 1) if shown else 0}
            )
    return {
        "chapters": {key: title for key, (title, _) in CHAPTERS.items()},
        "frames": frames,
        "boards": [_board(shown) for shown in examples],
        "algorithms": chapters.ALGORITHMS,
        "fefs": {GIVEN: ["S", "Scores set by hand, as in the paper."]}
        | {k: [f.label, f.about] for k, f in FEFS.items()},
        "legend": LEGEND,
    }


def _board(example: Example) -> dict[str, Any]:
    training = example.training
    fef = example.fef if has_formula(example.fef) else "chi"  # which is then shown for comparison
    return {
        "terms": example.terms,
        "documents": [vars(document) for document in example.documents],
        "fef": example.fef,
        "label": "S" if example.fef == GIVEN else FEFS[example.fef].label,
        "scores": [number(score) for score in training.scores(example.fef)],
        "worked": {
            "fef": FEFS[fef].label,
            "overClasses": over_classes(fef),
            "formula": symbolic(fef),
            "totals": [number(score) for score in training.scores(fef)],
            "terms": [
                [
                    vars(part) | {"label": str(training.classes[part.code])}
                    for part in worked_score(training.counts, term, fef)
                ]
                for term in range(len(example.terms))
            ],
        },
    }
