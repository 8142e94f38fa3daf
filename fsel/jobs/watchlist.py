"""`Watchlist`: the jobs that one visitor is waiting for."""

from collections.abc import Collection, Hashable
from typing import Any, Literal

from fsel.jobs.queue import Job
from fsel.jobs.tasks import Tasks
from fsel.study.computation import Computation

# Why a job is watched: the page can't go on without it, the page goes on without it, or it is a run that the
# visitor started and that goes on under other pages.
Purpose = Literal["page", "background", "run"]


class Watchlist:
    """Holds each job under a purpose and a name. A job goes on only while some visitor's list has it.

    A job that has ended stays on the list, so that one which failed or was cancelled doesn't start again unasked.
    """

    def __init__(self) -> None:
        self.tasks = Tasks()
        self._jobs: dict[tuple[Purpose, Hashable], Job] = {}

    def get(self, purpose: Purpose, name: Hashable) -> Job | None:
        return self._jobs.get((purpose, name))

    def jobs(self, purpose: Purpose) -> dict[Hashable, Job]:
        """Return the jobs that are watched for one purpose, by name."""
        return {name: job for (other, name), job in list(self._jobs.items()) if other == purpose}

    def watch(self, purpose: Purpose, name: Hashable, job: Job) -> Job:
        """List a job, in place of any other of that name, and tell its queue that it is still wanted."""
        if self.get(purpose, name) is not job:
            self.forget(purpose, name)
        self._jobs[purpose, name] = job
        job.queue.see(job, self._watcher(purpose, name))
        return job

    def start(self, purpose: Purpose, computation: Computation[Any], delay: float = 0) -> Job:
        """Watch a computation under its key, and start it unless it is listed already."""
        job = self.get(purpose, computation.key) or self.tasks.start(computation, delay)
        return self.watch(purpose, computation.key, job)

    def still_wanted(self, purpose: Purpose) -> None:
        """Tell the queues that the visitor is still here. They end a job that nobody has asked about for a while."""
        for name, job in self.jobs(purpose).items():
            self.watch(purpose, name, job)

    def cancel(self, purpose: Purpose, name: Hashable) -> None:
        """Stop waiting for a job. It stays listed as cancelled, with its result so far."""
        if (job := self.get(purpose, name)) and job.active:
            self._jobs[purpose, name] = job.left_by(self._watcher(purpose, name))

    def forget(self, purpose: Purpose, name: Hashable) -> None:
        """Take a job off the list, which ends it unless someone else is waiting for it."""
        if job := self._jobs.pop((purpose, name), None):
            job.queue.leave(job, self._watcher(purpose, name))

    def keep_only(self, purpose: Purpose, names: Collection[Hashable] = ()) -> None:
        """Forget all the jobs of one purpose, but for these."""
        for name in self.jobs(purpose).keys() - set(names):
            self.forget(purpose, name)

    def _watcher(self, purpose: Purpose, name: Hashable) -> Hashable:
        """Name one entry to the queue. Two entries may share a job, and each holds it on its own."""
        return id(self), purpose, name
