"""What the current settings give, computed once."""

from collections.abc import Hashable, Iterator
from concurrent.futures import Executor
from functools import partial

from fsel.experiment.outcome import Outcome, run_comparison
from fsel.experiment.setup import Setup
from fsel.selection.exploration import Exploration, explore
from fsel.selection.selectors import Recipe, Selection, run_selector, selector_label
from fsel.selection.training import Training
from fsel.ui import data, runs

SLOW_SELECTORS = ("residual", "l1")  # these go to the workers; the others take a blink


def selection_key(setup: Setup) -> Hashable:
    return data.data_key(setup), tuple(setup.select_arguments().items())


def comparison_key(setup: Setup) -> Hashable:
    return "comparison", data.data_key(setup), tuple(setup.compare_arguments().items())


def exploration(setup: Setup) -> Exploration:
    current, key = data.prepare(setup), ("selection", selection_key(setup))
    recipe = setup.recipe(current.matrix)
    if setup.selector in SLOW_SELECTORS:
        title = f"Selecting with {selector_label(setup.selector)}"
        selection = runs.wait("selection", title, key, partial(_select, current.training, recipe))
    else:
        selection = data.cached(setup, key, partial(run_selector, current.training, recipe))
    return explore(current.matrix, current.training, recipe, selection)


def _select(training: Training, recipe: Recipe, executor: Executor) -> Iterator[Selection]:
    yield executor.submit(run_selector, training, recipe).result()


def outcome(setup: Setup) -> Outcome:
    found, alone = exploration(setup), setup.alone()
    work = partial(run_comparison, found.matrix, alone)
    if setup.selector in SLOW_SELECTORS:
        return Outcome.of(found, runs.wait("outcome", "Cross-validating", comparison_key(alone), work))
    return Outcome.of(found, data.cached(setup, comparison_key(alone), lambda: list(work())[-1]))
