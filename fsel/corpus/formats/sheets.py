"""Excel workbooks, new (.xlsx) and old (.xls)."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from fsel.corpus import limits
from fsel.corpus.detect.grid import split_header, to_table
from fsel.corpus.detect.label_choice import name_points
from fsel.corpus.detect.strays import Row
from fsel.corpus.formats.archives import zip_names
from fsel.corpus.labels import Cell, joined, label_key
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import EDGE
from fsel.corpus.roles import TEXT_NAMES
from fsel.corpus.table import Table, cell_text, typed_cell
from fsel.errors import InputError, check_choice
from fsel.wording import counted, listed, quoted

_WIDEST_GAP = 50  # blank columns; what lies beyond so many is not part of the table
# A script writes a formula without its value, which only a spreadsheet program works out.
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_STRICT = b"http://purl.oclc.org/ooxml/"  # the namespace of a variant that openpyxl can't read
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


@dataclass(frozen=True)
class _Sheet:
    cells: dict[int, dict[int, str]]  # the filled ones, by row from 1 and by column from 0
    merged: list[tuple[int, int, int]]  # each range's column, first row and last row
    uncalculated: Sequence[str] = ()  # the cells, such as B2, that have a formula but no value


def read_workbook(data: bytes, log: ReadLog) -> Table:
    log.unit = "row"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions that it skips
            as_cell = cell_text if log.is_labelled else typed_cell
            sheets = _new_sheets(data, as_cell) if data.startswith(b"PK") else _old_sheets(data, as_cell)
    except InputError:
        raise
    except Exception as error:  # both libraries raise all kinds of errors on a broken file
        raise InputError(
            f"{log.name} can't be read as an Excel workbook: it is damaged, "
            "protected by a password, or of "
            "another kind. Save it again as .xlsx or CSV."
        ) from error
    tables = {name: sum(len(row) > 1 for row in sheet.cells.values()) for name, sheet in sheets.items()}
    sheet = check_choice(
        "sheet", log.options.sheet or max(tables, key=tables.__getitem__, default=""), sheets
    )
    log.decide("sheet", sheet, sheets)
    if not log.options.sheet and (
        others := [name for name, size in tables.items() if size > 2 and name != sheet]
    ):
        log.notes.append(f"Read the sheet {quoted([sheet])} only, not {quoted(others)}.")
    table = to_table(*split_header(_rows(sheets[sheet], log), log))
    if uncalculated := sheets[sheet].uncalculated:
        _tell_uncalculated(uncalculated, table, log)
    return table


def _tell_uncalculated(cells: Sequence[str], table: Table, log: ReadLog) -> None:
    """Tell of formulas that have no value. If they leave the label or the text blank, that is an error."""
    from openpyxl.utils import coordinate_to_tuple

    numbers = {coordinate_to_tuple(cell)[1] for cell in cells}
    names = [name for number, name in enumerate(table.columns, 1) if number in numbers]
    message = (
        f"The formulas under {quoted(names)} have no values, since no spreadsheet program has worked them out: "
        f"{listed(cells, 5)}. Open the file in one, and save it."
    )

    def is_needed(name: str) -> bool:
        is_label = name == asked_label if (asked_label := log.options.label_column) else name_points(name) > 0
        is_text = name in log.text_names if log.text_names else label_key(name) in TEXT_NAMES
        return is_text or (is_label and log.is_labelled)

    if any(is_needed(name) and not any(table.columns[name]) for name in names):
        log.decide("label_column", log.options.label_column, table.columns)
        raise InputError(message)
    log.notes.append(f"{message} Until then, they count as blank.")


def _new_sheets(data: bytes, as_cell: Callable[[Any], Cell]) -> dict[str, _Sheet]:
    """python-calamine would be quicker, but it lays out every cell up to a stray one at the sheet's far edge."""
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    zip_names(data)  # checks the unpacked size
    if _STRICT in ZipFile(BytesIO(data)).read("xl/workbook.xml"):
        raise InputError(
            "This workbook was saved as “Strict Open XML”. Save it again as “Excel Workbook” or as CSV."
        )
    sheets = {}
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs declare a wrong range, which would cut the table short
        if sheet.sheet_state == "visible":
            cells = _filled_cells(sheet.iter_rows(values_only=True), as_cell)
            # Read-only sheets don't list their merged cells.
            source = ZipFile(BytesIO(data)).read(sheet._worksheet_path)
            ranges = (range_boundaries(name.decode()) for name in _MERGED.findall(source))
            merged = [(left - 1, top, bottom) for left, top, _, bottom in ranges]
            uncalculated = [name.decode() for name in _UNCALCULATED.findall(source)]
            sheets[sheet.title] = _Sheet(cells, merged, uncalculated)
    return sheets


def _old_sheets(data: bytes, as_cell: Callable[[Any], Cell]) -> dict[str, _Sheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=StringIO(), formatting_info=True, ragged_rows=True)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return {
        sheet.name: _Sheet(
            _filled_cells(([value(cell) for cell in row] for row in sheet.get_rows()), as_cell),
            [(left, top + 1, bottom) for top, bottom, left, _ in sheet.merged_cells],
        )
        for sheet in book.sheets()
        if not sheet.visibility
    }


def _filled_cells(rows: Iterable[Sequence[Any]], as_cell: Callable[[Any], Cell]) -> dict[int, dict[int, str]]:
    cells = {}
    for number, row in enumerate(rows, 1):
        # Excel writes a carriage return in a cell as _x000D_.
        in_this_row = {
            i: v.replace("_x000D_", "") if isinstance(v, str) else joined(as_cell(v))
            for i, v in enumerate(row)
            if v is not None and v != ""
        }
        if in_this_row:
            cells[number] = in_this_row
            limits.check_documents(len(cells) - EDGE)
    return cells


def _rows(sheet: _Sheet, log: ReadLog) -> list[Row]:
    """Read a sheet's rows. A cell that is merged down a column stands in each of its rows."""
    cells = sheet.cells
    last_row = max(cells, default=0)
    for column, top, bottom in sheet.merged:
        if column in cells.get(top, {}):
            for number in filter(cells.__contains__, range(top + 1, min(bottom, last_row) + 1)):
                cells[number][column] = cells[top][column]

    uses = Counter(column for row in cells.values() for column in row)
    width = min(uses, default=0)
    for column in sorted(uses):
        if column <= width + _WIDEST_GAP or 2 * uses[column] > len(cells):
            width = column + 1
    if beyond := [number for number, row in cells.items() if max(row) >= width]:
        strays = counted(sum(count for column, count in uses.items() if column >= width), "cell")
        log.notes.append(f"Left out {strays} far to the right of the table, in {log.places(beyond)}.")
    limits.check_cells(width * len(cells), blank=width * len(cells) - uses.total())
    return [Row(number, [row.get(column, "") for column in range(width)]) for number, row in cells.items()]
