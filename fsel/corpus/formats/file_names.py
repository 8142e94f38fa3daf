"""The names of the files in a folder or an archive. They are the classes, and may not be in UTF-8."""

from collections.abc import Iterable

from fsel.corpus.decoding import ENCODINGS, checked_encoding
from fsel.corpus.read_log import ReadLog
from fsel.errors import InputError
from fsel.wording import quoted

Member = tuple[tuple[str, ...], bytes]  # the parts of a path, and the file's content
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")
_HIDDEN_STARTS = (".", "~$")  # the second marks the file that Office keeps beside an open one


def visible_members(files: Iterable[tuple[bytes, bytes]], usual_encoding: str, log: ReadLog) -> list[Member]:
    """Turn names and contents into members, sorted by path, without the files that programs leave behind.

    A name that is not UTF-8 is read in the encoding that was asked for, or else in the format's usual one.
    """
    asked = log.options.name_encoding or log.options.encoding
    encoding = checked_encoding(asked) if asked else usual_encoding
    members = {}  # of two files with one name, an archive means the later
    legacy_names: dict[str, None] = {}
    for name, content in files:
        try:
            path, is_utf_8 = path_parts(name.decode()), True
        except UnicodeError:
            path, is_utf_8 = path_parts(_decoded(name, encoding, log)), False
        if path and not any(
            part.startswith(_HIDDEN_STARTS) or part.lower() in _SYSTEM_FILES for part in path
        ):
            members[path] = content
            if not is_utf_8:
                legacy_names |= dict.fromkeys(part for part in path if not part.isascii())
    if legacy_names:
        log.decide(
            "name_encoding", encoding, dict.fromkeys(["cp437", "cp850", "cp852", "cp866", *ENCODINGS[2:]])
        )
    if legacy_names and not log.options.name_encoding:
        log.doubt(
            "name_encoding",
            f"Some names in {log.name} are not UTF-8. They were read as {encoding}, which gives "
            f"{quoted(legacy_names, 3)}. If that looks wrong, set “Encoding of names” (--name-encoding), "
            "such as cp866 for Russian, cp932 for Japanese or gb18030 for Chinese.",
        )
    return sorted(members.items())


def path_parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def _decoded(name: bytes, encoding: str, log: ReadLog) -> str:
    try:
        return name.decode(encoding)
    except UnicodeError:
        log.decide("name_encoding", encoding, ENCODINGS)
        raise InputError(
            f"The name {quoted([name.decode('ascii', 'backslashreplace')])} in {log.name} is not valid {encoding}. "
            "Set “Encoding of names” (--name-encoding)."
        ) from None
