"""A piece of work that a page asks for: where it runs, and where its result is kept."""

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any

from fsel.errors import InputError
from fsel.jobs.queue import IN_SERVER, IN_WORKERS, Job
from fsel.jobs.store import Key, Size, Store
from fsel.study.spec import UPLOAD, Spec
from fsel.ui import state
from fsel.wording import duration
from fsel.workers import run_all

_SHARED = Store(large=12, small=200)


@dataclass(frozen=True, eq=False)
class Task:
    """``spec`` and ``files`` are all that ``work`` depends on: its other arguments follow from them."""

    title: str
    spec: Spec
    work: partial[Any]
    stepwise: bool = False  # it takes an executor, and yields its result so far
    slow: bool = False  # it runs in worker processes
    size: Size = "small"
    files: str = ""  # stands for whatever it needs of the visitor's other files
    kept_as: str = ""  # the kind of run that its result is in the workspace

    @property
    def key(self) -> Key:
        return self.work.func, self.spec.key + self.files

    def find(self) -> Job | None:
        return self._store.find(self.key)

    def finished_result(self) -> Any:
        """Or None, if it has not run to its end."""
        job = self.find()
        return job.result if job and job.state == "done" else None

    def start(self, delay: float = 0) -> Job:
        """After ``delay`` seconds. Or join the same work, if it is under way or done."""
        queue = IN_WORKERS if self.slow else IN_SERVER
        return self._store.find_or_start(
            self.key,
            partial(queue.submit, partial(self._steps, self.key, delay), state.visitor().id),
            self.size,
        )

    def restore(self, result: Any) -> None:
        """Take a saved result for its own."""
        job = finished_job(result)
        self._store.find_or_start(self.key, lambda: job, self.size)

    @property
    def _store(self) -> Store:
        """Whatever comes from an upload stays in its visitor's session. The rest is shared by all."""
        is_private = self.files or UPLOAD in (self.spec.corpus.name, self.spec.hold_out.test)
        return state.visitor().store if is_private else _SHARED

    def _steps(self, key: Key, delay: float, executor: Executor | None) -> Iterator[Any]:
        time.sleep(delay)
        for result in self.work(executor) if self.stepwise else run_all(executor, [self.work]):
            if self.key != key:  # the result would be kept as the earlier version's
                raise InputError("A plug-in was edited while this was running. Run it again.")
            yield result


def finished_job(result: Any) -> Job:
    job = Job(IN_SERVER, None, state.visitor().id, result=result)
    job.end("done")
    return job


def status(job: Job) -> str:
    if place := job.queue.place(job):
        return f"Waiting for other runs. This one is number {place} in line."
    spent = time.monotonic() - job.started
    if job.share < 0.01:
        return f"Running for {spent:.0f} s"
    if job.share < 0.05 or spent < 5:
        return f"Running: {job.share:.0%}"
    return f"Running: {job.share:.0%}, about {duration(spent * (1 - job.share) / job.share)} left"
