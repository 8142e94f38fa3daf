"""The table of file formats, and how a file's format is told from its content and its name."""

import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path, PurePath

from fsel.corpus import limits
from fsel.corpus.model import Corpus
from fsel.corpus.readers import archives, svmlight
from fsel.corpus.readers.arff import read_arff
from fsel.corpus.readers.delimited import read_delimited
from fsel.corpus.readers.folders import folder_corpus, visible
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.records import read_json, read_parquet
from fsel.corpus.readers.sheets import read_workbook
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, check_choice
from fsel.wording import quoted

_BY_SUFFIX = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".arff": "arff",
    ".svm": "svmlight",
    ".svmlight": "svmlight",
    ".libsvm": "svmlight",
}
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".parquet", *_BY_SUFFIX)
_REFUSED = {
    b"%PDF-": "a PDF. Save its documents as text, in a folder for each class",
    b"\x80\x04\x95": "a Python pickle, which fsel never opens. Save it as Parquet or CSV",
    b"\x80\x05\x95": "a Python pickle, which fsel never opens. Save it as Parquet or CSV",
    b"Rar!": "a RAR archive. Pack it as a zip",
    b"7z\xbc\xaf": "a 7-Zip archive. Pack it as a zip",
}


def read_bytes(name: str, data: bytes, options: ReadOptions) -> Corpus:
    """Read a file's content. The name is only a hint at its format, and is never opened."""
    limits.check_file_size(len(data))
    log = ReadLog(name, options)
    with log.attached():
        return _read(name, data, log, nested=False)


def read_folder(folder: Path, options: ReadOptions) -> Corpus:
    log = ReadLog(folder.resolve().name, options)
    with log.attached():
        return _read_members(visible(archives.folder_members(folder)), log)


def _read_archive(data: bytes, log: ReadLog) -> Corpus:
    members = visible(
        archives.zip_members(data) if data.startswith(b"PK") else archives.tar_members(BytesIO(data))
    )
    return _read_members(members, log)


def _read_members(members: list[archives.Member], log: ReadLog) -> Corpus:
    """Class folders, or else one table that was packed to be sent, perhaps with a README."""
    tables = [member for member in members if PurePath(member[0][-1]).suffix.lower() in _TABLE_SUFFIXES]
    if len(members) > 1 and (not tables or len(members) - len(tables) > 3 or len(tables) > 10):
        return folder_corpus(members, log)
    if len(tables) > 1:
        names = quoted("/".join(path) for path, _ in tables)
        raise InputError(f"{log.name} holds several tables: {names}. Open one of them, or join them first.")
    if not members:
        raise InputError(f"{log.name} holds no files.")
    path, content = (tables or members)[0]
    if others := ["/".join(other) for other, _ in members if other != path]:
        log.notes.append(f"Read {quoted([path[-1]])} only, not {quoted(others)}.")
    return _read(path[-1], content, log, nested=True)


FORMATS: dict[str, Callable[[bytes, ReadLog], Corpus]] = {
    "csv": read_delimited,
    "excel": read_workbook,
    "json": read_json,
    "parquet": read_parquet,
    "arff": read_arff,
    "svmlight": svmlight.read_svmlight,
    "archive": _read_archive,
}


def _read(name: str, data: bytes, log: ReadLog, nested: bool) -> Corpus:
    chosen = log.options.format and check_choice("format", log.options.format, FORMATS)
    if archives.is_tar(data) or (
        data.startswith(b"PK\x03\x04") and "xl/workbook.xml" not in archives.zip_names(data)
    ):
        if nested:
            raise InputError(f"{log.name} holds only another archive, {name}. Open that one instead.")
        if not data.startswith(b"PK") or not {"mimetype", "[Content_Types].xml"} & set(
            archives.zip_names(data)
        ):
            return _read_archive(data, log)
        raise InputError(f"{log.name} is an office file, but no Excel workbook. Save it as .xlsx or CSV.")
    data = archives.decompressed(data)
    kind = chosen or _format(re.sub(r"\.(gz|bz2|xz)$", "", name.lower()), data)
    log.decide("format", kind, FORMATS)
    return FORMATS[kind](data, log)


def _format(name: str, data: bytes) -> str:
    for magic, what in _REFUSED.items():
        if data.startswith(magic):
            raise InputError(f"{name} is {what}.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "excel"
    if data.startswith(b"PAR1"):
        return "parquet"
    if (suffix := PurePath(name).suffix) in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    head = data[:200_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").replace(b"\r", b"\n")
    if suffix not in (".csv", ".tsv") and re.match(rb'\{\s*"|\[\s*[\[{]', head):
        return "json"
    if head.startswith(b"__label__"):
        raise InputError(
            f"{name} is in fastText's format. Put a tab after each line's label, and take off __label__."
        )
    if re.match(rb"(%.*\s+)*+@relation", head, re.IGNORECASE):
        return "arff"
    lines = [line for line in head.split(b"\n") if line.strip() and not line.startswith((b"#", b"```"))][:20]
    return "svmlight" if 2 * sum(bool(svmlight.LINE.match(line)) for line in lines) > len(lines) else "csv"
