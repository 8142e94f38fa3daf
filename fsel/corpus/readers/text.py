"""Bytes to text."""

import codecs
import re
from collections.abc import Sequence
from io import TextIOWrapper
from itertools import chain
from typing import IO, TextIO

import chardet

from fsel import progress
from fsel.corpus.readers.log import ReadLog
from fsel.errors import InputError
from fsel.wording import listed, quoted

# Offered on the Corpus page. Any other encoding that Python knows can be typed.
ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "gb18030", "cp949", "big5", "euc-jp", "koi8-r", "mac-roman"),
)
GUESSED = "Not UTF-8"  # opens the one note that quotes words of the documents
_STRETCH = 1 << 18  # bytes
_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(\n.*\n)```\s*\Z", re.DOTALL)


def unfenced(text: str) -> str:
    """Without the code fence that comes along from a chat or a README. Line numbers stay."""
    return _FENCE.sub(r"\1\2", text) if "```" in text[:1000] else text


def decode(data: bytes, log: ReadLog) -> str:
    """The text of a file, with ``\\n`` for every line end."""
    (text,) = decode_all([data], log)
    if text is None:
        raise InputError(
            f"{log.name} is not text, nor in a format that fsel reads. Save it as CSV or Excel, "
            "or set the encoding if it is text."
        )
    return text


def decode_stream(stream: IO[bytes], log: ReadLog) -> TextIO:
    """The text of a file of any size, with its line ends as they are.

    The encoding is told from the first stretch that has more than ASCII.
    """
    stretches = iter(lambda: stream.read(_STRETCH) + stream.readline(_STRETCH), b"")
    first = next(stretches, b"")
    is_wide = b"\0" in first  # UTF-16 or UTF-32, where a line may end inside a character
    sample = (
        first[:_STRETCH]
        if is_wide
        else next((s for s in chain([first], stretches) if not s.isascii()), first)
    )
    decode(sample, log)
    stream.seek(0)
    encoding = codecs.lookup(log.decisions["encoding"].value).name
    return TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding, newline="")


def decode_all(files: Sequence[bytes], log: ReadLog) -> list[str | None]:
    """Each file's text, or None for one that is not text. A note shows the words that depend on a guess."""
    texts: list[str | None] = []
    guesses: dict[str, str] = {}  # each legacy encoding, with the first text that it was guessed for
    log.decide("encoding", log.options.encoding or "utf-8", ENCODINGS)  # which is also true of ASCII
    for done, data in enumerate(files):
        progress.report(done / len(files))
        encoding = log.options.encoding or _detect(data)
        if encoding is None:
            texts.append(None)
            continue
        text = _decoded(data, encoding)
        texts.append(text)
        if log.options.encoding or encoding.startswith("utf"):
            log.decide("encoding", encoding, ENCODINGS)
        elif not text.isascii():
            guesses.setdefault(encoding, text)
    if guesses:
        log.decide("encoding", next(iter(guesses)), ENCODINGS)
        readings = [f"as {name}, which gives {quoted(_odd_words(text))}" for name, text in guesses.items()]
        log.notes.append(f"{GUESSED}: read {listed(readings)}. If that looks wrong, set the encoding.")
    return texts


def _detect(data: bytes) -> str | None:
    found = chardet.detect(
        data, max_bytes=len(data) or 1, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
    )
    return found["encoding"] and codecs.lookup(found["encoding"]).name


def _decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"Line {line} is not valid {encoding}. Correct that line, or choose another encoding."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"Unknown encoding {encoding!r}. Try one of: {', '.join(ENCODINGS)}.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _odd_words(text: str) -> list[str]:
    """The first three words beyond ASCII."""
    words: dict[str, None] = {}
    for line in text.splitlines():
        if not line.isascii():
            words |= dict.fromkeys(word[:30] for word in line.split() if not word.isascii())
        if len(words) >= 3:
            break
    return list(words)[:3]
