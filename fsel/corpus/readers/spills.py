"""Texts that an unquoted separator has cut up, put back together."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from fsel.corpus.readers.columns import choose_roles
from fsel.corpus.readers.grid import filled, to_table
from fsel.corpus.readers.labels import label_key
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.strays import Row
from fsel.errors import InputError
from fsel.wording import counted

_SAMPLE = 2_000


def rejoined(
    header: list[str] | None, rows: list[Row], separator: str, log: ReadLog
) -> tuple[list[str] | None, list[Row]]:
    """A row is mended only if its label then matches one of the sound rows'."""
    width = _width(header, rows)
    header = header and header[:width]
    # A text that is cut at ", " may also spill into columns that were blank, and so fit the table.
    suspects = {
        row.place
        for row in rows
        if (len(row.cells) > width and filled(row.cells[width:]))
        or (width > 2 and "\0 " in "\0".join(row.cells))  # a cell that starts with a space
    }
    if not suspects:
        return header, [_within(row, width) for row in rows]

    sound = [_within(row, width) for row in rows if row.place not in suspects]
    fitting = sound or [_within(row, width) for row in rows if not filled(row.cells[width:])]
    table = to_table(header, fitting[:: len(fitting) // _SAMPLE | 1] or [Row(0, [""] * width)])
    roles, names = choose_roles(table, replace(log, notes=[])), list(table.columns)
    text = names.index(max(roles.texts, key=lambda name: table.profile(name).words)) if roles.texts else None
    label = names.index(roles.class_columns.members[0] if roles.class_columns else roles.label)
    known = {label_key(cell) for cell in {row.cell(label) for row in fitting}}
    quotes_texts = text is not None and any(separator in row.cell(text) for row in sound)

    mended = {}
    for row in (row for row in rows if row.place in suspects):
        is_too_wide = filled(row.cells[width:]) > 0
        cells = None
        # Where every row has a space there, or texts are quoted, the space is no sign of a cut.
        if text is not None and (is_too_wide or (len(sound) > len(rows) / 10 and not quotes_texts)):
            cells = _mended(row, text, label, known, width, separator)
        if cells:
            mended[row.place] = Row(row.place, cells)
        elif is_too_wide:
            raise InputError(
                f"Line {row.place} has {len(row.cells)} fields where the table has {width}. Put quotation marks "
                f"around a text that contains {separator!r}, or check the separator and the choice of columns."
            )
    if mended:
        log.notes.append(
            f"In {counted(len(mended), 'row')} the text spilled into other columns, and was joined up again: "
            f"{log.places(list(mended))}."
        )
    return header, [mended.get(row.place) or _within(row, width) for row in rows]


def _mended(row: Row, text: int, label: int, known: set[str], width: int, separator: str) -> list[str] | None:
    """With cells joined to the text: those that go on after a space, or as many as the row has too many."""
    cells = row.cells[: _length(row)]
    too_many = max(0, len(cells) - width)
    going_on = len(list(takewhile(lambda cell: cell.startswith(" "), cells[text + 1 :])))
    for pieces in range(max(too_many, going_on), max(1, too_many) - 1, -1):
        end = text + pieces + 1
        mended = Row(row.place, [*cells[:text], separator.join(cells[text:end]), *cells[end:]])
        is_sure = label < text and (
            text == width - 1 or pieces <= going_on
        )  # nothing else could have spilled
        if is_sure or (mended.cell(label) and label_key(mended.cell(label)) in known):
            return mended.cells
    return None


def _within(row: Row, width: int) -> Row:
    return row if len(row.cells) <= width else Row(row.place, row.cells[:width])


def _length(row: Row) -> int:
    """Up to its last filled cell."""
    return next((i + 1 for i in reversed(range(len(row.cells))) if row.cells[i].strip()), 0)


def _width(header: list[str] | None, rows: list[Row]) -> int:
    """The table's real width: up to the last column that has a name, or that most rows fill."""
    sample = rows[:_SAMPLE]
    lengths = sorted(map(_length, sample))
    if header is None:
        narrow = sorted(len(row.cells) for row in sample)[len(sample) // 10]  # most texts may have a comma
        return max(2, min(narrow, Counter(lengths).most_common(1)[0][0]))
    return min(len(header), max(_length(Row(0, header)), lengths[len(lengths) // 2]))
