"""Excel workbooks, new (.xlsx) and old (.xls)."""

import warnings
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from typing import Any

from fsel.corpus import limits
from fsel.corpus.readers.archives import zip_names
from fsel.corpus.readers.columns import Table, cell_text
from fsel.corpus.readers.grid import Row, filled, split_header, to_table
from fsel.corpus.readers.labels import joined
from fsel.corpus.readers.log import ReadLog
from fsel.errors import InputError, check_choice
from fsel.wording import quoted


def read_workbook(data: bytes, log: ReadLog) -> Table:
    log.unit = "row"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions that it skips
            sheets = _new_sheets(data) if data.startswith(b"PK") else _old_sheets(data)
    except InputError:
        raise
    except Exception as error:  # both libraries raise all kinds of errors on a broken file
        raise InputError(
            f"{log.name} can't be read as an Excel workbook: it is damaged, "
            "protected by a password, or of "
            "another kind. Save it again as .xlsx or CSV."
        ) from error
    tables = {name: sum(filled(row.cells) > 1 for row in rows) for name, rows in sheets.items()}
    sheet = check_choice(
        "sheet", log.options.sheet or max(tables, key=tables.__getitem__, default=""), sheets
    )
    log.decide("sheet", sheet, sheets)
    if not log.options.sheet and (
        others := [name for name, size in tables.items() if size > 2 and name != sheet]
    ):
        log.notes.append(f"Read the sheet {quoted([sheet])} only, not {quoted(others)}.")
    return to_table(*split_header(sheets[sheet], log))


def _new_sheets(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    zip_names(data)  # checks the unpacked size
    sheets = {}
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs declare a wrong range, which would cut the table short
        if sheet.sheet_state == "visible":
            rows = sheet.iter_rows(values_only=True)
            # Excel writes a carriage return in a cell as _x000D_.
            sheets[sheet.title] = _rows(
                [v.replace("_x000D_", "") if isinstance(v, str) else v for v in row] for row in rows
            )
    return sheets


def _old_sheets(data: bytes) -> dict[str, list[Row]]:
    from xlrd import XL_CELL_DATE, open_workbook, xldate_as_datetime

    book = open_workbook(file_contents=data, logfile=StringIO())

    def value(cell: Any) -> Any:
        return xldate_as_datetime(cell.value, book.datemode) if cell.ctype == XL_CELL_DATE else cell.value

    return {
        sheet.name: _rows([value(cell) for cell in row] for row in sheet.get_rows())
        for sheet in book.sheets()
        if not sheet.visibility
    }


def _rows(values: Iterable[Sequence[Any]]) -> list[Row]:
    rows: list[Row] = []
    for number, row in enumerate(values, 1):
        if any(value is not None for value in row):
            rows.append(Row(number, [joined(cell_text(value)) for value in row]))
            limits.check_documents(len(rows) - 1)
    return rows
