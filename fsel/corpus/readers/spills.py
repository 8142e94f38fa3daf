"""Texts that an unquoted separator has cut up, put back together."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile

from fsel.corpus.readers.columns import choose_roles
from fsel.corpus.readers.grid import filled, to_table
from fsel.corpus.readers.labels import label_key
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.strays import Row
from fsel.errors import InputError
from fsel.wording import counted

_SAMPLE = 2_000


@dataclass(frozen=True)
class _Layout:
    """What the sound rows show."""

    width: int
    separator: str
    text: int
    label: int
    labels: set[str]  # as their keys

    def has_label(self, row: Row) -> bool:
        return bool(row.cell(self.label)) and label_key(row.cell(self.label)) in self.labels

    def mended(self, row: Row, more_than_usual: int) -> Row | None:
        """With cells joined to the text: those that go on after a space, or as many as the row has too many."""
        cells, start = row.cells[: _length(row)], self.text
        too_many = max(0, len(cells) - self.width)
        with_space = len(list(takewhile(lambda cell: cell.startswith(" "), cells[start + 1 :])))
        if row.cells[start:] and row.cells[start].startswith(" "):  # it has a space after every separator
            with_space = 0
        for pieces in range(max(too_many, with_space, more_than_usual), max(1, too_many) - 1, -1):
            end = start + pieces + 1
            mended = Row(row.place, [*cells[:start], self.separator.join(cells[start:end]), *cells[end:]])
            only_text_spills = start == self.width - 1 or pieces <= with_space
            if (self.label < start and only_text_spills) or (self.has_label(mended) and not self._fits(row)):
                return mended
        return None

    def _fits(self, row: Row) -> bool:
        return _length(row) <= self.width and (self.has_label(row) or not row.cell(self.label))


def rejoined(
    header: list[str] | None, rows: list[Row], separator: str, log: ReadLog
) -> tuple[list[str] | None, list[Row]]:
    """A text may spill past the last column, or into columns that are usually blank."""
    width = _width(header, rows)
    header = header and header[:width]
    lengths = sorted(map(_length, rows[:_SAMPLE]))
    usual = min(width, max(2, lengths[len(lengths) // 4]))  # most texts may have a comma
    long = [row for row in rows if len(row.cells) > usual and filled(row.cells[usual:])]
    if not long:
        return header, [_within(row, width) for row in rows]

    places = {row.place for row in long}
    sound = [_within(row, width) for row in rows if row.place not in places]
    layout = _layout(header, sound or [Row(0, [""] * width)], width, separator, log)
    is_unquoted = layout is not None and not any(separator in row.cell(layout.text) for row in sound)
    # In a real column that is often blank, the rows that fill it have their labels in place.
    are_shifted = (
        layout and len(layout.labels - {""}) > 1 and 2 * sum(map(layout.has_label, long)) < len(long)
    )
    mended = {}
    for row in long:
        is_too_wide = _length(row) > width
        if layout and (is_too_wide or is_unquoted):
            mended[row.place] = layout.mended(row, _length(row) - usual if are_shifted else 0)
        if is_too_wide and not mended.get(row.place):
            raise InputError(
                f"Line {row.place} has {len(row.cells)} fields where the table has {width}. Put quotation marks "
                f"around a text that contains {separator!r}, or check the separator and the choice of columns."
            )
    if lines := [place for place, row in mended.items() if row]:
        log.notes.append(
            f"In {counted(len(lines), 'row')} the text spilled into other columns, and was joined up again: "
            f"{log.places(lines)}."
        )
    return header, [mended.get(row.place) or _within(row, width) for row in rows]


def _layout(
    header: list[str] | None, sound: list[Row], width: int, separator: str, log: ReadLog
) -> _Layout | None:
    """None for a document-term matrix, which has no text to spill."""
    table = to_table(header, sound[:: len(sound) // _SAMPLE | 1])
    roles, names = choose_roles(table, replace(log, notes=[])), list(table.columns)
    if not roles.texts:
        return None
    text = names.index(max(roles.texts, key=lambda name: table.profile(name).words))
    label = names.index(roles.class_columns.members[0] if roles.class_columns else roles.label)
    return _Layout(width, separator, text, label, set(map(label_key, {row.cell(label) for row in sound})))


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
