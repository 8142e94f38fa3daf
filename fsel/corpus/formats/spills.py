"""Texts that an unquoted separator has cut up, put back together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from fsel.corpus.detect.columns import choose_roles
from fsel.corpus.detect.grid import to_table
from fsel.corpus.detect.strays import Row
from fsel.corpus.labels import label_key
from fsel.corpus.read_log import ReadLog
from fsel.errors import InputError
from fsel.wording import counted

_SAMPLE = 2_000


@dataclass(frozen=True)
class _Layout:
    """The shape of a table as its sound rows show it: its width, and where its text and its label are."""

    width: int
    room: int
    separator: str
    text: int
    label: int
    labels: set[str]  # as their keys

    def has_label(self, row: Row) -> bool:
        return bool(row.cell(self.label)) and label_key(row.cell(self.label)) in self.labels

    def mended(self, row: Row, more_than_usual: int) -> Row | None:
        """Return the row with its spilled cells joined to the text again, or None if no join fits.

        The cells joined are those that go on after a space, or as many as the row has too many.
        """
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
        return _length(row) <= self.room and (self.has_label(row) or not row.cell(self.label))


class Spills:
    """A mender of rows whose text spilled past the last column, or into columns that are usually blank.

    A sample of the rows shows how to mend them.
    """

    def __init__(self, header: list[str] | None, sample: list[Row], separator: str, log: ReadLog) -> None:
        self._header, self._separator, self._log = header, separator, log
        self._width = _width(header, sample)
        lengths = sorted(map(_length, sample[:_SAMPLE]))
        self._usual = min(self._width, max(2, lengths[len(lengths) // 4]))  # most texts may have a comma
        self._long = [row for row in sample if self._is_long(row)]
        self._sound = [_within(row, self._width) for row in sample if not self._is_long(row)]
        self.room = len(header) if header else self._width  # the most cells that a row may have
        if not (header or log.is_labelled):
            widest = max(len(row.cells) for row in sample)
            self.room = self._width if self._long and self._layout else widest

    def rejoined(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Give every row with its text whole. One that is too wide and can't be mended is an error."""
        mended_lines = []
        for row in rows:
            if len(row.cells) <= self._usual:
                yield row
            elif self._is_long(row) and (mended := self._mended(row)):
                mended_lines.append(row.place)
                yield _within(mended, self.room)
            elif len(row.cells) <= self.room or _length(row) <= self.room:
                yield _within(row, self.room)
            else:
                raise InputError(
                    f"Line {row.place} has {len(row.cells)} fields where the table has {self.room}. Put quotation "
                    f"marks around a text that contains {self._separator!r}, or check the separator and the "
                    "choice of columns."
                )
        if mended_lines:
            self._log.notes.append(
                f"In {counted(len(mended_lines), 'row')} the text spilled into other columns, and was joined up "
                f"again: {self._log.places(mended_lines)}."
            )

    def _is_long(self, row: Row) -> bool:
        return len(row.cells) > self._usual and any(map(str.strip, row.cells[self._usual :]))

    def _mended(self, row: Row) -> Row | None:
        if (
            self._is_a_column(row)
            or not self._layout
            or not (self._is_unquoted or _length(row) > self._width)
        ):
            return None
        return self._layout.mended(row, _length(row) - self._usual if self._are_shifted else 0)

    def _is_a_column(self, row: Row) -> bool:
        """Tell whether a row only fills the one unnamed column of a header that ends in a separator."""
        return len(row.cells) == self.room == self._width + 1 and not self._has_plain_spills

    @cached_property
    def _has_plain_spills(self) -> bool:
        """Whether some row shows that texts do spill: it is too wide, goes on after a space or has lost its label."""
        goes_on = (
            _length(row) > self.room or any(cell.startswith(" ") for cell in row.cells) for row in self._long
        )
        return any(goes_on) or bool(self._layout and self._are_shifted)

    @cached_property
    def _is_unquoted(self) -> bool:
        """Whether no sound row has the separator in its text, so that the file may never quote one."""
        assert self._layout
        return not any(self._separator in row.cell(self._layout.text) for row in self._sound)

    @cached_property
    def _are_shifted(self) -> bool:
        """Whether most of the long rows have had their labels pushed out of place.

        In a real column that is often blank, the rows that fill it have their labels in place.
        """
        assert self._layout
        in_place = sum(map(self._layout.has_label, self._long))
        return len(self._layout.labels - {""}) > 1 and 2 * in_place < len(self._long)

    @cached_property
    def _layout(self) -> _Layout | None:
        """The layout of the sound rows, if they have one to mend by.

        It is None for a document-term matrix, which has no text to spill, and for a table with no label to go by.
        """
        header, log = self._header and self._header[: self._width], self._log
        sound = self._sound or [Row(0, [""] * self._width)]
        table = to_table(header, sound[:: len(sound) // _SAMPLE | 1])
        try:
            roles = choose_roles(
                table, replace(log, notes=[], decisions=log.decisions if log.is_labelled else {})
            )
        except InputError:
            if log.is_labelled:
                raise
            return None
        if not roles.texts:
            return None
        names = list(table.columns)
        text = names.index(max(roles.texts, key=lambda name: table.profile(name).words))
        label = names.index(roles.class_columns.members[0] if roles.class_columns else roles.label)
        labels = set(map(label_key, {row.cell(label) for row in sound}))
        room = len(self._header) if self._header else self._width
        return _Layout(self._width, room, self._separator, text, label, labels)


def _within(row: Row, width: int) -> Row:
    return row if len(row.cells) <= width else Row(row.place, row.cells[:width])


def _length(row: Row) -> int:
    """Count a row's cells up to its last filled one."""
    return next((i + 1 for i in reversed(range(len(row.cells))) if row.cells[i].strip()), 0)


def _width(header: list[str] | None, rows: list[Row]) -> int:
    """Find the table's real width: up to the last column that has a name, or that most rows fill."""
    sample = rows[:_SAMPLE]
    lengths = sorted(map(_length, sample))
    if header is None:
        narrow = sorted(len(row.cells) for row in sample)[len(sample) // 10]  # most texts may have a comma
        return max(2, min(narrow, Counter(lengths).most_common(1)[0][0]))
    return min(len(header), max(_length(Row(0, header)), lengths[len(lengths) // 2]))
