"""A `Spec`'s model: the search for it, and the model of the size that is asked for."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import asdict
from typing import Any

from fsel.model.recipe import Recipe, make_recipe
from fsel.model.search import Search, search
from fsel.model.splitting import USUAL_FOLDS
from fsel.registry import PRUNE
from fsel.selection.memory import training_of
from fsel.selection.training import TrainingFold
from fsel.study import parts
from fsel.study.comparing import estimated_seconds, folds_of, split_arguments
from fsel.study.sections import FoldSettings
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix


def recipe_arguments(spec: Spec) -> dict[str, Any]:
    """Give the arguments of `fsel.train` that say what to fit. The Spec is from `Spec.for_model`."""
    return asdict(parts.selection(spec).selection) | {"classifier": spec.model_classifier}


def recipe_of(matrix: TermMatrix, spec: Spec) -> Recipe:
    """Make the selector and the classifier of a Spec from `Spec.for_model`."""
    return make_recipe(matrix, **recipe_arguments(spec))


def model_folds(spec: Spec) -> int | None:
    """Give the ``folds`` of `fsel.train`. Pruning is too slow for a comparison's usual ten, and has its own."""
    return None if spec["selector"] == PRUNE and spec["folds"] == FoldSettings.folds else spec["folds"]


def is_a_size_of_pruning(matrix: TermMatrix, spec: Spec) -> bool:
    """Tell whether pruning would pass through the Spec's number of terms without being asked to."""
    recipe = recipe_of(matrix, spec)
    training = training_of(matrix)
    if spec.has_single_split:
        training = TrainingFold(training, folds_of(matrix, spec).folds[0].unseen)
    sizes = recipe.estimator.sizes_for(training)
    return spec["n_features"] in sizes or spec["n_features"] > sizes[0]


def run_search(
    matrix: TermMatrix, spec: Spec, folds: int | None, executor: Executor | None = None
) -> Iterator[Search]:
    """Search for a Spec's model, and yield the search so far after each fold.

    With ``folds`` as None, it runs only the folds that the model can't do without.
    """
    hold_out = split_arguments(spec) | {"folds": folds, "wants_score": folds is not None}
    return search(matrix, recipe_of(matrix, spec), hold_out, executor)


def estimated_search_seconds(matrix: TermMatrix, spec: Spec) -> float:
    """Estimate a search's time on one core. It is about that of comparing the selector with all the terms."""
    folds = model_folds(spec) or USUAL_FOLDS
    as_comparison = spec.change(
        selectors=(spec["selector"],), folds=folds, test=None, split_column=None, time_column=None
    )
    return estimated_seconds(matrix, as_comparison)
