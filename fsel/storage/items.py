"""One file of the workspace: a line of JSON that says what it is, and then its content.

Each item is whole in itself and is replaced in one step. With no index to keep in line, neither two tabs nor a
crash can cost any other item.
"""

import hashlib
import json
import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from fsel.errors import DAMAGE, InputError
from fsel.files import reporting_read_errors, write_whole
from fsel.wording import quoted

FORMAT, FORMAT_VERSION = "fsel-workspace", 2
SUFFIX = ".fsel"


class NewerItem(InputError):
    """Raised for an item that a newer fsel saved. Such an item is never written over."""


@dataclass(frozen=True, eq=False)
class Item:
    """What the first line of an item's file says."""

    path: Path
    saved: float  # seconds since 1970
    about: dict[str, Any]
    size: int
    sha256: str  # of the content

    @property
    def id(self) -> str:
        return self.path.stem

    def content(self) -> bytes:
        with reporting_read_errors(self.path), self.path.open("rb") as stream:
            stream.readline()
            content = stream.read()
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise damaged(self.path, self.about.get("name"))
        return content


def damaged(path: Path, name: str | None = None) -> InputError:
    """Make the error for an item that can't be read."""
    holding = f", which holds {quoted([name])}," if name else ""
    return InputError(
        f"The workspace's file {_named(path)}{holding} is damaged or cut short, so it was passed over."
    )


def write_item(path: Path, about: dict[str, Any], content: bytes = b"", saved: float | None = None) -> None:
    """Write an item in one step. It counts as saved now, unless ``saved`` says when."""
    try:
        read_item(path)
    except NewerItem:
        raise
    except InputError:  # there is none yet, or a damaged one
        pass
    head = {
        "saved": saved or time.time(),
        "about": about,
        "size": len(content),
        "sha256": hashlib.sha256(content).hexdigest(),
    }
    line = {"format": FORMAT, "format_version": FORMAT_VERSION, "check": _check(head), **head}
    write_whole(path, json.dumps(line).encode() + b"\n", content)


def read_item(path: Path) -> Item:
    """Read an item's first line. The content is checked when it is asked for."""
    with reporting_read_errors(path):
        status = path.stat()
        return _read_item(path, status.st_size, status.st_mtime_ns, status.st_ino)


@lru_cache(4_096)
def _read_item(path: Path, size: int, *other_marks_of_change: int) -> Item:
    with path.open("rb") as stream:
        first_line = stream.readline()
    try:
        line = json.loads(first_line)
        is_newer = line["format"] == FORMAT and line["format_version"] > FORMAT_VERSION
        head = {} if is_newer else {key: line[key] for key in ("saved", "about", "size", "sha256")}
        if not is_newer and line["check"] != _check(head):
            raise ValueError("it has been changed")
    except DAMAGE as error:
        raise damaged(path) from error
    if is_newer:
        raise NewerItem(
            f"The workspace's file {_named(path)} was saved by a newer fsel, and is left as it is. "
            "Update fsel to open it."
        )
    if len(first_line) + head["size"] != size:
        raise damaged(path, head["about"].get("name"))
    return Item(path, **head)


def _check(head: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(head, sort_keys=True).encode()).hexdigest()[:16]


def _named(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
