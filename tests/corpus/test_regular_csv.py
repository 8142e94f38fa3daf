"""The quick way through a CSV file gives what the `csv` module gives, or leaves the file to it."""

import csv
from io import BytesIO, StringIO
from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from fsel.corpus.decoding import DecodedLines
from fsel.corpus.formats import regular_csv
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions


def quick(text, stretch, skips_spaces=False):
    lines = DecodedLines(BytesIO(text.encode()), ReadLog("test.csv", ReadOptions(encoding="utf-8")))
    with patch.object(regular_csv, "_STRETCH_TIMES_WIDTH", 2 * stretch):
        rows = regular_csv.regular_rows(lines, ",", 2, skips_spaces)
    return rows and [(row.place, row.cells) for row in rows]


def by_the_csv_module(text, skips_spaces=False):
    reader, rows, line = (
        csv.reader(StringIO(text, newline=None), strict=True, skipinitialspace=skips_spaces),
        [],
        1,
    )
    for cells in reader:
        if any(map(str.strip, cells)):
            rows.append((line, cells))
        line = reader.line_num + 1
    return rows


CELLS = st.lists(st.sampled_from(["a", "é", " ", ",", '"', "\n", "\r\n", "NA", "01"]), max_size=4).map(
    "".join
)


@settings(deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=8), st.sampled_from([12, 1000]))
def test_a_sound_file_takes_the_quick_way(rows, stretch):
    written = StringIO()
    csv.writer(written).writerows(rows)
    assert quick(written.getvalue(), stretch) == by_the_csv_module(written.getvalue())


@settings(deadline=None, max_examples=300)
@example('a,"b"c\n', 1000, False)
@example('a,b\nc,"d\n', 1000, False)
@example("a,b\n\nc,d\n\n", 1000, False)
@given(
    st.lists(st.sampled_from(["a", ",", '"', "\n", "a,a\n", " "]), max_size=12).map("".join),
    st.sampled_from([3, 1000]),
    st.booleans(),
)
def test_any_file_that_takes_it_is_read_alike(text, stretch, skips_spaces):
    if rows := quick(text, stretch, skips_spaces):
        assert rows == by_the_csv_module(text, skips_spaces)
