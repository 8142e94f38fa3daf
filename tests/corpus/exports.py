"""Twelve labelled texts, and ways to write and read them."""

import csv
import io
import json

from fsel.corpus.formats.any_format import read_bytes
from fsel.corpus.reading import ReadOptions

TEXTS = [
    f"the {thing} {state}"
    for state in ("arrived very late today", "was far too small", "looks rather good to me")
    for thing in ("kettle", "spade", "oven", "rake")
]
LABELS = ["kitchen", "garden"] * 6
PAIRS = list(zip(TEXTS, LABELS, strict=True))


def read(data, name="file", **options):
    return read_bytes(name, data.encode() if isinstance(data, str) else data, ReadOptions(**options))


def table(*rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def with_columns(**columns):
    return table(columns, *zip(*columns.values(), strict=True))


def json_lines(records):
    return "\n".join(map(json.dumps, records))


def pairs(corpus):
    return list(zip(corpus.texts, corpus.labels, strict=True))
