"""Writing files so that an interruption leaves nothing half-written, and telling why one can't be read."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from fsel.errors import InputError

PARTIAL = ".part"


@contextmanager
def writing_whole(path: Path) -> Iterator[IO[bytes]]:
    """A stream to a file beside ``path``, which takes its place once all of it is on the disk."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            with path.open("wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))  # a link stays a link
        partial = target.parent / f".{secrets.token_hex(8)}{PARTIAL}"  # its own, whoever else is writing
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Could not write {path}: {error.strerror}. Choose another place.") from error


def write_whole(path: Path, *parts: bytes) -> None:
    with writing_whole(path) as stream:
        stream.writelines(parts)


@contextmanager
def reporting_read_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Could not read {error.filename or path}: {error.strerror}.") from error
