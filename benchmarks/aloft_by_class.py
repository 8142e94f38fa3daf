"""`aloft-class` against ALOFT, and against VR with as many terms, on every corpus of the catalogue."""

import fsel
from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.registry import ALOFT_BY_CLASS
from fsel.selection.memory import training_of
from fsel.selection.ranking import NONE
from fsel.text.matrix import TermMatrix

CHANCE = 0.05


def share_of_picks_against(matrix: TermMatrix) -> float:
    """Return the share of ALOFT's picks that are rarer in the document's class than outside it."""
    picks = fsel.ALOFT().fit(matrix.X, matrix.y).picks_
    counts, against = training_of(matrix).counts, 0
    for code in range(len(matrix.classes)):
        of_the_class = picks[(matrix.codes == code) & (picks != NONE)]
        against += (counts.direction(code)[of_the_class] < 0).sum()
    return against / (picks != NONE).sum()


def row(name: str) -> str:
    """Cross-validate the three selectors with CHI and Naive Bayes. A star marks a difference beyond chance."""
    matrix = fsel.vectorize(fsel.load(name))
    result = fsel.compare(matrix, selectors=[ALOFT_BY_CLASS, "aloft", "vr"])
    means = result.summary.set_index(["selector", "measure"])["mean"]
    sizes = result.folds.groupby("selector").n_features.mean()
    tests = result.tests.set_index(["against", "measure"])

    def score(selector: str) -> str:
        is_clear = selector != ALOFT_BY_CLASS and tests.p_corrected[selector, "micro_f1"] <= CHANCE
        return f"{100 * means[selector, 'micro_f1']:.1f}{'*' if is_clear else ''}"

    def with_size(selector: str) -> str:
        return f"{score(selector)} ({sizes[selector]:,.0f})"

    against = f"{share_of_picks_against(matrix):.0%}"
    return f"| `{name}` | {against} | {with_size('aloft')} | {with_size(ALOFT_BY_CLASS)} | {score('vr')} |"


if __name__ == "__main__":
    print("| Corpus | ALOFT's picks against their class | ALOFT | By class | VR with as many |")
    for corpus in CATALOGUE:
        if corpus not in ("toy", *TEST_SETS.values()):
            print(row(corpus), flush=True)
