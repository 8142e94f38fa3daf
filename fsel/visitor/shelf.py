"""`Shelf`: where a visitor's files, and the work on each corpus, are kept."""

import hashlib
import time
from functools import lru_cache
from typing import NamedTuple

from fsel.errors import DAMAGE, InputError
from fsel.storage.items import Item, damaged
from fsel.storage.workspace import DELETED_UPLOADS, SETTINGS, UPLOADS, Workspace
from fsel.study.sections import LOCAL
from fsel.study.sources import Upload
from fsel.visitor.links import to_link, work_bytes, work_from_bytes
from fsel.visitor.work import Work

MOST_MEGABYTES_IN_MEMORY = 2_000  # of one visitor's uploads, where there is no workspace


class StoredFile(NamedTuple):
    """What is known of an upload without reading it."""

    id: str
    name: str
    roles: tuple[str, ...]
    size: int
    saved: float  # seconds since 1970


class Deletion(NamedTuple):
    """The mark that a deleted upload leaves. A file that is deleted twice leaves two."""

    mark: str
    file_id: str
    name: str


class Shelf:
    """Keeps things in the workspace, which all the owner's tabs share, or else in this tab's memory.

    What the workspace can't take stays in memory too. The reason, like any other trouble, is added to ``notes``.
    """

    def __init__(self, workspace: Workspace | None = None, local_path: str | None = None) -> None:
        self.workspace = workspace
        self.local_path = local_path  # of the corpus "local"
        self.notes: list[str] = []
        self._files: dict[str, tuple[StoredFile, Upload]] = {}
        self._work: dict[str, Work] = {}
        self._deletions: list[Deletion] = []
        self._last_seen: tuple[str, Work] | None = None  # with its digest, to save decoding it again
        self._read_upload = lru_cache(3)(workspace.upload) if workspace else None

    # Files

    def files(self) -> dict[str, StoredFile]:
        """List the uploads by id, oldest first."""
        files = [file for file, _ in self._files.values()]
        for item in self._items(UPLOADS):
            files.append(
                StoredFile(item.id, item.about["name"], tuple(item.about["roles"]), item.size, item.saved)
            )
        return {file.id: file for file in sorted(files, key=lambda file: file.saved)}

    def upload(self, file_id: str) -> Upload:
        """Fetch an upload with its bytes."""
        if file_id in self._files:
            return self._files[file_id][1]
        if self._read_upload is None:
            raise InputError("A file that these settings need is not here. Upload it again.")
        return self._read_upload(file_id)

    def keep_upload(self, upload: Upload, role: str) -> None:
        """Keep a file for one more use. This raises `InputError` if there is no room for it."""
        if self.workspace:
            try:
                self.workspace.keep_upload(upload, role)
                self._files.pop(upload.id, None)
                return
            except InputError as error:
                self.notes.append(str(error))
        file = self.files().get(upload.id) or StoredFile(
            upload.id, upload.name, (), len(upload.data), time.time()
        )
        others = sum(other.size for other, _ in self._files.values() if other.id != file.id)
        if others + file.size > MOST_MEGABYTES_IN_MEMORY * 10**6:
            raise InputError(
                f"Your uploads may take up to {MOST_MEGABYTES_IN_MEMORY:,} MB together. "
                "Delete one under Files, on the Corpus page, and try again."
            )
        self._files[file.id] = file._replace(roles=tuple(dict.fromkeys([*file.roles, role]))), upload

    def delete_file(self, file: StoredFile) -> None:
        """Delete an upload and the work on it, and take it out of the work on every other corpus."""
        if self._files.pop(file.id, None):
            self._deletions.append(Deletion(str(len(self._deletions)), file.id, file.name))
        if self.workspace and self._read_upload:
            self._read_upload.cache_clear()
            self.workspace.delete_upload(file.id, file.name)
        self._work = {
            name: work.without_file(file.id) for name, work in self._work.items() if name != file.id
        }
        for item in self._items(SETTINGS):
            if (work := self._decoded(item, tell=False)) and file.id in work.file_ids:
                self._write(item.about["corpus"], work.without_file(file.id), item.saved)

    def deletions(self) -> list[Deletion]:
        """List the uploads that have ever been deleted, in any tab."""
        marks = self._items(DELETED_UPLOADS)
        return [
            *self._deletions,
            *(Deletion(mark.id, mark.about["upload"], mark.about["name"]) for mark in marks),
        ]

    def name_of_deleted(self, file_id: str) -> str | None:
        """Give the name that a deleted upload had, or None if it was never deleted."""
        return next((deletion.name for deletion in self.deletions() if deletion.file_id == file_id), None)

    # Work

    def work(self, corpus: str, *, tell: bool = True) -> Work | None:
        """Fetch the work on a corpus, or None if there is none yet. ``tell`` notes any part that can't be opened."""
        if corpus in self._work or self.workspace is None:
            return self._work.get(corpus)
        item = self.workspace.settings(self._name_in_workspace(corpus))
        return self._decoded(item, tell) if item else None

    def keep_work(self, work: Work) -> None:
        """Keep the work on a corpus, which thereby becomes the latest."""
        corpus = work.now.corpus
        self._work.pop(corpus, None)
        if not self._write(self._name_in_workspace(corpus), work):
            self._work[corpus] = work

    def latest_corpora(self) -> list[str]:
        """List the corpora that have been worked on, the latest first. A served file is listed by its path."""
        return [*reversed(self._work), *(item.about["corpus"] for item in self._items(SETTINGS))]

    def _name_in_workspace(self, corpus: str) -> str:
        return self.local_path if corpus == LOCAL and self.local_path else corpus

    def _items(self, kind: str) -> list[Item]:
        return self.workspace.items(kind) if self.workspace else []

    def _write(self, name: str, work: Work, saved: float | None = None) -> bool:
        """Write a corpus's work to the workspace, and tell whether that was possible."""
        if self.workspace is None:
            return False
        item = self.workspace.settings(name)
        try:
            if (
                item and self._decoded(item, tell=False) == work
            ):  # its bytes may name a plug-in that is not loaded
                link, content = item.about["link"], item.content()
            else:
                link, content = to_link(work.now), work_bytes(work)
            self.workspace.keep_settings(name, link, content, saved)
        except InputError as error:
            self.notes.append(str(error))
            return False
        self._last_seen = hashlib.sha256(content).hexdigest(), work
        return True

    def _decoded(self, item: Item, tell: bool) -> Work | None:
        if item.size and self._last_seen and self._last_seen[0] == item.sha256:
            return self._last_seen[1]
        try:
            work, notes = work_from_bytes(item.about["link"], item.content())
        except DAMAGE:
            work, notes = None, [str(damaged(item.path))]
        self.notes += notes if tell else []
        if work and not notes:
            self._last_seen = item.sha256, work
        return work
