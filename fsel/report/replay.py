"""A selection in the order in which it was made, for the browser to play on the pick map."""

from typing import Any

import numpy as np

from fsel.report.pick_map import PickMap
from fsel.study.exploration import Exploration
from fsel.wording import counted, percent, quoted


def replay(pick_map: PickMap) -> dict[str, Any]:
    """A step is a document where documents pick, and else a term. No step is left out."""
    found = pick_map.chosen
    shared = {
        "words": [found.matrix.terms[term] for term in found.terms],
        "newlyCovered": found.newly_covered.tolist(),
    }
    if not found.documents_pick:
        return shared | {"reasons": _reasons(found)}
    pins = set(found.pins.tolist())
    is_every_document = found.matrix.rows[-1] + 1 == len(found.matrix.rows)
    return shared | {
        "foundAt": [-1 if term in pins else found.first_picker[term] for term in found.terms.tolist()],
        "groups": pick_map.groups[1].tolist(),
        "numbers": None if is_every_document else found.numbers(np.arange(len(found.matrix.rows))),
    }


def _reasons(found: Exploration) -> dict[int, str]:
    """Why a term came when it did, by its place. A selector that only goes down a ranking needs none."""
    reasons = {}
    class_of = getattr(found.selector, "class_of_", {})
    steps = getattr(found.selector, "steps_", [])
    for place, term in enumerate(found.terms.tolist()):
        if term in found.selector.pinned:
            reasons[place] = "It is pinned."
        elif term in class_of:
            reasons[place] = (
                f"It is the best term that {quoted([found.matrix.classes[class_of[term]]])} has left."
            )
        elif steps and place == 0:
            reasons[place] = "It lines up best with the classes. Naive Bayes needs a second term to use it."
        elif steps:
            step = steps[place]
            reasons[place] = (
                f"It rescues {counted(len(step.rescued), 'misclassified document')} and loses {step.lost:,}: "
                f"{percent(step.accuracy)} of the training documents are now right."
            )
    return reasons
