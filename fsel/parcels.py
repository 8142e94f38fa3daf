"""Tasks for this machine's workers, with their large arrays in files that all the workers share.

Every fold's task has the whole matrix. To send a large one each time takes longer than the fold's own work.
"""

import mmap
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

LARGE_BYTES = 4_000_000


@dataclass(frozen=True)
class Parcel:
    """A packed task. Calling it unpacks the task and runs it."""

    pickled: bytes
    files: list[Path]  # of its large arrays

    def __call__(self) -> Any:
        return pickle.loads(self.pickled, buffers=map(_mapped, self.files))()


class Packer:
    """Packs tasks. An array that several of them have is written only once, into ``folder``."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Holding on to an array keeps its address from being used again.
        self._written: dict[Path, memoryview] = {}

    def pack(self, task: Callable[[], Any]) -> Parcel:
        files = []

        def stays_in_the_pickle(buffer: pickle.PickleBuffer) -> bool:
            file = self._file_of(buffer.raw())
            if file:
                files.append(file)
            return file is None

        return Parcel(cloudpickle.dumps(task, protocol=5, buffer_callback=stays_in_the_pickle), files)

    def _file_of(self, content: memoryview) -> Path | None:
        """Give the file that has an array's bytes. There is none for a small array, or if the disk is full."""
        if content.nbytes < LARGE_BYTES:
            return None
        file = self._folder / f"{np.frombuffer(content, np.uint8).ctypes.data}-{content.nbytes}"
        if file not in self._written:
            try:
                file.write_bytes(content)
            except OSError:
                return None
            self._written[file] = content
        return file


def _mapped(file: Path) -> mmap.mmap:
    """Map a file into memory. A task that changes it changes only a copy of its own."""
    with file.open("rb") as stream:
        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY)
