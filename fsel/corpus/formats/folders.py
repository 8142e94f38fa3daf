"""A folder for each class with a file for each document, on disk or in an archive."""

from collections import Counter

from fsel.corpus.corpus import Corpus
from fsel.corpus.decoding import decode_all
from fsel.corpus.formats.file_names import Member
from fsel.corpus.labels import text_corpus
from fsel.corpus.read_log import ReadLog
from fsel.corpus.roles import SPLIT, split_named
from fsel.errors import InputError
from fsel.wording import counted

_BINARY_STARTS = (b"%PDF-", b"PK\x03\x04", b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"\xd0\xcf\x11\xe0")


def folder_corpus(members: list[Member], log: ReadLog) -> Corpus:
    """Build a corpus in which each file is a document, labelled by the name of its folder."""
    log.unit = "file"
    depth = max((len(path) for path, _ in members), default=0) - 1
    if depth < 1:
        raise InputError(
            f"{log.name} has no class folders. Put each class's documents in a folder named after it, "
            "or in one file with a document on each line."
        )
    level = log.options.class_level or _class_level([path[:-1] for path, _ in members])
    if level > depth:
        raise InputError(f"The class level must be from 1 to {depth}, the depth of the folders, not {level}.")
    log.decide("class_level", level, range(1, depth + 1))
    if loose := ["/".join(path) for path, _ in members if len(path) <= level]:
        log.notes.append(f"Left out {counted(len(loose), 'file')} in no class folder: {log.places(loose)}.")
    members = [member for member in members if len(member[0]) > level]
    texts = read_texts(members, log)
    labels = [path[level - 1] for path in texts]
    splits = [_split_of(path[: level - 1] + path[level:-1]) for path in texts]
    others = {SPLIT: splits} if any(splits) else {}
    return text_corpus(list(texts.values()), labels, ["/".join(path) for path in texts], others, log)


def read_texts(members: list[Member], log: ReadLog) -> dict[tuple[str, ...], str]:
    """Return each text file's content, by its path. Other files are left out, with a note."""
    log.unit = "file"
    readable = {path: data for path, data in members if not data.startswith(_BINARY_STARTS)}
    decoded = zip(
        readable, decode_all({"/".join(path): data for path, data in readable.items()}, log), strict=True
    )
    texts = {path: text for path, text in decoded if text is not None}
    if binary := ["/".join(path) for path, _ in members if path not in texts]:
        log.notes.append(
            f"Left out {counted(len(binary), 'file')} of other than plain text: {log.places(binary)}."
        )
    return texts


def _split_of(folders: tuple[str, ...]) -> str:
    """Return the split named by the innermost folder that names one, or "" if none does."""
    return next(filter(None, map(split_named, reversed(folders))), "")


def _class_level(folders: list[tuple[str, ...]]) -> int:
    """Find the depth of the class folders.

    It is the first depth at which the documents' folders differ, unless they only divide training from test.
    """
    usual = max(1, Counter(map(len, folders)).most_common(1)[0][0])  # a stray README lies higher up
    for level in range(1, usual):
        names = {folder[level - 1] for folder in folders if len(folder) >= usual}
        if len(names) > 1 and not all(map(split_named, names)):
            return level
    return usual
