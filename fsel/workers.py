"""Where folds and classes run: in this process, in local workers, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from weakref import WeakSet

from fsel import progress, registry
from fsel.cluster import Cluster, cluster_at
from fsel.errors import check_count

T = TypeVar("T")
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_CLUSTER_WINDOW = 64  # tasks in flight on an executor that doesn't tell its size
_IDLE_SECONDS = 3600
_POLL_SECONDS = 0.25
_LOCAL_POOLS: WeakSet[Any] = WeakSet()  # whose workers are known to see this machine's files


def run_all(executor: Executor | None, tasks: Sequence[Callable[[], T]]) -> Iterator[T]:
    """Run the tasks, and yield each result as it finishes. Without an executor they run here, in order."""
    if executor is None:
        for done, task in enumerate(tasks):
            with progress.part(done, 1, len(tasks)):
                result = task()
            yield result
    else:
        executor = Cluster(executor) if Cluster.is_dasks(executor) else executor
        with ExitStack() as stack:
            if isinstance(executor, Cluster):
                stack.enter_context(executor.naming_faults())
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="fsel-", ignore_cleanup_errors=True)))
            yield from _run_in_workers(executor, tasks, folder)
    progress.report(1)


def _run_in_workers(executor: Executor, tasks: Sequence[Callable[[], T]], folder: Path) -> Iterator[T]:
    """Run the tasks on an executor, and yield each result as it finishes.

    Few tasks are handed over at a time, as each carries a matrix. Closing the iterator cancels the rest.
    """
    from fsel.parcels import Packer  # with NumPy, which the server starts without

    window = getattr(executor, "_max_workers", _CLUSTER_WINDOW) + 1
    running: dict[Future[T], Path | None] = {}
    packer = Packer(folder) if executor in _LOCAL_POOLS else None
    started = 0
    try:
        while started < len(tasks) or running:
            while started < len(tasks) and len(running) < window:
                gauge = folder / str(started) if progress.has_listener() else None
                task = packer.pack(tasks[started]) if packer else tasks[started]
                running[executor.submit(_run_task, task, registry.TABLES, gauge)] = gauge
                started += 1
            finished, _ = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            for future in finished:
                del running[future]
                yield future.result()
            if running and isinstance(executor, Cluster):
                executor.check()
            under_way = sum(_read_gauge(gauge) for gauge in running.values())
            progress.report((started - len(running) + under_way) / len(tasks))
    finally:
        for future in running:
            future.cancel()


def _run_task(task: Callable[[], T], tables: Sequence[dict[str, registry.Method]], gauge: Path | None) -> T:
    """Run a task in a worker. The caller's registry comes along, so that a row added at run time is known here too."""
    for workers_table, callers_table in zip(registry.TABLES, tables, strict=True):
        workers_table.update(callers_table)
    with progress.listening(lambda share: _set_gauge(gauge, share)):
        return task()


def _set_gauge(gauge: Path | None, share: float) -> None:
    """Record a task's progress in its gauge.

    A gauge is a file whose length is the progress in per cent, so it is never read half-written.
    """
    if gauge:
        with suppress(OSError), gauge.open("ab") as stream:  # a worker on another machine has no such folder
            stream.truncate(int(100 * share))


def _read_gauge(gauge: Path | None) -> float:
    return gauge.stat().st_size / 100 if gauge and gauge.exists() else 0.0


def local_workers(workers: int | None = None, *, low_priority: bool = False) -> Any:
    """Make a pool of single-threaded processes.

    It is loky's, which can kill a busy worker and does not run the main script again in each.
    """
    import loky

    count = loky.cpu_count() if workers is None else check_count("workers", workers)
    pool = loky.ProcessPoolExecutor(
        count,
        timeout=_IDLE_SECONDS,
        env=_ONE_THREAD,
        initializer=_start_worker,
        initargs=(os.getpid(), low_priority),
    )
    _LOCAL_POOLS.add(pool)
    return pool


@contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """Give a Dask cluster's executor if ``scheduler`` names one, or else a pool of local processes.

    For one worker it gives None, so that the tasks run in this process.
    """
    if scheduler:
        with cluster_at(scheduler) as executor:
            yield executor
    elif workers == 1:
        yield None
    else:
        pool = local_workers(workers)
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _start_worker(parent: int, low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends its workers
    if low_priority:
        with suppress(AttributeError, OSError):  # Windows has no nice
            os.nice(10)
    threading.Thread(target=_leave_with, args=[parent], daemon=True).start()


def _leave_with(parent: int) -> None:
    """End this worker when its parent has. `os.getppid` can't tell: on Windows it keeps its value."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
