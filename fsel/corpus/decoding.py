"""Bytes to text."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO, StringIO, TextIOWrapper
from typing import IO

import chardet

from fsel import progress
from fsel.corpus.read_log import ReadLog
from fsel.errors import InputError
from fsel.wording import quoted

# Offered on the Corpus page. Any other encoding that Python knows can be typed.
ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "gb18030", "cp949", "big5", "euc-jp", "koi8-r", "mac-roman"),
)
_EXAMPLES = " It now has words such as "
_STRETCH = 1 << 18  # bytes
_MOST_TO_DETECT = 16 * _STRETCH
_CARRIAGE_RETURN = re.compile(rb"\r\n?")
_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(\n.*\n)```\s*\Z", re.DOTALL)


def unfenced(text: str) -> str:
    """Remove the code fence that comes along from a chat or a README. Line numbers stay the same."""
    return _FENCE.sub(r"\1\2", text) if "```" in text[:1000] else text


def decode(data: bytes, log: ReadLog) -> str:
    """Give the text of a file, with ``\\n`` for every line end."""
    (text,) = decode_all({log.name: data}, log)
    if text is None:
        raise _not_text(log)
    return text


def decode_all(files: Mapping[str, bytes], log: ReadLog) -> list[str | None]:
    """Give the text of each named file, or None for one that is not text. A note tells of each guessed encoding."""
    texts: list[str | None] = []
    guesses: set[str] = set()
    log.decide("encoding", log.options.encoding or "utf-8", ENCODINGS)  # which is also true of ASCII
    for done, (name, data) in enumerate(files.items()):
        progress.report(done / len(files))
        encoding = _encoding_of(BytesIO(data), log)
        if encoding is None:
            texts.append(None)
            continue
        try:
            text = data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeError:
            raise _not_valid(BytesIO(data), encoding) from None
        texts.append(text)
        if not _is_a_guess(encoding, log):
            log.decide("encoding", encoding, ENCODINGS)
        elif encoding not in guesses and not text.isascii():
            guesses.add(encoding)
            _note_guess(encoding, _odd_words([text]), name, BytesIO(data), log)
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
        self.size = stream.seek(0, 2) if log.is_labelled else None
        is_a_guess = _is_a_guess(encoding, log)
        log.decide("encoding", "utf-8" if is_a_guess else encoding, ENCODINGS)
        words = _odd_words(self.stretches(_STRETCH)) if is_a_guess else []
        self._is_utf_8 = not words if is_a_guess else codecs.lookup(encoding).name.startswith("utf-8")
        if words:
            _note_guess(encoding, words, log.name, stream, log)

    def __iter__(self) -> Iterator[str]:
        for stretch in self.stretches(_STRETCH):
            yield from StringIO(stretch, newline="")

    def in_utf_8(self, size: int) -> Iterator[bytes]:
        """Yield a corpus's `stretches` as UTF-8. A file that claims to be that already is not decoded, or checked."""
        if not self._is_utf_8:
            yield from (stretch.encode(errors="surrogatepass") for stretch in self.stretches(size))
            return
        self._stream.seek(0)
        stretch = (self._stream.read(size) + self._stream.readline()).removeprefix(codecs.BOM_UTF8)
        while stretch:
            yield _CARRIAGE_RETURN.sub(b"\n", stretch) if b"\r" in stretch else stretch
            self._report_progress()
            stretch = self._stream.read(size) + self._stream.readline()

    def _report_progress(self) -> None:
        if self.size:
            progress.report(self._stream.tell() / self.size)

    def stretches(self, size: int) -> Iterator[str]:
        """Yield the text in stretches of whole lines, each of about ``size`` characters."""
        self._text.seek(0)
        try:
            stretch = (self._text.read(size) + self._text.readline()).removeprefix("\ufeff")
            while stretch:
                yield stretch
                self._report_progress()
                stretch = self._text.read(size) + self._text.readline()
        except UnicodeError:
            raise _not_valid(self._stream, self._encoding) from None


def checked_encoding(encoding: str) -> str:
    """Refuse a name that is not one of Python's text encodings."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"Unknown encoding {encoding!r}. Try one of: {', '.join(ENCODINGS)}.") from None
    return encoding


def _encoding_of(stream: IO[bytes], log: ReadLog) -> str | None:
    """Give the encoding that was asked for, or else the one that chardet detects. It is None if there is no text."""
    if log.options.encoding:
        return checked_encoding(log.options.encoding)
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


def _note_guess(encoding: str, words: list[str], name: str, stream: IO[bytes], log: ReadLog) -> None:
    """Warn of a guessed encoding. One damaged byte of UTF-8 is enough for a wrong guess, so its line is named."""
    log.decide("encoding", encoding, ENCODINGS)
    line = _bad_line(stream, "utf-8")
    where = f"Line {line} of {name}" if line else name
    log.doubt(
        "encoding",
        f"{where} is not UTF-8, so the file was read as {encoding}. If that is wrong, all its letters beyond ASCII are "
        f"garbled: correct that line, or set the encoding.{_EXAMPLES}{quoted(words)}.",
    )


def without_quoted_words(note: str) -> str:
    """Cut a note on a guessed encoding before it quotes the documents. Any other note stays whole."""
    return note.partition(_EXAMPLES)[0]


def _not_text(log: ReadLog) -> InputError:
    return InputError(
        f"{log.name} is not text, nor in a format that fsel reads. Save it as CSV or Excel, "
        "or set the encoding if it is text."
    )


def _not_valid(stream: IO[bytes], encoding: str) -> InputError:
    line = _bad_line(stream, encoding)
    return InputError(f"Line {line} is not valid {encoding}. Correct that line, or choose another encoding.")


def _bad_line(stream: IO[bytes], encoding: str) -> int | None:
    """Find the number of the first line that can't be decoded, if there is one."""
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    stream.seek(0)
    try:
        for data in stream:
            line += decoder.decode(data).count("\n")
        decoder.decode(b"", final=True)
    except UnicodeError:
        return line
    return None


def _odd_words(texts: Iterable[str]) -> list[str]:
    """Find the first three words beyond ASCII."""
    words: dict[str, None] = {}
    for text in texts:
        if not text.isascii():
            words |= dict.fromkeys(word[:30] for word in text.split() if not word.isascii())
        if len(words) >= 3:
            break
    return list(words)[:3]
