"""Writing files so that an interruption leaves nothing half-written."""

import os
from pathlib import Path

from fsel.errors import InputError


def write_whole(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Could not write {path}: {error.strerror}. Choose another place.") from error
