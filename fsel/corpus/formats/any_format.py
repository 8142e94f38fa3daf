"""The table of file formats, and how a file's format is told from its content and its name."""

import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path, PurePath

from fsel.corpus import limits
from fsel.corpus.corpus import Corpus
from fsel.corpus.detect import tools
from fsel.corpus.detect.columns import table_corpus
from fsel.corpus.formats import archives, several_files, svmlight
from fsel.corpus.formats.arff import read_arff
from fsel.corpus.formats.delimited import read_delimited
from fsel.corpus.formats.file_names import Member, visible_members
from fsel.corpus.formats.folders import folder_corpus
from fsel.corpus.formats.parquet import read_parquet
from fsel.corpus.formats.records import read_json
from fsel.corpus.formats.sheets import read_workbook
from fsel.corpus.labels import Weights, matrix_corpus
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions
from fsel.corpus.table import Table
from fsel.errors import InputError, check_choice
from fsel.wording import quoted

Content = Table | Weights | list[Member]  # what a file holds, before it is taken as a corpus

START_BYTES = 200_000  # from which a format is told
_BY_SUFFIX = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".arff": "arff",
    ".svm": "svmlight",
    ".svmlight": "svmlight",
    ".libsvm": "svmlight",
}
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".parquet", *_BY_SUFFIX)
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
        return _corpus(file_content(name, data, log), log)


def read_file(path: Path, options: ReadOptions) -> Corpus:
    """Read a file on disk. A plain CSV file is read a stretch at a time, which spares a copy of it in memory."""
    limits.check_file_size(path.stat().st_size)
    log = ReadLog(path.name, options)
    with path.open("rb") as stream, log.attached():
        start = stream.read(START_BYTES)
        if (
            stream.seekable()
            and not archives.is_packed(start)
            and choose_format(path.name, start, log) == "csv"
        ):
            return table_corpus(read_delimited(stream, log), log)
        return _corpus(file_content(path.name, start + stream.read(), log), log)


def read_folder(folder: Path, options: ReadOptions) -> Corpus:
    log = ReadLog(folder.resolve().name, options)
    with log.attached():
        return _corpus(folder_content(folder, log), log)


def _corpus(content: Content, log: ReadLog) -> Corpus:
    if isinstance(content, Table):
        return table_corpus(content, log)
    if isinstance(content, Weights):
        return matrix_corpus(content, log)
    return folder_corpus(content, log)


def folder_content(folder: Path, log: ReadLog) -> Content:
    return _read_members(visible_members(archives.folder_files(folder), "latin-1", log), log)


def _read_archive(data: bytes, log: ReadLog) -> Content:
    if data.startswith(b"PK"):
        return _read_members(visible_members(archives.zip_files(data), "cp437", log), log)
    return _read_members(visible_members(archives.tar_files(BytesIO(data)), "latin-1", log), log)


def _read_members(members: list[Member], log: ReadLog) -> Content:
    """Work out what the files of a folder or an archive hold.

    They are a file for each document, or else tables that were packed to be sent, perhaps with a README.
    """
    if not members:
        raise InputError(f"{log.name} holds no files.")
    has_no_classes = several_files.are_side_by_side(members)
    tables = [member for member in members if PurePath(member[0][-1]).suffix.lower() in _TABLE_SUFFIXES]
    if has_no_classes and not tables:
        data_files = several_files.documents(members)
        tables = (
            data_files
            if len(data_files) == 1 or all(_is_labelled_text(data) for _, data in data_files)
            else []
        )
        if not tables and (table := several_files.table_of_lines(members, log)):
            return table
    are_documents = len(members) - len(tables) > 3 or (len(tables) > 10 and not has_no_classes)
    if len(members) > 1 and (not tables or are_documents):
        return members

    chosen = dict(tables or members)
    if others := ["/".join(path) for path, _ in members if path not in chosen]:
        log.notes.append(f"Read {quoted(path[-1] for path in chosen)} only, not {quoted(others)}.")
    if len(chosen) == 1:
        ((path, data),) = chosen.items()
        return file_content(path[-1], data, log, nested=True)
    contents = {}
    for path, data in chosen.items():
        with log.reading_part("/".join(path)):
            contents[path] = file_content(path[-1], data, log, nested=True)
    if matrices := [path[-1] for path, content in contents.items() if not isinstance(content, Table)]:
        raise InputError(f"{log.name} holds several matrices: {quoted(matrices)}. Open one of them.")
    return several_files.stacked({p: table for p, table in contents.items() if isinstance(table, Table)}, log)


def _is_labelled_text(data: bytes) -> bool:
    lines = data[:20_000].strip().splitlines()[:10]
    return bool(lines) and all(b"\t" in line.strip() or tools.FASTTEXT_LINE.search(line) for line in lines)


FORMATS: dict[str, Callable[[bytes, ReadLog], Content]] = {
    "csv": lambda data, log: read_delimited(BytesIO(data), log),
    "excel": read_workbook,
    "json": read_json,
    "parquet": read_parquet,
    "arff": read_arff,
    "svmlight": svmlight.read_svmlight,
    "fasttext": tools.read_fasttext,
    "archive": _read_archive,
}


def file_content(name: str, data: bytes, log: ReadLog, nested: bool = False) -> Content:
    """Read a file as a table, a matrix or a list of files. A ``nested`` file came out of a folder or an archive."""
    if log.options.format:
        check_choice("format", log.options.format, FORMATS)
    is_zip = data.startswith(b"PK\x03\x04")
    in_zip = set(archives.zip_names(data)) if is_zip else set()
    if archives.is_tar(data) or (is_zip and "xl/workbook.xml" not in in_zip):
        if nested:
            raise InputError(f"{log.name} holds only another archive, {name}. Open that one instead.")
        if in_zip & {"mimetype", "[Content_Types].xml"}:
            raise InputError(f"{log.name} is an office file, but no Excel workbook. Save it as .xlsx or CSV.")
        return _read_archive(data, log)
    data = archives.decompressed(data)
    return FORMATS[choose_format(name, data, log)](data, log)


def choose_format(name: str, start: bytes, log: ReadLog) -> str:
    """Choose a file's format from its name and first bytes. It must be no archive, and no longer compressed."""
    kind = log.options.format or _format(re.sub(r"\.(gz|bz2|xz)$", "", name.lower()), start)
    log.decide("format", check_choice("format", kind, FORMATS), FORMATS)
    return kind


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
    head = data[:START_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").replace(b"\r", b"\n")
    if suffix not in (".csv", ".tsv") and re.match(rb'\{\s*"|\[\s*[\[{]', head):
        return "json"
    if re.match(rb"(%.*\s+)*+@relation", head, re.IGNORECASE):
        return "arff"
    lines = [line for line in head.split(b"\n") if line.strip() and not line.startswith((b"#", b"```"))][:20]
    for kind, pattern in (("fasttext", tools.FASTTEXT_LINE), ("svmlight", svmlight.LINE)):
        has_header = (
            kind == "fasttext" and suffix in (".csv", ".tsv") and lines and not pattern.match(lines[0])
        )
        if 2 * sum(bool(pattern.match(line)) for line in lines) > len(lines) and not has_header:
            return kind
    return "csv"
