"""An edited example as a URL parameter: a format version, a dot, and compressed JSON in Base64."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from fsel.errors import InputError
from fsel.lesson.example import LONGEST_TEXT, Document, Example

FORMAT_VERSION = "1"
_MOST_BYTES = 100_000


def encode(example: Example) -> str:
    documents = [[d.cells, d.label, int(d.held_out), d.text] for d in example.documents]
    packed = json.dumps([example.terms, documents, example.scores], separators=(",", ":")).encode()
    return f"{FORMAT_VERSION}.{urlsafe_b64encode(zlib.compress(packed, 9)).decode().rstrip('=')}"


def decode(parameter: str) -> Example:
    version, _, body = parameter.partition(".")
    try:
        inflater = zlib.decompressobj()
        packed = inflater.decompress(urlsafe_b64decode(body + "=="), _MOST_BYTES)
        if version != FORMAT_VERSION or not inflater.eof:  # the end holds the checksum
            raise ValueError(version)
        terms, rows, scores = json.loads(packed)
        documents = (
            Document(str(cells), label, bool(held_out), str(text)[:LONGEST_TEXT])
            for cells, label, held_out, text in rows
        )
        return Example(tuple(terms), tuple(documents), tuple(map(float, scores)))
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error) as error:
        raise InputError("The matrix is damaged: the link may have been cut short.") from error
