"""The paper's RBF SVM, solved by libsvm on as few rows as give the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.svm import SVC

from fsel import progress
from fsel.sparse import canonical, identical_rows, product_blocks, squared_norms

C = 100.0
EXACT_ROWS = 20_000  # distinct training rows; past this the kernel is approximated
LANDMARKS = 1_500
APPROXIMATED = (
    f"Past {EXACT_ROWS:,} distinct training documents the RBF kernel is approximated "
    f"(Nyström, {LANDMARKS:,} landmarks), and it was here."
)
_TOLERANCE = 1e-3  # libsvm's own
_FIRST_ROWS = 2_000
_KERNEL_ROWS = 8_000  # a kernel matrix of this size has 512 MB; past it libsvm computes its own


@dataclass(frozen=True, eq=False)
class RbfSvm:
    vectors: csr_matrix
    coefficients: np.ndarray
    intercept: float
    gamma: float
    approximate: bool = False

    def decision_function(self, X: csr_matrix) -> np.ndarray:
        blocks = _kernel_blocks(X, self.vectors, self.gamma)
        return np.concatenate([block @ self.coefficients for _, block in blocks]) + self.intercept


def scale_gamma(X: csr_matrix) -> float:
    """Compute scikit-learn's ``gamma="scale"``. Do so before identical rows are merged, which would change it."""
    cells = X.shape[0] * X.shape[1]
    variance = squared_norms(X).sum() / cells - (X.data.sum() / cells) ** 2
    return 1 / (X.shape[1] * variance) if variance > 0 else 1.0


def fit_rbf(X: csr_matrix, positive: np.ndarray, gamma: float, seed: int) -> RbfSvm:
    """Fit an RBF SVM that tells the ``positive`` rows from the rest.

    Identical rows of one side are merged into a weight, which leaves the SVM's problem unchanged.
    """
    first, group = identical_rows(hstack([X, csr_matrix(positive[:, None], dtype=float)], format="csr"))
    fit = _approximate if len(first) > EXACT_ROWS else _exact
    return fit(canonical(X[first]), positive[first], np.bincount(group), gamma, np.random.default_rng(seed))


class MulticlassRbfSvm:
    """The equivalent of ``SVC(C=100)``: an SVM for each pair of classes, and a vote."""

    takes_codes = True

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def fit(self, X: csr_matrix, codes: np.ndarray) -> Self:
        gamma = scale_gamma(X)
        pairs = list(combinations(np.unique(codes).tolist(), 2))
        self.models_ = {}
        for done, (a, b) in enumerate(pairs):
            progress.report(done / len(pairs))
            rows = (codes == a) | (codes == b)
            self.models_[a, b] = fit_rbf(X[rows], codes[rows] == b, gamma, self.seed)
        self.notes_ = [APPROXIMATED] if any(model.approximate for model in self.models_.values()) else []
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        documents = np.arange(X.shape[0])
        votes = np.zeros((len(documents), np.max(list(self.models_)) + 1))
        for (a, b), model in self.models_.items():
            votes[documents, np.where(model.decision_function(X) > 0, b, a)] += 1
        return votes.argmax(axis=1)


def _exact(
    X: csr_matrix, positive: np.ndarray, weights: np.ndarray, gamma: float, rng: np.random.Generator
) -> RbfSvm:
    """Solve the SVM on some rows, add those that the solution gets inside its margin, and repeat.

    When none is left, the other rows satisfy the optimality conditions too, so this is the full solution.
    """
    shuffled = rng.permutation(len(positive))
    active = np.zeros(len(positive), bool)
    for side in (positive, ~positive):
        active[shuffled[side[shuffled]][: _FIRST_ROWS // 2]] = True
    while True:
        if active.sum() > _KERNEL_ROWS:
            active[:] = True
            svc = SVC(C=C, gamma=gamma).fit(X.astype(np.float64), positive, weights)
            coefficients = svc.dual_coef_.toarray()[0]
        else:
            kernel = _kernel(X[active], X[active], gamma)
            svc = SVC(C=C, kernel="precomputed").fit(kernel, positive[active], weights[active])
            coefficients = svc.dual_coef_[0]
            del kernel
        model = RbfSvm(X[active][svc.support_], coefficients, float(svc.intercept_[0]), gamma)
        rest = np.flatnonzero(~active)
        if not len(rest):
            return model
        margins = model.decision_function(X[rest]) * np.where(positive[rest], 1, -1)
        if margins.min() >= 1 - _TOLERANCE:
            return model
        # Rows just outside the margin come along, since the next solution often needs them.
        n_added = min(2 * np.count_nonzero(margins < 1) + 100, _FIRST_ROWS)
        active[rest[np.argsort(margins)[:n_added]]] = True


def _approximate(
    X: csr_matrix, positive: np.ndarray, weights: np.ndarray, gamma: float, rng: np.random.Generator
) -> RbfSvm:
    """Approximate the SVM by Nyström's method: a linear SVM in the space that a sample of the documents spans."""
    landmarks = X[rng.choice(X.shape[0], min(LANDMARKS, X.shape[0]), replace=False)]
    values, vectors = np.linalg.eigh(_kernel(landmarks, landmarks, gamma))
    basis = vectors[:, values > 1e-8] / np.sqrt(values[values > 1e-8])
    mapped = np.ones((X.shape[0], basis.shape[1] + 1), np.float32)  # the last column is the intercept's
    for rows, block in _kernel_blocks(X, landmarks, gamma):
        mapped[rows, :-1] = block @ basis
    solution = _squared_hinge(mapped, np.where(positive, 1.0, -1.0), weights)
    return RbfSvm(landmarks, basis @ solution[:-1], float(solution[-1]), gamma, approximate=True)


def _squared_hinge(Z: np.ndarray, signs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Find ``LinearSVC``'s solution by Newton steps: ridge fits to the rows inside the margin, until they settle.

    On dense input with C = 100 liblinear takes minutes, and four times the memory.
    """
    gram, target = np.eye(Z.shape[1]) / (2 * C), np.zeros(Z.shape[1])
    inside, change = np.zeros(len(Z)), np.ones(len(Z))
    for _ in range(30):
        changed = np.flatnonzero(change)
        for rows in np.array_split(changed, len(changed) // _FIRST_ROWS + 1):
            weighted = Z[rows].T * (change * weights)[rows]
            gram += weighted @ Z[rows]
            target += weighted @ signs[rows]
        inside += change
        solution = np.linalg.solve(gram, target)
        change = (signs * (Z @ solution.astype(np.float32)) < 1) - inside
        if not change.any():
            break
    return solution


def _kernel(A: csr_matrix, B: csr_matrix, gamma: float) -> np.ndarray:
    kernel = np.empty((A.shape[0], B.shape[0]))
    for rows, block in _kernel_blocks(A, B, gamma):
        kernel[rows] = block
    return kernel


def _kernel_blocks(A: csr_matrix, B: csr_matrix, gamma: float) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield the kernel exp(−γ‖a − b‖²) in blocks of rows, each built in place from the dot products."""
    a, b = gamma * squared_norms(A), gamma * squared_norms(B)
    for rows, block in product_blocks(A * (2 * gamma), B):
        block -= a[rows, None]
        block -= b
        yield rows, np.exp(block, out=block)
