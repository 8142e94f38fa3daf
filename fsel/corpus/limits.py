"""The sizes past which input is refused. docs/formats.md states them for users."""

from fsel.errors import InputError

MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_DOCUMENTS = 2_000_000
MAX_CLASSES = 1_000
MAX_CLASS_TERM_CELLS = 250_000_000  # the class counts are the one dense table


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


def check_class_terms(classes: int, terms: int) -> None:
    if classes * terms > MAX_CLASS_TERM_CELLS:
        raise InputError(
            f"{classes:,} classes × {terms:,} terms is over the limit of {MAX_CLASS_TERM_CELLS:,}. "
            "Raise the minimum document frequency, or drop some classes."
        )
