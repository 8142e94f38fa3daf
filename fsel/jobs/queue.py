"""Long work as jobs that report their progress and can be cancelled, in a queue that all visitors share.

A page script dies whenever a widget is touched, so pages only submit jobs and look at them.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from copy import copy
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from fsel import progress
from fsel.errors import InputError
from fsel.workers import local_workers

Work = Callable[[Executor | None], Iterable[Any]]  # yields its result so far

WORKERS = max(1, min(4, os.cpu_count() or 1))  # processes in each slot
LONGEST_LINE = 40
ABANDONED_AFTER = 150.0  # seconds unseen. Browsers let a hidden tab poll about once a minute.
CRASHED = (
    "A worker process died, most likely from lack of memory. You can run it again, or try fewer settings."
)


@dataclass(eq=False)
class Job:
    """A piece of work in a queue, with its state and its result so far."""

    queue: "JobQueue"
    work: Work | None
    owner: str  # the visitor who started it
    state: str = "waiting"  # then running, and at last done, failed or cancelled
    result: Any = None
    share: float = 0.0  # of the work that is done
    error: InputError | None = None
    started: float = 0.0
    seen: dict[Hashable, float] = field(default_factory=dict)  # when each watcher last looked
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def end(self, state: str, error: InputError | None = None) -> None:
        if self.active:
            self.error, self.state, self.work = error, state, None
            self.ended.set()

    def left_by(self, watcher: Hashable) -> "Job":
        """Leave the job, and return a cancelled copy with the result so far. It goes on if others wait for it."""
        self.queue.leave(self, watcher)
        return replace(self, state="cancelled", work=None, seen={})

    def report(self, share: float) -> None:
        """Note how much of the work is done. If the job was cancelled, this ends the work."""
        if not self.active:
            raise CancelledError
        self.share = share


@dataclass
class _Slot:
    """A place for one job, with its own processes, so that a cancel or a crash touches no other visitor's job."""

    workers: int
    job: Job | None = None
    pool: Any = None

    def executor(self) -> Any:
        if self.workers and not self.pool:
            self.pool = local_workers(self.workers, low_priority=True)
        return self.pool

    def kill(self, wait: bool = False) -> None:
        pool, self.pool = self.pool, None
        if pool:
            pool.shutdown(wait=wait, kill_workers=True)


class JobQueue:
    """Runs a job in each slot. A free slot goes to the waiting visitor who has the fewest jobs running.

    ``per_visitor`` is below the number of slots, so that nobody can hold them all. A slot with no ``workers``
    runs its job in a thread of this process, without an executor.
    """

    def __init__(
        self, slots: int, workers: int, per_visitor: int = 2, abandoned_after: float = ABANDONED_AFTER
    ) -> None:
        self._lock = threading.RLock()
        self._slots = [_Slot(workers) for _ in range(slots)]
        self._per_visitor = per_visitor
        self._line: list[Job] = []
        self._abandoned_after = abandoned_after
        self._watchdog: threading.Thread | None = None

    def submit(self, work: Work, owner: str) -> Job:
        with self._lock:
            if len(self._line) >= LONGEST_LINE:
                raise InputError(
                    f"The queue is full: {LONGEST_LINE} runs are waiting. Try again in a minute."
                )
            job = Job(self, work, owner, started=time.monotonic())
            self._line.append(job)
            self._start_next()
            return job

    def see(self, job: Job, watcher: Hashable) -> None:
        """Note that a watcher still wants a job."""
        with self._lock:
            job.seen[watcher] = time.monotonic()

    def leave(self, job: Job, watcher: Hashable) -> None:
        """Take a watcher off a job, and end the job if that was the last one."""
        with self._lock:
            job.seen.pop(watcher, None)
            if not job.seen:
                self._cancel(job)

    def place(self, job: Job) -> int:
        """Give a job's place in the line: 1 for the next to start, or 0 if it isn't waiting."""
        with self._lock:
            return self._in_turn().index(job) + 1 if job in self._line else 0

    def warm_up(self) -> None:
        """Start the first slot's processes now, so that a live run doesn't wait for them."""
        with self._lock:
            first = self._slots[0]
            if first.pool is None:
                for _ in range(first.workers):
                    first.executor().submit(_preload)

    def close(self) -> None:
        with self._lock:
            for job in self._active():
                job.end("cancelled")
            self._line.clear()
            for slot in self._slots:
                slot.kill(wait=True)

    def _active(self) -> list[Job]:
        return [*self._line, *(slot.job for slot in self._slots if slot.job)]

    def _held_by(self, owner: str) -> int:
        return sum(1 for slot in self._slots if slot.job and slot.job.owner == owner)

    def _in_turn(self) -> list[Job]:
        return sorted(self._line, key=lambda job: self._held_by(job.owner))

    def _cancel(self, job: Job) -> None:
        if not job.active:
            return
        job.end("cancelled")
        if job in self._line:
            self._line.remove(job)
        for slot in self._slots:
            if slot.job is job:
                slot.kill()

    def _start_next(self) -> None:
        for slot in self._slots:
            if self._line and slot.job is None:
                job = self._in_turn()[0]
                if self._held_by(job.owner) >= self._per_visitor:
                    break
                self._line.remove(job)
                slot.job = job
                job.state, job.started = "running", time.monotonic()
                threading.Thread(target=self._run, args=[slot, job, job.work], daemon=True).start()
        if self._watchdog is None:
            self._watchdog = threading.Thread(target=self._end_abandoned, daemon=True)
            self._watchdog.start()

    def _run(self, slot: _Slot, job: Job, work: Work) -> None:
        error = None
        try:
            with self._lock:
                job.report(0)
                executor = slot.executor()
            with progress.listening(job.report):
                for result in work(executor):
                    job.report(job.share)
                    job.result = result
        except InputError as refusal:
            error = copy(refusal)  # without its traceback, which would keep the work's data alive
        except (BrokenExecutor, MemoryError):
            error = InputError(CRASHED)
            slot.kill()
        except Exception:
            error = InputError(
                "This run failed because of a fault in fsel. The server's log has the details."
            )
            if job.active:  # a cancelled job raises here too
                logging.getLogger(__name__).exception("A job failed")
        with self._lock:
            job.end("failed" if error else "done", error)
            slot.job = None
            self._start_next()

    def _end_abandoned(self) -> None:
        while True:
            time.sleep(min(5.0, self._abandoned_after / 4))
            with self._lock:
                if not (active := self._active()):
                    self._watchdog = None
                    return
                for job in active:
                    last_seen = max(job.seen.values(), default=job.started)
                    if time.monotonic() - last_seen > self._abandoned_after:
                        self._cancel(job)


def _preload() -> None:
    import_module("fsel.evaluation.driver")


# Heavy work in threads would slow every visitor's clicks, so it goes to low-priority processes.
IN_WORKERS = JobQueue(slots=3, workers=WORKERS)
# Work whose result stays in the server, or that is quick on what the server remembers of a matrix.
IN_SERVER = JobQueue(slots=32, workers=0, per_visitor=6)
