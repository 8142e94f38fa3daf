"""A review of labels, in words."""

from fsel.study.review import Decided, Review
from fsel.wording import counted, listed, percent, quoted

CHANGED, KEPT, LEFT_OUT = "changed", "kept", "left out"


def outcome(given: str, decided: str | None) -> str:
    """Name what a decision did to a label."""
    return LEFT_OUT if decided is None else KEPT if decided == given else CHANGED


def answer(review: Review, decided: Decided, of_class: str | None) -> str:
    """Say how many labels are still in doubt."""
    n_waiting = len(review.waiting(decided, of_class))
    within = f" of {quoted([of_class])}" if of_class else ""
    if not n_waiting:
        return f"No label{within} is {'left ' if decided else ''}in doubt."
    return f"A model that never saw the documents doubts {counted(n_waiting, 'label')}{within}. This one most of all:"


def progress(review: Review, decided: Decided, n_decisions: int) -> str:
    """Count the decisions so far, of which some may be on documents that are not in sight."""
    outcomes = [outcome(review.data.matrix.y[row], label) for row, label in decided.items()]
    counts = [f"{outcomes.count(name):,} {name}" for name in (CHANGED, KEPT, LEFT_OUT) if name in outcomes]
    sentence = f"So far: {listed(counts)}." if counts else "Nothing changes until you decide."
    if elsewhere := n_decisions - len(decided):
        sentence += (
            f" Also kept: {counted(elsewhere, 'decision')} on rows or classes that are not in use now."
        )
    return sentence


def score(review: Review, decided: Decided) -> str:
    """Give the doubting model's accuracy against the labels as they came, and against the reviewed ones."""
    matrix, suggested = review.data.matrix, review.doubts.suggested
    is_right = suggested == matrix.codes
    sentence = (
        f"Against the labels as they came, this model's accuracy is {percent(is_right.mean())}, "
        f"and guessing the largest class gets {percent(max(matrix.sizes.values()) / len(is_right))}."
    )
    if all(label == matrix.y[row] for row, label in decided.items()):
        return sentence
    for row, label in decided.items():
        is_right[row] = label == matrix.classes[suggested[row]]
    n_counted = max(1, len(is_right) - sum(label is None for label in decided.values()))
    return (
        f"{sentence} Against yours it is {percent(is_right.sum() / n_counted)}, "
        "which rises whenever you agree with it, right or wrong."
    )
