"""Starting a `Computation` as a job: which queue runs it, and which store keeps its result."""

import secrets
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

from fsel.errors import InputError
from fsel.jobs.queue import IN_SERVER, IN_WORKERS, Job
from fsel.jobs.store import Store
from fsel.study.computation import Computation, Key
from fsel.study.sections import UPLOAD, is_file_id
from fsel.wording import duration

T = TypeVar("T")
_SHARED = Store(large=24, small=200)


class Tasks:
    """One visitor's way to the queues. Work on uploads stays with the visitor, and the rest is shared by all."""

    def __init__(self) -> None:
        self._owner = secrets.token_hex()
        self._private = Store(large=18, small=40)

    def find(self, computation: Computation[Any]) -> Job | None:
        """Return the computation's job, if it is under way or done."""
        return self._store_of(computation).find(computation.key)

    def finished_result(self, computation: Computation[T]) -> T | None:
        """Return the computation's result, or None if it has not run to its end."""
        job = self.find(computation)
        return job.result if job and job.state == "done" else None

    def start(self, computation: Computation[Any], delay: float = 0) -> Job:
        """Start a computation after ``delay`` seconds, or join the same one if it is under way or done."""
        work = partial(_steps, computation, computation.key, delay)

        def submit() -> Job:
            return (IN_WORKERS if computation.is_slow else IN_SERVER).submit(work, self._owner)

        return self._store_of(computation).find_or_start(computation.key, submit, computation.size)

    def restore(self, computation: Computation[T], result: T) -> None:
        """Take a saved result for the computation's own."""
        job = self.finished_job(result)
        self._store_of(computation).find_or_start(computation.key, lambda: job, computation.size)

    def finished_job(self, result: Any) -> Job:
        """Make a job that has already ended with this result."""
        job = Job(IN_SERVER, None, self._owner, result=result)
        job.end("done")
        return job

    def _store_of(self, computation: Computation[Any]) -> Store:
        spec = computation.spec
        is_private = computation.other_inputs or is_file_id(spec["corpus"]) or spec["test"] == UPLOAD
        return self._private if is_private else _SHARED


def _steps(computation: Computation[T], key: Key, delay: float, executor: Executor | None) -> Iterator[T]:
    time.sleep(delay)
    for result in computation.steps(executor):
        if computation.key != key:  # the result would be kept as the earlier version's
            raise InputError("A plug-in was edited while this was running. Run it again.")
        yield result


def status(job: Job) -> str:
    """Say how far a job has come, or how long the line before it is."""
    if place := job.queue.place(job):
        return f"Waiting for other runs. This one is number {place} in line."
    spent = time.monotonic() - job.started
    if job.share < 0.01:
        return f"Running for {spent:.0f} s"
    if job.share < 0.05 or spent < 5:
        return f"Running: {job.share:.0%}"
    return f"Running: {job.share:.0%}, about {duration(spent * (1 - job.share) / job.share)} left"
