"""Writing files so that an interruption leaves nothing half-written, and telling why one can't be read."""

import os
import secrets
import signal
import stat
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from fsel.errors import InputError

PARTIAL = ".part"


def write_whole(path: Path, *parts: bytes) -> None:
    """Write one of fsel's own files, such as an item of the workspace."""
    with _writing(path, os.replace) as stream:
        stream.writelines(parts)


def write_output(path: Path, data: bytes) -> None:
    with writing_output(path) as stream:
        stream.write(data)


def writing_output(path: Path) -> AbstractContextManager[IO[bytes]]:
    """Open a file that the user has named. If it can't be replaced in the end, the work is kept beside it."""
    return _writing(path, _replace_or_keep)


def check_writable(path: Path) -> None:
    """Find out before the work whether its result could be written. Nothing is left behind."""
    with _reporting_write_errors(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file to write.")
        if not _is_a_device(path):
            target = Path(os.path.realpath(path))
            _check_not_read_only(target)
            tempfile.TemporaryFile(dir=next(folder for folder in target.parents if folder.exists())).close()


@contextmanager
def _writing(path: Path, put_in_place: Callable[[Path, Path], None]) -> Iterator[IO[bytes]]:
    """Give a stream to a file beside ``path``, which takes its place and its mode once all of it is on the disk."""
    with _reporting_write_errors(path):
        if _is_a_device(path):
            with path.open("wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))  # a link stays a link
        _check_not_read_only(target)
        partial = target.parent / f".{secrets.token_hex(8)}{PARTIAL}"  # its own, whoever else is writing
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        with _removed_in_the_end(partial):
            partial.touch(0o666 if mode is None else mode)
            if mode is not None:
                partial.chmod(mode)  # the umask may have taken some of it
            with partial.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            put_in_place(partial, target)


@contextmanager
def _removed_in_the_end(partial: Path) -> Iterator[None]:
    """Remove a half-written file however the work ends, even by `kill` or a closed terminal.

    The signals are caught only while there is such a file, since Python answers none during a long fit.
    """

    def remove_and_stop(number: int, _frame: object) -> None:
        partial.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    stops = _signals_that_would_kill()
    for stop in stops:
        signal.signal(stop, remove_and_stop)
    try:
        yield
    finally:
        partial.unlink(missing_ok=True)
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)


def _signals_that_would_kill() -> list[signal.Signals]:
    """List the signals that this thread may catch, and that the program neither handles nor ignores."""
    if threading.current_thread() is not threading.main_thread():
        return []
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]


def _replace_or_keep(partial: Path, target: Path) -> None:
    try:
        os.replace(partial, target)
    except PermissionError as error:  # on Windows, while Excel has the file open
        names = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
        spare = partial.rename(next(name for name in names if not name.exists()))
        raise InputError(
            f"Could not replace {target}, which another program may have open. The result is in {spare}."
        ) from error


def _is_a_device(path: Path) -> bool:
    """Tell a thing such as /dev/stdout, which must not be replaced, from a file.

    A name that the system can't take raises an `OSError`, which `Path.exists` would hide from Python 3.14 on.
    """
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


def _check_not_read_only(target: Path) -> None:
    """Refuse a read-only file. Replacing a file needs no right to write to it, so the system would not object."""
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise InputError(f"{target} is read-only. Name another file to write.")


@contextmanager
def _reporting_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror or error}. Choose another place."
        ) from error


@contextmanager
def reporting_read_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Could not read {error.filename or path}: {error.strerror}.") from error
