"""Flags, made from the settings of a `Spec`, and the Spec that they describe."""

import argparse
import os
import shlex
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from fsel.cli.output import print_notes, with_progress
from fsel.corpus.catalogue.downloads import find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.corpus.formats.word_lists import MOST_BYTES, read_word_file
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, as_tuple
from fsel.files import check_writable, reporting_read_errors
from fsel.selection.selecting import check_word_list
from fsel.selection.word_list import note_on_unknown_words
from fsel.settings import Setting, settings_of
from fsel.study.data import Data, prepare, with_test_set
from fsel.study.sections import EDITS, FoldSettings
from fsel.study.spec import SETTINGS, Spec
from fsel.text.preprocessing import Preprocessing


class Names(argparse.Action):
    """Collects ``--flag a b``, ``--flag a,b`` and a repeated flag alike."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        before = getattr(namespace, self.dest)
        names = [name.strip() for value in values for name in value.split(",") if name.strip()]
        setattr(namespace, self.dest, (*(() if before is self.default else before), *names))


def add_names(parser: Any, *flags: str, **options: Any) -> None:
    parser.add_argument(*flags, nargs="+", action=Names, metavar="NAME", **{"default": ()} | options)


def _flags_of(declared: Setting) -> tuple[str, ...]:
    name = declared.key.replace("_", "-")
    return declared.flags or (f"--no-{name}" if declared.default is True else f"--{name}",)


def as_flags(change: dict[str, Any]) -> str:
    """Write a change of settings as it would be typed.

    >>> as_flags({"strip_html": True, "drop_classes": ["a b", "c"]})
    "--strip-html --drop-class 'a b' --drop-class c"
    """
    words: list[str] = []
    for key, value in change.items():
        flag = _flags_of(SETTINGS[key])[0]
        words += [flag] if value is True else [word for item in as_tuple(value) for word in (flag, item)]
    return shlex.join(words)


def add_setting(parser: Any, declared: Setting) -> None:
    """Add the flag for one setting, of the kind that its declaration calls for."""
    is_on = declared.default is True
    flags = _flags_of(declared)
    options = {"dest": declared.key, "default": declared.default, "help": _help(declared)}
    if declared.form:
        parser.add_argument(*flags, action="append", metavar=declared.form, **options | {"default": []})
    elif declared.many:
        add_names(parser, *flags, **options)
        if declared.key == "word_list":
            parser.add_argument(
                "--word-list-file", type=user_path, metavar="FILE", help="Read that list from a file."
            )
    elif declared.key == "text_column":  # not a list after one flag, which would take in the corpus's name
        parser.add_argument(*flags, action="append", metavar="NAME", **options)
    elif declared.kind is not bool:
        metavar = "NAME" if declared.kind is str else "N"
        parser.add_argument(*flags, type=declared.kind, metavar=metavar, **options)
    elif declared.optional:
        parser.add_argument(*flags, action=argparse.BooleanOptionalAction, **options)
    else:
        parser.add_argument(*flags, action="store_false" if is_on else "store_true", **options)


def add_settings(parser: Any, settings: Iterable[Setting]) -> None:
    for declared in settings:
        add_setting(parser, declared)


def add_section(parser: argparse.ArgumentParser, title: str, section: Any) -> None:
    add_settings(parser.add_argument_group(title), settings_of(section).values())


def add_corpus(parser: argparse.ArgumentParser, several: bool = False) -> None:
    about = "a catalogue name, a file or a folder"
    if several:
        about += ". With several, the methods are ranked over them"
    parser.add_argument("corpus", nargs="+" if several else None, metavar="NAME_OR_PATH", help=about)
    parser.add_argument("--json", action="store_true", help="print JSON")
    keys = (*(key for key in EDITS if key != "decisions"), "date_order")
    add_settings(parser.add_argument_group("changes to the corpus"), (SETTINGS[key] for key in keys))
    add_section(parser, "reading a file (detected by default)", ReadOptions)
    add_section(parser, "text to counts", Preprocessing)


def add_hold_out(parser: argparse.ArgumentParser) -> None:
    add_section(parser, "folds", FoldSettings)
    group = parser.add_argument_group("one split, in place of the folds")
    group.add_argument("--test", metavar="FILE", help="Score on this file, folder or catalogue corpus.")
    add_settings(group, (SETTINGS["split_column"], SETTINGS["time_column"]))


def add_class_to_find(parser: argparse.ArgumentParser) -> None:
    add_settings(
        parser.add_argument_group("finding one class"), (SETTINGS["find_class"], SETTINGS["find_share"])
    )


def add_output(parser: argparse.ArgumentParser, kind: str, about: str, required: bool = True) -> None:
    parser.add_argument("-o", "--output", type=user_path, metavar=kind, required=required, help=about)


def user_path(typed: str) -> Path:
    """Expand a ~ that the shell has left, as it does in quotes and on Windows."""
    return Path(os.path.expanduser(typed))


def check_output(output: Path | None, *inputs: str | None) -> None:
    """Refuse an output that can't be written, or that would change an input, before any work is done."""
    if output is None:
        return
    if os.path.isfile(output) and any(map(output.samefile, _files_to_read(inputs))):
        raise InputError(
            f"{output} is one of the files to read, and would be lost. Name another file to write."
        )
    paths = map(user_path, filter(None, inputs))
    for folder in filter(os.path.isdir, paths):
        if Path(os.path.realpath(output)).is_relative_to(folder.resolve()):
            raise InputError(
                f"{output} is in the folder {folder}, so next time it would be read as one of its documents. "
                "Name a file outside that folder."
            )
    check_writable(output)


def _files_to_read(names: Iterable[str | None]) -> Iterator[Path]:
    """List the files behind some paths and catalogue names, with all that a folder holds."""
    for name in filter(None, names):
        if name in BENCHMARKS and (archive := find_archive(BENCHMARKS[name].archive)):
            yield archive
        path = user_path(name)
        inside = (Path(folder, file) for folder, _, files in os.walk(path) for file in files)
        yield from filter(os.path.isfile, chain([path], inside))


def add_executor(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, metavar="N", help="local processes (default: one a core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")


def spec_of(arguments: argparse.Namespace) -> Spec:
    """Make the Spec that the flags describe. The library checks its values when it uses them."""
    given = vars(arguments)
    values = {key: given[key] for key in SETTINGS if key in given}
    values |= {key: tuple(value) for key, value in values.items() if SETTINGS[key].form}
    if path := given.get("word_list_file"):
        values["word_list"] += words_in_file(path)
    reading = ReadOptions(**{key: given[key] for key in settings_of(ReadOptions)})
    spec = Spec().change(reading=reading, **values)
    check_word_list([spec["selector"], *(spec["selectors"] or ())], spec["word_list"])
    return spec


def words_in_file(path: Path) -> tuple[str, ...]:
    with reporting_read_errors(path), path.open("rb") as stream:
        return read_word_file(path.name, stream.read(MOST_BYTES + 1))


def read_data(spec: Spec) -> Data:
    """Read and count a Spec's corpus, and its test set if it has one."""
    data = with_test_set(prepare(spec, run=with_progress), run=with_progress)
    print_notes(filter(None, [note_on_unknown_words(data.matrix, spec["word_list"])]))
    return data


def _help(declared: Setting) -> str:
    parts = [f"{declared.label}.", declared.about]
    if declared.kind is bool and declared.default is True:  # its flag turns it off
        parts[0] = f"Don't {declared.label[0].lower()}{declared.label[1:]}."
    if declared.form:
        parts.append("May be repeated.")
    if declared.choices:
        parts.append(f"From: {', '.join(declared.choices)}.")
    if declared.kind is not bool and declared.default not in (None, ()):
        parts.append(f"Default: {' '.join(declared.default) if declared.many else declared.default}.")
    return " ".join(filter(None, parts))
