"""F1 under today's default words, and under the full stop list with runs of letters."""

import fsel
from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import PAPER_WORDS

N_TERMS = 300


def scores(matrix: TermMatrix) -> list[float]:
    """Naive Bayes micro-F1 in per cent: of VR, and of ALOFT, with the number of terms that it found."""
    vr = fsel.compare(matrix, ["vr"], n_features=N_TERMS).summary.set_index("measure")["mean"]
    result = fsel.compare(matrix, ["aloft"])
    aloft = result.summary.set_index("measure")["mean"]
    return [100 * vr["micro_f1"], 100 * aloft["micro_f1"], result.folds["n_features"].mean()]


def main() -> None:
    print(
        f"| Corpus | VR with {N_TERMS} terms: full | Default | ALOFT: full | Default |\n|---|---|---|---|---|"
    )
    for name in CATALOGUE:
        corpus = fsel.load(name)
        if corpus.texts is None or name in TEST_SETS.values():
            continue
        old_vr, old_aloft, old_m = scores(fsel.vectorize(corpus, **PAPER_WORDS))
        new_vr, new_aloft, new_m = scores(fsel.vectorize(corpus))
        print(
            f"| `{name}` | {old_vr:.1f} | {new_vr:.1f} ({new_vr - old_vr:+.1f}) "
            f"| {old_aloft:.1f} with {old_m:.0f} terms "
            f"| {new_aloft:.1f} ({new_aloft - old_aloft:+.1f}) with {new_m:.0f} |"
        )


if __name__ == "__main__":
    main()
