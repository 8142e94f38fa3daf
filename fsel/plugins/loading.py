"""Running the files that ``--plugin`` names, and running them again when they have been edited."""

import hashlib
import importlib
import runpy
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from fsel.blaming import blaming
from fsel.errors import InputError
from fsel.registry import TABLES, Method, Plugin
from fsel.wording import quoted


@dataclass(frozen=True)
class _Loaded:
    files: list[Path]  # the plug-in, and the modules that it imported from its folder
    version: str
    error: str


_loaded: dict[Path, _Loaded] = {}
_lock = threading.Lock()


def load_plugins(names: Sequence[str]) -> None:
    """Run each plug-in file that is new, or has been edited since it last ran.

    Only a flag or a variable of the environment leads here, and never a link or a saved file.
    """
    paths = [Path(name).expanduser().resolve() for name in names]
    with _lock:
        for path in paths:
            if path not in _loaded or _loaded[path].version != _version(_loaded[path].files):
                _loaded[path] = _load(path)
    for path in paths:
        if error := _loaded[path].error:
            raise InputError(error)


def _load(path: Path) -> _Loaded:
    before = [dict(table) for table in TABLES]
    files = list(_loaded[path].files) if path in _loaded else [path]
    n_files = len(files)
    version = _version(files)  # before it runs, so that an edit meanwhile is seen next time
    try:
        _run(path, files)
        error = _what_is_wrong(path, before)
    except InputError as failure:
        error = str(failure)
    if len(files) > n_files:
        version = _version(files)

    for table, earlier in zip(TABLES, before, strict=True):
        for name, row in table.items():
            is_new, owner = row is not earlier.get(name), _file_of(earlier.get(name))
            stamp = Plugin(row.registered, path, version)
            if owner not in (None, path):
                table[name] = earlier[name]
            elif is_new and not error:
                table[name] = replace(row, plugin=stamp)
            elif is_new or owner == path:  # the name stays, as a visitor may have it chosen
                reason = error or f"{path.name} no longer registers {quoted([name])}. Choose another method."
                table[name] = replace(
                    row, label=f"{name} (not loaded)", code=partial(_refuse, reason), plugin=stamp
                )
    return _Loaded(files, version, error)


def _what_is_wrong(path: Path, before: list[dict[str, Method]]) -> str:
    """Say what is wrong with the methods that a file has just registered, or return "" if nothing is."""
    replaced = [
        (name, earlier.get(name))
        for table, earlier in zip(TABLES, before, strict=True)
        for name, row in table.items()
        if row is not earlier.get(name)
    ]
    if not replaced:
        return f'The plug-in {path.name} registers nothing. End it with fsel.register("name", your_function).'
    for name, row in replaced:
        if (owner := _file_of(row)) and owner != path:
            return f"{owner.name} and {path.name} both register {quoted([name])}. Rename one."
    return ""


def _file_of(row: Method | None) -> Path | None:
    return row.plugin.file if row and row.plugin else None


def _refuse(reason: str, *arguments: Any) -> NoReturn:
    raise InputError(reason)


def _run(path: Path, files: list[Path]) -> None:
    """Run a plug-in file, and add the modules that it imports from its folder to ``files``."""
    if path.suffix != ".py" or not path.is_file():
        raise InputError(
            f"There is no Python file {path.name} to load as a plug-in. Check the path after --plugin."
        )
    with _importing_from(path.parent, files), blaming(path.name):
        runpy.run_path(str(path), run_name="fsel_plugin")


@contextmanager
def _importing_from(folder: Path, files: list[Path]) -> Iterator[None]:
    """Let a plug-in import from its folder, or from one that it puts on the path, and add those modules to ``files``.

    Python forgets them afterwards. So the next load reads them again, and workers are sent their code.
    """
    modules_before, path_before, bytecode_setting = set(sys.modules), list(sys.path), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # cached bytecode can hide an edit that is made within the same second
    sys.path.append(str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        folders = {folder, *(Path(entry).absolute() for entry in sys.path if entry not in path_before)}
        places = {name: _places_of(sys.modules[name]) for name in set(sys.modules) - modules_before}
        for name in places:
            if plugin_places := [place for place in places[name] if _is_within(name, place, folders)]:
                del sys.modules[name]
                files += [file for file in plugin_places if file.is_file() and file not in files]
        sys.dont_write_bytecode = bytecode_setting
        sys.path[:] = path_before


def _places_of(module: Any) -> list[Path]:
    """Give a module's file, or the folders of a package that has no ``__init__.py``."""
    about = getattr(module, "__dict__", {})
    places = [about["__file__"]] if about.get("__file__") else about.get("__path__", [])
    return [Path(place).absolute() for place in places]


def _is_within(module: str, place: Path, folders: set[Path]) -> bool:
    top = module.partition(".")[0]
    if top == "fsel" or not (place.suffix == ".py" or place.is_dir()):
        return False
    return any(place == folder / f"{top}.py" or place.is_relative_to(folder / top) for folder in folders)


def _version(files: list[Path]) -> str:
    sha = hashlib.sha256()
    for file in sorted(files):
        try:
            sha.update(hashlib.sha256(file.read_bytes()).digest())
        except OSError:  # running it will say so
            continue
    return sha.hexdigest()
