"""Evening out one class against the rest: prune the larger side, add synthetic documents to the smaller."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix, vstack

from fsel.sparse import canonical, product_blocks, unit_rows

NEIGHBOURS = 16  # the nearest earlier documents that each one is compared with
_SLAB = 2048  # rows that share one set-up of the products


@dataclass(frozen=True, eq=False)
class ClosePairs:
    """Pairs of documents by rising cosine distance. ``later`` comes after ``earlier`` in the corpus."""

    later: np.ndarray
    earlier: np.ndarray
    distance: np.ndarray

    def __getitem__(self, which: np.ndarray) -> "ClosePairs":
        return ClosePairs(self.later[which], self.earlier[which], self.distance[which])


NO_PAIRS = ClosePairs(np.empty(0, int), np.empty(0, int), np.empty(0))


def close_pairs(X: csr_matrix) -> ClosePairs:
    """Pair each document with its nearest earlier ones. The pairs are found once, and used for every class."""
    unit, parts = unit_rows(X), []
    for start in range(0, X.shape[0], _SLAB):
        end = min(start + _SLAB, X.shape[0])
        for rows, cosines in product_blocks(unit[start:end], unit[:end]):
            later = np.arange(start + rows.start, start + rows.stop)
            cosines[:, start:][later[:, None] <= np.arange(start, end)] = 0
            count = min(NEIGHBOURS, end)
            earlier = np.argpartition(cosines, -count, axis=1)[:, -count:]
            parts.append(
                (np.repeat(later, count), earlier.ravel(), np.take_along_axis(cosines, earlier, 1).ravel())
            )
    later, earlier, cosine = (np.concatenate(part) for part in zip(*parts, strict=True))
    pairs = ClosePairs(later, earlier, np.abs(np.round(1 - cosine, 12)))[cosine > 0]
    # Among equal distances the last document goes first, so a group of copies keeps its first.
    return pairs[np.lexsort((pairs.earlier, -pairs.later, pairs.distance))]


def prune(pairs: ClosePairs, majority: np.ndarray, most: int, within: float = 1.0) -> ClosePairs:
    """Drop the later document of each pair, closest first, while both are still there.

    Stops after ``most`` documents or past the distance ``within``. Returns the pairs whose later one went.
    """
    pairs = pairs[majority[pairs.later] & majority[pairs.earlier] & (pairs.distance <= within)]
    gone: dict[int, int] = {}
    for place, (later, earlier) in enumerate(zip(pairs.later.tolist(), pairs.earlier.tolist(), strict=True)):
        if len(gone) >= most:
            break
        if later not in gone and earlier not in gone:
            gone[later] = place
    return pairs[np.array(list(gone.values()), int)]


def synthesise(minority: csr_matrix, count: int, seed: int) -> csr_matrix:
    """Make ``count`` SMOTE documents, each between a real one and one of its five nearest. It needs two real ones."""
    from imblearn.over_sampling import SMOTE

    size = minority.shape[0]
    # SMOTE insists on a second class, so one empty document stands in for it.
    stand_in = csr_matrix((1, minority.shape[1]))
    sides = np.repeat([1, 0], [size, 1])
    # On integers SMOTE truncates, which empties short documents.
    X = vstack([minority, stand_in], format="csr", dtype=np.float64)
    smote = SMOTE(sampling_strategy={1: size + count}, k_neighbors=min(5, size - 1), random_state=seed)
    resampled, _ = smote.fit_resample(X, sides)
    synthetic = resampled[len(sides) :]
    return canonical(synthetic)
