"""Bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from typing import IO

import chardet

from fsel import progress
from fsel.corpus.read_log import ReadLog
from fsel.errors import InputError
from fsel.wording import listed, quoted

# Offered on the Corpus page. Any other encoding that Python knows can be typed.
ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "gb18030", "cp949", "big5", "euc-jp", "koi8-r", "mac-roman"),
)
GUESSED = "Not UTF-8"  # opens the one note that quotes words of the documents
_STRETCH = 1 << 18  # bytes
_MOST_TO_DETECT = 16 * _STRETCH
_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(\n.*\n)```\s*\Z", re.DOTALL)


def unfenced(text: str) -> str:
    """Remove the code fence that comes along from a chat or a README. Line numbers stay the same."""
    return _FENCE.sub(r"\1\2", text) if "```" in text[:1000] else text


def decode(data: bytes, log: ReadLog) -> str:
    """Give the text of a file, with ``\\n`` for every line end."""
    (text,) = decode_all([data], log)
    if text is None:
        raise _not_text(log)
    return text


def decode_all(files: Sequence[bytes], log: ReadLog) -> list[str | None]:
    """Give each file's text, or None for one that is not text. A note shows the words that depend on a guess."""
    texts: list[str | None] = []
    guesses: dict[
        str, list[str]
    ] = {}  # each legacy encoding, with words of the first text that it was guessed for
    log.decide("encoding", log.options.encoding or "utf-8", ENCODINGS)  # which is also true of ASCII
    for done, data in enumerate(files):
        progress.report(done / len(files))
        encoding = _encoding_of(BytesIO(data), log)
        if encoding is None:
            texts.append(None)
            continue
        try:
            text = data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeError:
            raise _bad_line(BytesIO(data), encoding) from None
        texts.append(text)
        if not _is_a_guess(encoding, log):
            log.decide("encoding", encoding, ENCODINGS)
        elif encoding not in guesses and not text.isascii():
            guesses[encoding] = _odd_words(text.splitlines())
    _note_guesses(guesses, log)
    return texts


class DecodedLines:
    """The lines of a file of any size, which can be read again and again. Only a stretch is held at a time.

    A corpus has ``\\n`` for every line end. Rows to be labelled keep their own, as they are given back.
    """

    def __init__(self, stream: IO[bytes], log: ReadLog) -> None:
        encoding = _encoding_of(stream, log)
        if encoding is None:
            raise _not_text(log)
        self._stream, self._encoding = stream, encoding
        self._text = TextIOWrapper(stream, encoding, newline=None if log.is_labelled else "")
        self._size = stream.seek(0, 2) if log.is_labelled else None
        is_a_guess = _is_a_guess(encoding, log)
        log.decide("encoding", "utf-8" if is_a_guess else encoding, ENCODINGS)
        if is_a_guess and (words := _odd_words(self)):
            _note_guesses({encoding: words}, log)

    def __iter__(self) -> Iterator[str]:
        self._text.seek(0)
        try:
            if first := self._text.readline():
                yield first.removeprefix("\ufeff")
            while stretch := self._text.readlines(_STRETCH):
                yield from stretch
                if self._size:
                    progress.report(self._stream.tell() / self._size)
        except UnicodeError:
            raise _bad_line(self._stream, self._encoding) from None


def _encoding_of(stream: IO[bytes], log: ReadLog) -> str | None:
    """Give the encoding that was asked for, or else the one that chardet detects. It is None if there is no text."""
    if encoding := log.options.encoding:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise InputError(f"Unknown encoding {encoding!r}. Try one of: {', '.join(ENCODINGS)}.") from None
        return encoding
    detector = chardet.UniversalDetector(
        max_bytes=_MOST_TO_DETECT, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
    )
    stream.seek(0)
    detector.feed(stream.read(_STRETCH))
    while not detector.done and (stretch := stream.read(_STRETCH)):
        if not stretch.isascii():  # more ASCII would tell it nothing, and fill its buffer
            detector.feed(stretch)
    detected = detector.close()["encoding"]
    return detected and codecs.lookup(detected).name


def _is_a_guess(encoding: str, log: ReadLog) -> bool:
    return not (log.options.encoding or encoding.startswith("utf"))


def _note_guesses(guesses: dict[str, list[str]], log: ReadLog) -> None:
    if guesses:
        log.decide("encoding", next(iter(guesses)), ENCODINGS)
        readings = [f"as {name}, which gives {quoted(words)}" for name, words in guesses.items()]
        log.notes.append(f"{GUESSED}: read {listed(readings)}. If that looks wrong, set the encoding.")


def _not_text(log: ReadLog) -> InputError:
    return InputError(
        f"{log.name} is not text, nor in a format that fsel reads. Save it as CSV or Excel, "
        "or set the encoding if it is text."
    )


def _bad_line(stream: IO[bytes], encoding: str) -> InputError:
    """Make the error that names the first line which can't be decoded."""
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    stream.seek(0)
    with suppress(UnicodeError):
        for data in stream:
            line += decoder.decode(data).count("\n")
    return InputError(f"Line {line} is not valid {encoding}. Correct that line, or choose another encoding.")


def _odd_words(lines: Iterable[str]) -> list[str]:
    """Find the first three words beyond ASCII."""
    words: dict[str, None] = {}
    for line in lines:
        if not line.isascii():
            words |= dict.fromkeys(word[:30] for word in line.split() if not word.isascii())
        if len(words) >= 3:
            break
    return list(words)[:3]
