"""Long runs, in a bounded pool of low-priority processes that all visitors share.

A page script dies whenever a widget is touched, and threads would slow every visitor's clicks, so pages
only submit jobs here and look at them. Each slot has its own processes: cancelling a job or a crash in
one never touches another visitor's.
"""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any
from weakref import WeakValueDictionary

from fsel.errors import InputError

Work = Callable[[Executor], Iterator[Any]]  # yields its result so far

SLOTS = 2
WORKERS = max(1, min(4, os.cpu_count() or 1))  # in each slot
LONGEST_LINE = 40
KEPT_RESULTS = 24
ABANDONED_AFTER = 150.0  # seconds unseen. Browsers let a hidden tab poll about once a minute.
CRASHED = (
    "A worker process died, most likely from lack of memory. You can run it again, or try fewer settings."
)


@dataclass(eq=False)
class Job:
    key: Hashable
    work: Work | None
    keep: bool
    state: str = "waiting"  # then running, and at last done, failed or cancelled
    result: Any = None
    error: str = ""
    started: float = 0.0
    seen: dict[str, float] = field(default_factory=dict)  # when each visitor last looked

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")


@dataclass
class _Slot:
    job: Job | None = None
    pool: Any = None

    def workers(self) -> Any:
        from fsel.evaluation.executors import local_workers

        self.pool = self.pool or local_workers(WORKERS, low_priority=True)
        return self.pool

    def kill(self, wait: bool = False) -> None:
        pool, self.pool = self.pool, None
        if pool:
            pool.shutdown(wait=wait, kill_workers=True)


class JobQueue:
    def __init__(self, slots: int = SLOTS, abandoned_after: float = ABANDONED_AFTER) -> None:
        self._lock = threading.RLock()
        self._slots = [_Slot() for _ in range(slots)]
        self._line: deque[Job] = deque()
        self._known: WeakValueDictionary[Hashable, Job] = WeakValueDictionary()
        self._kept: deque[Job] = deque(maxlen=KEPT_RESULTS)
        self._abandoned_after = abandoned_after
        self._watchdog: threading.Thread | None = None

    def find(self, key: Hashable) -> Job | None:
        """The job with this key, if it is under way or done."""
        job = self._known.get(key)
        return job if job and (job.active or job.state == "done") else None

    def submit(self, key: Hashable, work: Work, visitor: str, *, keep: bool = True) -> Job:
        """Join the job with this key, or start it. With ``keep``, its result outlives its visitors for a while."""
        with self._lock:
            if not (job := self.find(key)):
                if len(self._line) >= LONGEST_LINE:
                    raise InputError(
                        f"The queue is full: {LONGEST_LINE} runs are waiting. Try again in a minute."
                    )
                job = self._known[key] = Job(key, work, keep)
                self._line.append(job)
            self.see(job, visitor)
            self._start_next()
            return job

    def see(self, job: Job, visitor: str) -> None:
        with self._lock:
            job.seen[visitor] = time.monotonic()

    def place(self, job: Job) -> int:
        """From 1 for the next to start, or 0 if it isn't waiting."""
        with self._lock:
            return self._line.index(job) + 1 if job in self._line else 0

    def leave(self, job: Job, visitor: str) -> None:
        """The job ends when its last visitor leaves."""
        with self._lock:
            job.seen.pop(visitor, None)
            if not job.seen:
                self._cancel(job)

    def warm_up(self) -> None:
        """Start the first slot's processes now, so that a live run doesn't wait for them."""
        with self._lock:
            if self._slots[0].pool is None:
                for _ in range(WORKERS):
                    self._slots[0].workers().submit(_preload)

    def close(self) -> None:
        with self._lock:
            for job in self._active():
                job.state = "cancelled"
            self._line.clear()
            for slot in self._slots:
                slot.kill(wait=True)

    def _active(self) -> list[Job]:
        return [*self._line, *(slot.job for slot in self._slots if slot.job)]

    def _cancel(self, job: Job) -> None:
        if job.active:
            job.state, job.work = "cancelled", None
            if job in self._line:
                self._line.remove(job)
            for slot in self._slots:
                if slot.job is job:
                    slot.kill()

    def _start_next(self) -> None:
        for slot in self._slots:
            if self._line and slot.job is None:
                slot.job = job = self._line.popleft()
                job.state, job.started = "running", time.monotonic()
                threading.Thread(target=self._run, args=[slot, job, job.work], daemon=True).start()
        if self._watchdog is None:
            self._watchdog = threading.Thread(target=self._end_abandoned, daemon=True)
            self._watchdog.start()

    def _run(self, slot: _Slot, job: Job, work: Work) -> None:
        error = ""
        try:
            with self._lock:
                pool = slot.workers()
            for job.result in work(pool):
                if not job.active:
                    break
        except InputError as refusal:
            error = str(refusal)
        except (BrokenExecutor, MemoryError):
            error = CRASHED
            slot.kill()
        except Exception:
            error = "This run failed because of a fault in fsel. The server's log has the details."
            if job.active:  # killing a cancelled job's workers raises here too
                logging.getLogger(__name__).exception("A job failed")
        with self._lock:
            if job.active:
                job.state, job.error = "failed" if error else "done", error
            if job.keep and job.state == "done":
                self._kept.append(job)
            slot.job = job.work = None
            self._start_next()

    def _end_abandoned(self) -> None:
        while True:
            time.sleep(min(5.0, self._abandoned_after / 4))
            with self._lock:
                if not (active := self._active()):
                    self._watchdog = None
                    return
                for job in active:
                    if time.monotonic() - max(job.seen.values(), default=0) > self._abandoned_after:
                        self._cancel(job)


def _preload() -> None:
    import_module("fsel.evaluation.comparison")


QUEUE = JobQueue()
