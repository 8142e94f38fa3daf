"""`Computation`: a piece of work that is described but not yet done, and all that its result depends on."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from typing import Any, Generic, Literal, TypeVar

from fsel.study.spec import Spec
from fsel.workers import run_all

T = TypeVar("T")
Key = tuple[Callable[..., Any], str]  # the function, and a hash of all that it is given
Size = Literal["small", "large", "huge"]  # of a result in memory. A corpus is large, and an ensemble huge

# The kinds of run that a workspace keeps.
COMPARISON, CURVE, ENSEMBLE_RUN, CORPORA = "comparison", "curve", "ensemble", "corpora"
QUICK_SECONDS = 2  # quicker work starts without being asked, and stays in the server's own process


def quick() -> float:
    """Stand for the estimate of work that is always quick."""
    return 0


def slow() -> float:
    """Stand for the estimate of work that is always slow."""
    return inf


@dataclass(frozen=True, eq=False)
class Computation(Generic[T]):
    """A call, with the settings that decide its result. `fsel.study.compute` makes them.

    The command line asks for its `result` at once. A page hands it to a queue, which knows it by its `key`.
    """

    title: str
    spec: Spec  # the part of the settings that the call depends on
    call: partial[Any]
    other_inputs: str = ""  # stands for whatever else it depends on, such as a file to label
    is_stepwise: bool = False  # the call takes an executor, and yields its result so far
    estimate: Callable[[], float] = quick  # gives the seconds that it may take on one core
    size: Size = "small"
    kept_as: str = ""  # the kind of run that its result is in a workspace

    @property
    def key(self) -> Key:
        return self.call.func, self.spec.key + self.other_inputs

    @cached_property
    def is_slow(self) -> bool:
        return self.estimate() >= QUICK_SECONDS

    def steps(self, executor: Executor | None = None) -> Iterator[T]:
        """Do the work, and yield the result so far whenever it has grown."""
        return iter(self.call(executor) if self.is_stepwise else run_all(executor, [self.call]))

    def result(self, executor: Executor | None = None) -> T:
        """Do the work, and return its final result."""
        *_, result = self.steps(executor)
        return result


Runner = Callable[[Computation[Any]], Any]  # gives a computation's result, from a store if it can
