"""Running tasks on a Dask cluster, and naming what is wrong with one."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any

from fsel.errors import InputError
from fsel.version import code_version

WAIT_FOR_WORKERS = 20  # seconds
_CONNECT_SECONDS = 10
_ASK_SECONDS = 2
_UNFIT = "A Dask worker"  # opens the message of a worker that can't run a task


class Cluster(Executor):
    """A Dask client's executor, whose workers check that they have this very fsel before they run a task."""

    def __init__(self, executor: Any, gives_up: bool = False) -> None:
        """Wrap the executor of a Dask client.

        Without ``gives_up`` it only warns of a lack of workers, since a caller's own cluster may be growing.
        """
        self._executor, self._client, self._gives_up = executor, executor._client, gives_up
        self._last_had_workers = self._last_asked = time.monotonic()

    @staticmethod
    def is_dasks(executor: Executor) -> bool:
        return type(executor).__module__.startswith("distributed.")

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        import cloudpickle

        self.check()
        return self._executor.submit(_checking(code_version()), cloudpickle.dumps((fn, args, kwargs)))

    def check(self) -> None:
        """Raise an error if the cluster is gone, or has had no worker for a while."""
        if self._client.status != "running":
            raise _lost()
        if time.monotonic() - self._last_asked < _ASK_SECONDS:
            return
        if self._has_workers():
            self._last_had_workers = time.monotonic()
        self._last_asked = time.monotonic()
        if self._last_asked - self._last_had_workers > WAIT_FOR_WORKERS:
            message = f"The Dask cluster has had no workers for {WAIT_FOR_WORKERS} seconds."
            if self._gives_up:
                raise InputError(f"{message} Start some with `dask worker`, or leave out --scheduler.")
            warnings.warn(f"{message} Waiting for some.", stacklevel=2)

    def _has_workers(self) -> bool:
        """Tell whether the cluster has any worker. A scheduler that is too busy to answer is taken to have some."""
        with suppress(OSError, AttributeError):  # the second, if the client has just lost its scheduler
            return bool(self._client.sync(self._client.scheduler.ncores, callback_timeout=_ASK_SECONDS))
        return True

    @contextmanager
    def naming_faults(self) -> Iterator[None]:
        """Turn Dask's errors in the block into those that fsel reports for a dead worker or a faulty cluster."""
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:  # what any other executor calls a dead worker
            raise BrokenExecutor from error
        except CancelledError as error:
            raise _lost() from error
        except ImportError as error:
            if str(error).startswith(_UNFIT):
                raise InputError(str(error)) from None
            raise


def _lost() -> InputError:
    return InputError(
        "The Dask cluster has stopped, or can no longer be reached. Start it and run this again."
    )


def _checking(version: str) -> Callable[[bytes], Any]:
    """Make the function that a worker runs. It is nested, and so is sent as code that needs no fsel to load."""
    unfit = _UNFIT

    def run(task: bytes) -> Any:
        import pickle

        try:
            import fsel.version

            if getattr(fsel.version, "code_version", str)() != version:
                raise ImportError(
                    f"{unfit} has other code, from fsel {fsel.version.__version__}, and would give its own "
                    "numbers. Install this fsel on every worker, and restart them."
                )
            function, args, kwargs = pickle.loads(task)
        except ModuleNotFoundError as error:
            raise ImportError(f"{unfit} lacks {error.name}. Install it on every worker.") from None
        return function(*args, **kwargs)

    return run


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    """Connect to the Dask scheduler at an address, for as long as the block runs."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--scheduler needs Dask. In the fsel folder, run: pip install ".[dask]"') from error
    logging.getLogger("distributed.client").setLevel(
        logging.CRITICAL
    )  # it would log what we say, with tracebacks
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Check the address and its port."
        ) from error
    with client:
        yield Cluster(client.get_executor(pure=False), gives_up=True)
