"""Where folds and classes run: in this process, in local workers, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from fsel.errors import InputError, check_count

T = TypeVar("T")
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_CLUSTER_WINDOW = 64  # tasks in flight on an executor that doesn't tell its size
_IDLE_SECONDS = 3600


def run_all(executor: Executor | None, tasks: deque[Callable[[], T]]) -> Iterator[T]:
    """Each task's result as it finishes. Without an executor they run here, in order.

    The caller may put follow-up tasks at the front of ``tasks`` between results. Few are handed over at
    a time, so one fold finishes before the next gets far. Closing the iterator cancels the rest.
    """
    if executor is None:
        while tasks:
            yield tasks.popleft()()
        return
    window = getattr(executor, "_max_workers", _CLUSTER_WINDOW) + 1
    running: set[Future[T]] = set()
    try:
        while tasks or running:
            while tasks and len(running) < window:
                running.add(executor.submit(tasks.popleft()))
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)
    finally:
        for future in running:
            future.cancel()


def local_workers(workers: int | None = None, *, low_priority: bool = False) -> Any:
    """A pool of single-threaded processes.

    It is loky's, which can kill a busy worker and does not run the main script again in each.
    """
    import loky

    count = loky.cpu_count() if workers is None else check_count("workers", workers)
    return loky.ProcessPoolExecutor(
        count, timeout=_IDLE_SECONDS, env=_ONE_THREAD, initializer=_start_worker, initargs=(low_priority,)
    )


@contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """A Dask cluster's executor if ``scheduler`` names one, else local processes. One worker runs in this one."""
    if scheduler:
        with _dask_client(scheduler) as client:
            yield client.get_executor(pure=False)
    elif workers == 1:
        yield None
    else:
        pool = local_workers(workers)
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--scheduler needs Dask. In the fsel folder, run: pip install ".[dask]"') from error
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Check the address and its port."
        ) from error


def _start_worker(low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends its workers
    if low_priority:
        with suppress(AttributeError, OSError):  # Windows has no nice
            os.nice(10)
    parent = os.getppid()

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
