"""Several files that make one table: training and test rows, a file for each class, or a file for each column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from fsel.corpus import limits
from fsel.corpus.detect.label_choice import name_points
from fsel.corpus.detect.separators import NO_SEPARATOR
from fsel.corpus.formats.file_names import Member
from fsel.corpus.formats.folders import read_texts
from fsel.corpus.labels import Cell, label_key
from fsel.corpus.read_log import ReadLog
from fsel.corpus.roles import SPLIT, Column, split_named
from fsel.corpus.table import Table
from fsel.errors import InputError
from fsel.wording import counted, quoted

FilePath = tuple[str, ...]
FILE = "file"  # the column that says which file a row is from
_FILE_POINTS = 0.5  # as a label it is close to any other column, so that the user is asked
_MOST_CLASS_FILES = 200
_NUMBERED = re.compile(r"[\d\W_]{2,}(of[\d\W_]+)?")  # parts of one export, unlike the classes 0 and 1
_ABOUT = re.compile(r"(readme|licen[cs]e|copying|citation)\b", re.IGNORECASE)


def split_of(path: FilePath) -> str:
    """Return the split that any word of a file's name gives, or else its folder. It is "" if neither does."""
    return next(filter(None, map(split_named, [*_words(path), *path[-2:-1]])), "")


def stacked(tables: dict[FilePath, Table], log: ReadLog) -> Table:
    """Put tables one below another, with columns that say which file and which split a row is from."""
    names = quoted("/".join(path) for path in tables)
    _check_same_columns(tables, log)
    sources = {SPLIT: list(map(split_of, tables)), FILE: _differing_names(tables)}
    sources = {
        name: per_file for name, per_file in sources.items() if all(per_file) and len(set(per_file)) > 1
    }
    if (
        SPLIT in sources and log.is_labelled
    ):  # what the files are called counts for more than a column of that name
        tables = {path: table.without(SPLIT) for path, table in tables.items()}
    columns: defaultdict[str, list[Cell]] = defaultdict(list)
    places: list[str] = []
    for number, (path, table) in enumerate(tables.items()):
        added = {name: [per_file[number]] * len(table.places) for name, per_file in sources.items()}
        for name, cells in (added | table.columns).items():
            columns[name] += cells
        places += [f"{place} of {path[-1]}" for place in table.places]
        limits.check_documents(len(places))
    if not all(map(_NUMBERED.fullmatch, sources.get(FILE, []))):
        log.declared.setdefault(FILE, _FILE_POINTS)
    told = [f"The column “{name}” says which {name} a document is from." for name in sources]
    log.notes.append(" ".join([f"Joined {names}.", *told]))
    return Table.named(columns, columns.values(), places)


def _check_same_columns(tables: dict[FilePath, Table], log: ReadLog) -> None:
    (first_path, first), *others = tables.items()
    for path, table in others:
        if differing := sorted(first.columns.keys() ^ table.columns.keys()):
            raise InputError(
                f"{log.name} holds several tables, and only one of {'/'.join(first_path)} and {'/'.join(path)} "
                f"has {quoted(differing)}. Give them the same columns, or open one of them."
            )


def are_side_by_side(members: Sequence[Member]) -> bool:
    """Tell whether no folder is a class: all the files are in one folder, or in one for each split."""
    folders = {tuple(name for name in path[:-1] if not split_named(name)) for path, _ in documents(members)}
    return len(folders) == 1


def documents(members: Sequence[Member]) -> list[Member]:
    """Return the files other than a README, a licence and the like."""
    return [member for member in members if not _ABOUT.match(member[0][-1])]


def table_of_lines(members: Sequence[Member], log: ReadLog) -> Table | None:
    """Read files as one table in which each line is a document. Return None if each file looks like a document."""
    if not 2 <= len(data_files := documents(members)) <= _MOST_CLASS_FILES:
        return None
    texts = read_texts(data_files, log if log.is_labelled else replace(log, notes=[]))
    limits.check_documents(sum(text.count("\n") for text in texts.values()) // 2)  # blank lines count later
    files = {path: text.rstrip().split("\n") for path, text in texts.items()}
    log.unit = "line"
    if any(map(_are_labels, files.values())) and (table := _file_for_each_column(files, log)):
        return table
    classes = _differing_names(files)
    if not log.is_labelled:
        return _lines_to_label(files, classes, log)
    if labels := [path for path in files if _are_labels(files[path]) and name_points(path[-1]) > 0]:
        sizes = ", ".join(f"{path[-1]} has {counted(len(lines), 'line')}" for path, lines in files.items())
        raise InputError(f"{labels[0][-1]} needs one label for each line of the texts, but {sizes}.")
    are_numbered = len(files) > 10 and all(map(str.isdecimal, classes))
    if len(set(classes)) < 2 or not all(classes) or are_numbered or min(map(len, files.values())) < 2:
        return None
    table = stacked({path: _filled_lines(lines) for path, lines in files.items()}, log)
    log.notes[-1] = (
        f"Took each of {quoted(path[-1] for path in files)} as a class, and each line as a document."
    )
    return table


def _lines_to_label(files: dict[FilePath, list[str]], names: list[str], log: ReadLog) -> Table | None:
    """Take each line as a document if that is asked for, or the files are named after the model's classes."""
    are_classes = set(map(label_key, names)) <= set(map(label_key, log.expected_classes))
    if are_classes or log.options.separator == NO_SEPARATOR:
        return stacked({path: _filled_lines(lines) for path, lines in files.items()}, log)
    if min(map(len, files.values())) > 1:
        log.notes.append("Took each file as one text. If each line is a text, set the separator to none.")
    return None


def _filled_lines(lines: list[str]) -> Table:
    places = [number for number, line in enumerate(lines, 1) if line.strip()]
    return Table.named(["text"], [[lines[place - 1] for place in places]], places)


def _are_labels(lines: list[str]) -> bool:
    column = Column.of("", lines)
    return column.repeats and column.words < 4


def _file_for_each_column(files: dict[FilePath, list[str]], log: ReadLog) -> Table | None:
    """Read each file as a column, line by line. Return None if the files don't line up.

    In each split, the columns are the files that have as many lines as a file of labels.
    """
    tables: dict[FilePath, Table] = {}
    used = set()
    for split in dict.fromkeys(map(split_of, files)):
        split_files = {path: lines for path, lines in files.items() if split_of(path) == split}
        length = max((len(lines) for lines in split_files.values() if _are_labels(lines)), default=0)
        columns = {path: lines for path, lines in split_files.items() if len(lines) == length}
        if len(columns) > 1:
            tables[(split,)] = Table.named(_differing_names(columns), columns.values(), range(1, length + 1))
            used |= set(columns)
        elif split and length and len(split_files) > 1:
            return None
    if not tables:
        return None
    log.notes.append(f"Took {quoted(path[-1] for path in files if path in used)} as columns, line by line.")
    if others := [path[-1] for path in files if path not in used]:
        log.notes.append(f"Left out {quoted(others)}.")
    return stacked(tables, log) if len(tables) > 1 else next(iter(tables.values()))


def _words(path: FilePath) -> list[str]:
    return re.split(r"[-_. ]", path[-1])


def _differing_names(paths: Iterable[FilePath]) -> list[str]:
    """Return each file's name without its split, and without the words that all the names start or end with.

    >>> _differing_names([("reviews.train.very_good.txt",), ("reviews.test.bad.txt",)])
    ['very_good', 'bad']
    """
    names = [re.findall(r"([^-_. ]+)([-_. ]*)", path[-1]) for path in paths]
    names = [[(word, gap) for word, gap in name if not split_named(word)] for name in names]
    for end in (0, -1):
        while all(names) and len({name[end][0] for name in names}) == 1:
            for name in names:
                del name[end]
    return ["".join(map("".join, name)).rstrip("-_. ") for name in names]
