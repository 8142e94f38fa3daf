"""The files inside a folder, a zip or a tar, read in memory and within the limits."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from fsel.corpus import limits
from fsel.errors import InputError
from fsel.wording import shortened

Member = tuple[tuple[str, ...], bytes]  # the parts of a path, and the file's content

_COMPRESSIONS: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh\d1AY&SY": bz2, rb"\xfd7zXZ\x00": lzma}
STREAM_DAMAGE = (zlib.error, lzma.LZMAError, EOFError, gzip.BadGzipFile)
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    *STREAM_DAMAGE,
    OSError,
    NotImplementedError,
    ValueError,
)


def tar_members(stream: IO[bytes]) -> Iterator[Member]:
    """Yield the path and the content of each regular file in a tar. Links are never followed."""
    with reporting_damage(), tarfile.open(fileobj=stream, mode="r:*") as archive:
        total = 0
        for count, member in enumerate(archive):
            total += member.size
            limits.check_unpacked_size(total)
            limits.check_documents(count)
            if member.isfile() and (content := archive.extractfile(member)):
                yield _parts(member.name), content.read()


def zip_names(data: bytes) -> list[str]:
    """Return the names in a zip, after checking the sizes that it declares. Python never inflates past those."""
    with reporting_damage(), zipfile.ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
    limits.check_unpacked_size(sum(member.file_size for member in members))
    limits.check_documents(len(members))
    if any(member.flag_bits & 1 for member in members):
        raise InputError("The zip is protected by a password. Save it again without one.")
    return [member.filename for member in members]


def zip_members(data: bytes) -> Iterator[Member]:
    zip_names(data)
    with reporting_damage(), zipfile.ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                yield _parts(_zip_name(member)), archive.read(member)


def folder_members(folder: Path) -> Iterator[Member]:
    files, total = [], 0
    for path in folder.rglob("*"):
        if path.is_file():
            files.append(path)
            total += path.stat().st_size
            limits.check_unpacked_size(total)
            limits.check_documents(len(files))
    return ((path.relative_to(folder).parts, path.read_bytes()) for path in files)


def is_tar(data: bytes) -> bool:
    with reporting_damage():
        return _opened(data).read(262)[257:] == b"ustar"


def decompressed(data: bytes) -> bytes:
    """Return the content of a gzip, bzip2 or xz file. Other data is returned as it is."""
    stream = _opened(data)
    if isinstance(stream, BytesIO):
        return data
    with reporting_damage():
        size = 0
        while chunk := stream.read(1 << 24):  # measure first, so that a bomb never reaches memory
            size += len(chunk)
            limits.check_unpacked_size(size)
        return _opened(data).read()


def _opened(data: bytes) -> IO[bytes]:
    return decompressing(BytesIO(data))


def decompressing(stream: IO[bytes]) -> IO[bytes]:
    """Open the content of a gzip, bzip2 or xz stream at its start. Any other stream is only rewound."""
    stream.seek(0)
    start = stream.read(10)
    stream.seek(0)
    module = next((module for magic, module in _COMPRESSIONS.items() if re.match(magic, start)), None)
    return module.open(stream) if module else stream


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Return the name of a file in a zip. macOS writes UTF-8 names without the flag that says so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turn the errors of a damaged archive into an `InputError` that says what to do."""
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"The archive is damaged or cut short ({shortened(str(error), 80)}). Pack or download it again."
        ) from error
