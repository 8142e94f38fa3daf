"""`Workspace`: uploads, each corpus's last settings, and finished runs."""

import hashlib
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fsel.corpus.reading import ReadOptions
from fsel.errors import DAMAGE, InputError
from fsel.files import PARTIAL
from fsel.registry import UnknownMethod
from fsel.storage.items import SUFFIX, Item, damaged, read_item, write_item
from fsel.study.links import Query
from fsel.study.saved_spec import exactly_as_saved, to_saved
from fsel.study.sections import UPLOAD, is_file_id
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.version import results_version

if TYPE_CHECKING:
    from fsel.storage.result_codec import AnyResult

UPLOADS, SETTINGS, RUNS, DELETED = "uploads", "settings", "runs", "deleted"
DELETED_UPLOADS = "deleted-uploads"
_ABANDONED_AFTER = 3_600  # seconds, after which a half-written file is from a server that was killed


@dataclass(frozen=True, eq=False)
class SavedRun:
    """A finished run in the workspace. Its scores are read only when `result` is called."""

    item: Item
    name: str  # empty until the user gives it one
    kind: str
    corpus_name: str
    scored_on: str
    link: Query  # to the settings and the files that it was made with
    spec: Spec  # the part of them that the work depends on, with the digests
    plugins: str  # the versions of those that it ran with
    made_by: str  # and fsel's own

    @property
    def is_current(self) -> bool:
        return self.made_by == results_version()

    def result(self) -> "AnyResult":
        return _result(self.item)


@dataclass(frozen=True)
class Workspace:
    """A folder of items, which several tabs and servers may use at once."""

    folder: Path

    def items(self, kind: str) -> list[Item]:
        """List the items of one kind that can be read, newest first."""
        items = []
        for path in self._paths(kind):
            with suppress(InputError):
                items.append(read_item(path))
        return sorted(items, key=lambda item: item.saved, reverse=True)

    def problems(self) -> dict[Path, InputError]:
        """List the files that can't be read, each with the reason."""
        problems = {}
        for path in (path for kind in (UPLOADS, SETTINGS, RUNS) for path in self._paths(kind)):
            try:
                item = read_item(path)
                if path.parent.name == RUNS:
                    _run(item)
            except InputError as error:
                problems[path] = error
        return problems

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Could not delete {path}: {error.strerror}.") from error

    def clear_partial_files(self) -> None:
        for path in self.folder.glob(f"*/.*{PARTIAL}"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                    path.unlink()

    # Uploads

    def keep_upload(self, upload: Upload, role: str) -> None:
        """Keep a file, with the uses that it has been uploaded for."""
        earlier = self._item(UPLOADS, upload.id)
        roles = dict.fromkeys([*(earlier.about["roles"] if earlier else ()), role])
        about = {"name": upload.name, "roles": list(roles)}
        self._write(UPLOADS, upload.id, about, upload.data, earlier.saved if earlier else None)

    def upload(self, upload_id: str) -> Upload:
        if not is_file_id(upload_id) or not self._path(UPLOADS, upload_id).is_file():
            raise InputError("A file that these settings need is not in the workspace. Upload it again.")
        item = read_item(self._path(UPLOADS, upload_id))
        return Upload(item.about["name"], item.content())

    def delete_upload(self, upload_id: str, name: str) -> None:
        """Delete a file and its settings, and leave a mark that tells other tabs. Its runs keep their scores."""
        self.delete(self._path(UPLOADS, upload_id))
        self.delete(self._path(SETTINGS, _short_hash(upload_id)))
        self._write(DELETED_UPLOADS, secrets.token_hex(12), {"upload": upload_id, "name": name})

    # Each corpus's settings. ``corpus`` is a catalogue name, an upload's id or a path.

    def keep_settings(
        self, corpus: str, link: Query, history: bytes = b"", saved: float | None = None
    ) -> None:
        self._write(SETTINGS, _short_hash(corpus), {"corpus": corpus, "link": link}, history, saved)

    def settings(self, corpus: str) -> Item | None:
        return self._item(SETTINGS, _short_hash(corpus))

    # Runs

    def runs(self) -> list[SavedRun]:
        """List the runs that can be opened, newest first."""
        runs = []
        for item in self.items(RUNS):
            with suppress(InputError):
                runs.append(_run(item))
        return runs

    def find_run(self, kind: str, spec: Spec) -> SavedRun | None:
        """Find the same work, by this fsel or else by an earlier one.

        One that was made with another version of a plug-in is not found, but stays on the list.
        """
        return self._find_run(kind, spec, spec.plugin_versions)

    def _find_run(self, kind: str, spec: Spec, plugins: str) -> SavedRun | None:
        wanted = (kind, spec.hash, plugins)
        same = (run for run in self.runs() if (run.kind, run.spec.hash, run.plugins) == wanted)
        return max(same, key=lambda run: run.is_current, default=None)

    def keep_run(
        self, kind: str, spec: Spec, corpus_name: str, link: Query, result: "AnyResult", plugins: str = ""
    ) -> None:
        """Keep a run, unless the same work has been deleted.

        It replaces the same work by this fsel, and takes over its name. An earlier fsel's run stays too.
        """
        from fsel.storage.result_codec import result_bytes

        if self._path(DELETED, _work_id(kind, spec, plugins)).exists():
            return
        same = self._find_run(kind, spec, plugins)
        about = {
            "name": same.name if same and same.is_current else "",
            "kind": kind,
            "corpus": corpus_name,
            "scored_on": result.scored_on,
            "link": link,
            "settings": to_saved(spec),
            "plugins": plugins,
            "made_by": results_version(),
            "digests": {key: spec[key] for key in ("digest", "test_digest")},
        }
        run_id = _short_hash(_work_id(kind, spec, plugins) + results_version())
        self._write(RUNS, run_id, about, result_bytes(result))

    def delete_run(self, run: SavedRun) -> None:
        """Delete a run, and leave a mark so that a page which runs it unasked doesn't bring it back."""
        self.delete(run.item.path)
        self._write(DELETED, _work_id(run.kind, run.spec, run.plugins), {})

    def want_again(self, kind: str, spec: Spec) -> None:
        """Let a run be kept although it was deleted before. That is for when the user asks to run it."""
        self.delete(self._path(DELETED, _work_id(kind, spec, spec.plugin_versions)))

    def rename_run(self, run: SavedRun, name: str) -> None:
        item = read_item(run.item.path)  # as it is now, after whatever another tab did
        write_item(item.path, item.about | {"name": name}, item.content(), item.saved)

    def _item(self, kind: str, item_id: str) -> Item | None:
        with suppress(InputError):
            return read_item(self._path(kind, item_id))
        return None

    def _write(
        self, kind: str, item_id: str, about: dict[str, Any], content: bytes = b"", saved: float | None = None
    ) -> None:
        with suppress(OSError):  # writing will say what is wrong
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / kind).mkdir(mode=0o700, exist_ok=True)  # corpora are often confidential
        write_item(self._path(kind, item_id), about, content, saved)

    def _path(self, kind: str, item_id: str) -> Path:
        return self.folder / kind / f"{item_id}{SUFFIX}"

    def _paths(self, kind: str) -> list[Path]:
        return sorted((self.folder / kind).glob(f"*{SUFFIX}"))


@lru_cache(4_096)
def _run(item: Item) -> SavedRun:
    about = item.about
    try:
        if "made_by" not in about:
            about = _migrate_from_1(about)
        spec = exactly_as_saved(about["settings"]).change(**about["digests"])
        return SavedRun(
            item,
            about["name"],
            about["kind"],
            about["corpus"],
            about["scored_on"],
            about["link"],
            spec,
            about.get("plugins", ""),
            about["made_by"],
        )
    except UnknownMethod as error:
        raise UnknownMethod(f"A saved run on {about['corpus']} can't be opened. {error}") from error
    except DAMAGE as error:
        raise damaged(item.path) from error


def _migrate_from_1(about: dict[str, Any]) -> dict[str, Any]:
    """Mark a run as release 0.1's. What it left at that release's defaults takes today's, as its link does."""
    settings = about["settings"] | {"group_duplicates": about["settings"]["group_duplicates"] or None}
    if settings["reading"]["multi_label"] == "first":
        settings["reading"] = settings["reading"] | {"multi_label": ReadOptions.multi_label}
    if settings["corpus"] == UPLOAD:  # all uploads shared that name
        settings["corpus"] = about["link"].get("file", [UPLOAD])[-1]
    return about | {"settings": settings, "made_by": "0.1.0"}


@lru_cache(16)
def _result(item: Item) -> "AnyResult":
    from fsel.storage.result_codec import result_from_bytes

    return result_from_bytes(item.content())


def _work_id(kind: str, spec: Spec, plugins: str) -> str:
    return _short_hash(kind + spec.hash + plugins)


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
