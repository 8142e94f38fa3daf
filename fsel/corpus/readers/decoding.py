"""Bytes to text."""

import codecs
from collections.abc import Sequence

import chardet

from fsel.corpus.readers.report import Report
from fsel.errors import InputError
from fsel.wording import counted, quoted

# What Windows and spreadsheets write. Rarer encodings would only make the guess worse; they can be named.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "gb18030", "cp949", "big5", "euc-jp", "koi8-r", "cp866", "iso8859-2", "iso2022_jp_2"),
)
_JIS_SHIFT = b"\x1b$B"  # Japanese mail is written in ASCII bytes, behind this escape
_SAMPLE = 200_000


def decode(data: bytes, report: Report) -> str:
    """The text of a file, with ``\\n`` for every line end."""
    (text,) = decode_all([data], report)
    if text is None:
        raise InputError(
            f"{report.name} is not text, nor in a format that fsel reads. Save it as CSV or Excel."
        )
    return text


def decode_all(files: Sequence[bytes], report: Report) -> list[str | None]:
    """Several files' texts, or None for one that is not text. Those in a legacy encoding share one guess."""
    chosen = report.options.encoding
    encodings: list[str | None] = [_known(chosen) if chosen else "utf-8" for _ in files]
    unsure = [] if chosen else [i for i, data in enumerate(files) if not _is_utf8(data)]
    legacy = [i for i in unsure if b"\0" not in files[i][:1000]]
    shared = _guess(b"\n".join(files[i] for i in legacy[:200])) if legacy else None
    for i in unsure:
        encodings[i] = _guess(files[i]) if b"\0" in files[i][:1000] else shared
    texts = [
        encoding and _decoded(data, encoding, bool(chosen))
        for data, encoding in zip(files, encodings, strict=True)
    ]
    report.decide("encoding", shared or next(filter(None, encodings), None), ENCODINGS)
    if shared:
        sample = " ".join(texts[i] or "" for i in legacy[:200])
        odd = dict.fromkeys(word[:30] for word in sample[:5_000_000].split() if not word.isascii())
        report.notes.append(
            f"Not UTF-8: read as {shared}, which gives {quoted(list(odd)[:3])}. If that looks wrong, "
            "set the encoding."
        )
    if lost := sum(text.count("\ufffd") for text in texts if text):
        first = next(text for text in texts if text and "\ufffd" in text)
        where = f", the first in line {first.count(chr(10), 0, first.index(chr(0xFFFD))) + 1}" * (
            len(files) == 1
        )
        report.notes.append(f"Kept {counted(lost, 'unreadable character')} as “\ufffd”{where}.")
    return texts


def _is_utf8(data: bytes) -> bool:
    """A few broken characters among many sound ones leave a file UTF-8."""
    if b"\0" in data[:8]:  # UTF-16 without a mark is valid UTF-8, full of NULs
        return False
    if data.isascii():
        return _JIS_SHIFT not in data
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) > 4 * broken


def _guess(data: bytes) -> str | None:
    if b"\0" not in data[:1000]:  # only the lines beyond ASCII tell, wherever they are in the file
        lines = [line for line in data.splitlines() if not line.isascii() or _JIS_SHIFT in line]
        data = b"\n".join(lines[:: sum(map(len, lines)) // _SAMPLE + 1])
    name = chardet.detect(data[:_SAMPLE], include_encodings=ENCODINGS)["encoding"]
    return name and _known(name)


def _known(encoding: str) -> str:
    try:
        b" ".decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise InputError(f"Unknown encoding {encoding!r}. Try one of: {', '.join(ENCODINGS)}.") from None
    return codecs.lookup(encoding).name


def _decoded(data: bytes, encoding: str, strict: bool) -> str:
    try:
        text = data.decode(encoding, "strict" if strict else "replace")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"Line {line} is not valid {encoding}. Choose another encoding.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
