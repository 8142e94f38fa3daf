"""A selection in the order in which it was made, for the browser to play on the pick map."""

from typing import Any

import numpy as np

from fsel.report.pick_map import PickMap
from fsel.study.exploration import Exploration
from fsel.wording import counted, percent, quoted


def replay(pick_map: PickMap) -> dict[str, Any]:
    """Describe the steps of a selection, for the browser to play. No step is left out.

    A step is a document if the selector lets documents pick, and else a term.
    """
    chosen = pick_map.chosen
    shared = {
        "words": [chosen.matrix.terms[term] for term in chosen.terms],
        "newlyCovered": chosen.newly_covered.tolist(),
    }
    if not chosen.documents_pick:
        return shared | {"reasons": _reasons(chosen)}
    pins = set(chosen.pins.tolist())
    is_every_document = chosen.matrix.rows[-1] + 1 == len(chosen.matrix.rows)
    return shared | {
        "foundAt": [-1 if term in pins else chosen.first_picker[term] for term in chosen.terms.tolist()],
        "groups": pick_map.groups[1].tolist(),
        "numbers": None if is_every_document else chosen.numbers(np.arange(len(chosen.matrix.rows))),
    }


def _reasons(exploration: Exploration) -> dict[int, str]:
    """Say why each term came when it did, by its place in the selection.

    A selector that only goes down a ranking needs no reasons, except for its pins.
    """
    reasons = {}
    class_of = getattr(exploration.selector, "class_of_", {})
    steps = getattr(exploration.selector, "steps_", [])
    for place, term in enumerate(exploration.terms.tolist()):
        if term in exploration.selector.pinned:
            reasons[place] = "It is pinned."
        elif term in class_of:
            reasons[place] = (
                f"It is the best term that {quoted([exploration.matrix.classes[class_of[term]]])} has left."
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
