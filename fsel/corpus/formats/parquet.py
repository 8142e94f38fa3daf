"""Parquet. It stores a repeated value once, so a tiny file can hold gigabytes of text: that is measured first."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import IO, Any

from fsel.corpus import limits
from fsel.corpus.detect.tools import with_class_names
from fsel.corpus.formats.records import table_of_records
from fsel.corpus.read_log import ReadLog
from fsel.corpus.table import Table, cell_text, typed_cell
from fsel.errors import InputError

_BATCH_ROWS, _BATCH_BYTES = 2_000, 100_000_000


def read_parquet(data: bytes, log: ReadLog) -> Table:
    import pyarrow as pa

    with _opened(BytesIO(data), log) as source:
        limits.check_documents(source.metadata.num_rows)
        limits.check_unpacked_size(sum(chunk.total_uncompressed_size for chunk in _chunks(source)))
        limits.check_cells(sum(chunk.num_values for chunk in _chunks(source)))
        size = 0
        for lengths in _repeated_lengths(BytesIO(data), source):
            limits.check_unpacked_size(size := size + int(lengths.sum()))
        batches, size = [], 0
        for batch in source.iter_batches(256):
            limits.check_unpacked_size(size := size + batch.nbytes)
            batches.append(batch)
        table = _table(pa.Table.from_batches(batches, source.schema_arrow), 1, log)
        return with_class_names(table, source.schema_arrow.metadata or {}, log) if log.is_labelled else table


def parquet_tables(stream: IO[bytes], log: ReadLog) -> Iterator[Table]:
    """Read a Parquet file of any size as one small table after another."""
    import pyarrow as pa

    with _opened(stream, log) as source:
        longest = max(
            (int(lengths.max(initial=1)) for lengths in _repeated_lengths(stream, source)), default=1
        )
        first_row = 1
        for batch in source.iter_batches(max(1, min(_BATCH_ROWS, _BATCH_BYTES // longest))):
            yield _table(pa.Table.from_batches([batch]), first_row, log)
            first_row += batch.num_rows


@contextmanager
def _opened(stream: IO[bytes], log: ReadLog) -> Iterator[Any]:
    import pyarrow as pa
    from pyarrow import parquet

    log.unit = "row"
    try:
        # In nanoseconds, the default for Spark's old timestamps, a date after 2262 wraps round.
        source = parquet.ParquetFile(
            stream, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit="us"
        )
        if not source.metadata.num_rows:
            raise InputError(f"{log.name} has no rows.")
        limits.check_columns(source.metadata.num_columns)
        yield source
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise InputError(
            f"{log.name} can't be read as Parquet: it is damaged or cut short. Export it again."
        ) from error


def _chunks(source: Any) -> Iterator[Any]:
    groups = map(source.metadata.row_group, range(source.metadata.num_row_groups))
    return (group.column(number) for group in groups for number in range(group.num_columns))


def _repeated_lengths(stream: IO[bytes], source: Any) -> Iterator[Any]:
    """Yield the lengths of the texts that are stored by number in a dictionary, without writing any text out."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import parquet

    def lengths(array: Any) -> Iterator[Any]:
        if pa.types.is_dictionary(array.type):
            yield pc.binary_length(array.dictionary).take(array.indices).drop_null().to_numpy()
        elif pa.types.is_struct(array.type):
            for field in array.flatten():
                yield from lengths(field)
        elif pa.types.is_nested(array.type):
            yield from lengths(array.values)

    chunks = [chunk for chunk in _chunks(source) if chunk.physical_type == "BYTE_ARRAY"]
    paths = list(dict.fromkeys(chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page))
    if not paths:
        return
    numbered = parquet.ParquetFile(stream, read_dictionary=paths, buffer_size=1 << 20, pre_buffer=False)
    for group in range(numbered.num_row_groups):  # a nested dictionary can't be read across groups
        for batch in numbered.iter_batches(10_000, [group], paths):
            for column in batch.columns:
                yield from lengths(column)


def _table(table: Any, first_row: int, log: ReadLog) -> Table:
    import pyarrow as pa

    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    places = range(first_row, first_row + table.num_rows)
    if log.is_labelled and any(
        pa.types.is_struct(getattr(kind, "value_type", kind)) for kind in table.schema.types
    ):
        return table_of_records(table.to_pylist(), places, log)  # it has lists of records, as JSON may
    as_cell = cell_text if log.is_labelled else typed_cell
    columns = [[as_cell(value) for value in _values(column)] for column in table.columns]
    named = Table.named(table.column_names, columns, places)
    return named if log.is_labelled else replace(named, arrays=table.columns)


def _values(column: Any) -> list[Any]:
    try:
        return column.to_pylist()
    except OverflowError:  # Python has no date after the year 9999
        return column.cast("string").to_pylist()
