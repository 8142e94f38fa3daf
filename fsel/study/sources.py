"""Where a corpus comes from, with a fingerprint that changes whenever its content may have."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from fsel.corpus.corpus import Corpus
from fsel.corpus.loading import open_corpus
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions
from fsel.files import reporting_read_errors

if TYPE_CHECKING:
    from fsel.corpus.formats.any_format import Content


@dataclass(frozen=True, eq=False)
class Source:
    """A corpus that can be read, under the name that people know it by."""

    name: str
    fingerprint: str  # stands in for the corpus's digest until it has been read
    read: Callable[[ReadOptions], Corpus]
    read_content: "Callable[[ReadOptions], Content] | None" = (
        None  # of a file, with the rows that are no documents
    )


def named_source(name: str) -> Source:
    """Make the source of a catalogue corpus. On the command line, where nothing is kept, it may be a path too."""
    return Source(name, name, partial(open_corpus, name))


def path_source(path: Path) -> Source:
    """Make the source of a file or a folder, as it is now."""
    files = [str(path)]
    for folder, _, names in os.walk(path):
        files += [os.path.join(folder, name) for name in names]
    sha = hashlib.sha256()
    for file in files:
        try:
            status = os.stat(file)
        except OSError:  # reading it will say so
            continue
        sha.update(repr((file, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
    return Source(path.name, sha.hexdigest(), partial(open_corpus, path), partial(_content_at, path))


def _content_at(path: Path, options: ReadOptions) -> "Content":
    from fsel.corpus.formats.any_format import folder_content

    with reporting_read_errors(path):
        if path.is_dir():
            return folder_content(path, ReadLog(path.name, options))
        return Upload(path.name, path.read_bytes()).read_content(options)


@dataclass(frozen=True, eq=False)
class Upload:
    """A file that came through the browser."""

    name: str
    data: bytes

    @cached_property
    def id(self) -> str:
        sha = hashlib.sha256(self.data)
        sha.update(b"\0" + self.name.encode(errors="replace"))
        return sha.hexdigest()[:24]

    def read(self, options: ReadOptions) -> Corpus:
        """Read the file as a corpus."""
        from fsel.corpus.formats.any_format import read_bytes

        return read_bytes(self.name, self.data, options)

    def read_content(self, options: ReadOptions) -> "Content":
        """Read all that the file holds, before its text and label are chosen."""
        from fsel.corpus.formats.any_format import file_content

        return file_content(self.name, self.data, ReadLog(self.name, options))
