"""The sizes past which input is refused. docs/formats.md states them for users."""

from fsel.errors import InputError

MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_DOCUMENTS = 2_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 250_000_000
MAX_BLANK_CELLS = 20_000_000  # that a file only implies, by leaving them out of its rows
MAX_CLASSES = 1_000
MAX_CLASS_TERM_CELLS = 250_000_000  # the class counts are the one dense table
MAX_CHARACTERS_FOR_PHRASES = 400_000_000  # counting phrases takes about nine bytes for each


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file has {size / 1e6:,.0f} MB, and the limit is {MAX_FILE_BYTES / 1e6:,.0f} MB. "
            "Use a sample of its rows."
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"Unpacked, this is over the limit of {MAX_UNPACKED_BYTES / 1e6:,.0f} MB. "
            "Use a sample of its documents."
        )


def check_documents(count: int) -> None:
    if count > MAX_DOCUMENTS:
        raise InputError(
            f"There are more documents than the limit of {MAX_DOCUMENTS:,}. Use a sample of them."
        )


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"There are more columns than the limit of {MAX_COLUMNS:,}. "
            "Check the separator, or save a matrix this wide as svmlight or sparse ARFF."
        )


def check_cells(count: int, blank: int = 0) -> None:
    if count > MAX_CELLS:
        raise InputError(f"There are more cells than the limit of {MAX_CELLS:,}. Use fewer rows or columns.")
    if blank > MAX_BLANK_CELLS:
        raise InputError(
            f"The rows differ so much in their columns that a table would have over the limit of "
            f"{MAX_BLANK_CELLS:,} blank cells. Keep only the columns that you need."
        )


def check_class_terms(classes: int, terms: int) -> None:
    if classes * terms > MAX_CLASS_TERM_CELLS:
        raise InputError(
            f"{classes:,} classes × {terms:,} terms is over the limit of {MAX_CLASS_TERM_CELLS:,}. "
            "Raise “Fewest documents” (min_df), or drop some classes."
        )
