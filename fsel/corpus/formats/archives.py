"""The files inside a folder, a zip or a tar, read in memory and within the limits."""

import bz2
import gzip
import lzma
import os
import posixpath
import re
import struct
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

File = tuple[bytes, bytes]  # its name, in UTF-8 if that is known, and its content

_UTF_8_NAME, _UNICODE_PATH = 0x800, 0x7075  # a flag and an extra field of the zip format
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


def tar_files(stream: IO[bytes]) -> list[File]:
    """Read the files in a tar. A link counts as a copy of its file, but never leads out of the archive."""
    contents: dict[str, bytes] = {}
    targets: dict[str, str] = {}
    with reporting_damage(), tarfile.open(fileobj=stream, mode="r:*", encoding="utf-8") as archive:
        total = 0
        for count, member in enumerate(archive):
            limits.check_unpacked_size(total := total + member.size)
            limits.check_documents(count)
            name = posixpath.normpath(member.name)
            if member.islnk() or member.issym():
                start = posixpath.dirname(name) if member.issym() else ""
                targets[name] = posixpath.normpath(posixpath.join(start, member.linkname))
            elif member.isfile() and (content := archive.extractfile(member)):
                contents[name] = content.read()
        # `tarfile` takes a damaged header for the end of the archive, where only zeros should follow.
        archive.fileobj.seek(archive.offset)
        if archive.fileobj.read(tarfile.BLOCKSIZE).strip(b"\0"):
            raise tarfile.ReadError("a file's header can't be read")
    for name, target in targets.items():
        # A link that leads nowhere is empty, which a note then tells.
        contents[name] = contents.get(target, b"")
    limits.check_unpacked_size(sum(map(len, contents.values())))
    return [(name.encode(errors="surrogateescape"), content) for name, content in contents.items()]


def zip_names(data: bytes) -> list[str]:
    """Return the names in a zip, after checking the sizes that it declares. Python never inflates past those."""
    with reporting_damage(), zipfile.ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
    limits.check_unpacked_size(sum(member.file_size for member in members))
    limits.check_documents(len(members))
    if any(member.flag_bits & 1 for member in members):
        raise InputError("The zip is protected by a password. Save it again without one.")
    return [member.filename for member in members]


def zip_files(data: bytes) -> Iterator[File]:
    zip_names(data)
    with reporting_damage(), zipfile.ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                yield _zip_name(member), archive.read(member)


def folder_files(folder: Path) -> Iterator[File]:
    files, total = [], 0
    for path in folder.rglob("*"):
        if path.is_file():
            files.append(path)
            total += path.stat().st_size
            limits.check_unpacked_size(total)
            limits.check_documents(len(files))
    return ((os.fsencode(path.relative_to(folder)), path.read_bytes()) for path in files)


def is_packed(start: bytes) -> bool:
    """Tell from a file's first bytes whether it is compressed, a zip or a tar."""
    return start.startswith(b"PK") or not isinstance(_opened(start), BytesIO) or is_tar(start)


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


def _zip_name(member: zipfile.ZipInfo) -> bytes:
    """Return the name of a file in a zip: in UTF-8 if a flag or an extra field gives that, or else as it was stored."""
    stored = member.orig_filename.encode("utf-8" if member.flag_bits & _UTF_8_NAME else "cp437")
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field.startswith(struct.pack("<BL", 1, zlib.crc32(stored))):
            return field[5:]  # after its version, and the checksum of the name that it stands for
    return stored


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
