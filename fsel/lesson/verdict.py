"""The live comparison's result, for someone who has met neither F1 nor a significance test."""

from fsel.evaluation.result import Result
from fsel.evaluation.verdict import p_text
from fsel.registry import ALL_TERMS
from fsel.study.exploration import f1_of
from fsel.wording import counted, shortened

CAPTION = (
    "Accuracy is the share labelled right. Each small mark is one part's test. "
    "If the bar at the right crosses 0, the lead could be chance."
)


def plain_verdict(result: Result, corpus_name: str) -> str:
    """Say in everyday words how ALOFT fared against VR. ``result`` must have those two, and all the terms."""
    tests = result.tested(["micro_f1"])
    if not tests or result.is_partial:
        return f"{len(result.finished)} of the {result.n_folds} parts have been tested."
    ((leader, _, test),) = tests
    size = round(result.values[leader]["n_features"].mean())
    aloft, vr, all_terms = (f1_of(result, selector) for selector in ("aloft", "vr", ALL_TERMS))

    if test["mark"] == "~":
        outcome, doubt = "neither rule clearly wins", "That gap could be chance"
    else:
        outcome, doubt = "ALOFT wins" if aloft > vr else "VR wins", "That gap is unlikely to be chance"
    doubt += f" ({p_text(test['p'])})"
    if (test["mark"] == "~") != (test["p_corrected"] > 0.05):
        doubt += ", though a second statistical test disagrees"
    price = (
        "so keeping few has a price" if all_terms > max(aloft, vr) else "so keeping few costs nothing here"
    )
    return (
        f"On {shortened(corpus_name, 40)}, {outcome}. With about {counted(size, 'term')}, "
        f"ALOFT gets {aloft:.1%} right and VR {vr:.1%}. {doubt}. "
        f"All the terms get {all_terms:.1%}, {price}. {result.beside_guessing()}"
    )
