"""The lines of a delimited file, without what a chat or Excel has put round the table."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from fsel.corpus.decoding import DecodedLines
from fsel.corpus.detect.sampling import sample_of

_START = 1_000_000  # characters
_OPENING_FENCE = re.compile(r"```\w*")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n?', re.IGNORECASE)


class Lines:
    """The lines of a delimited file, which can be read again and again.

    A code fence and Excel's ``sep=`` line are left empty, so that line numbers stay the same.
    """

    def __init__(self, lines: DecodedLines) -> None:
        self.decoded = lines
        self.emptied = self._fence()
        declared = _SEPARATOR_LINE.fullmatch(next(iter(lines), ""))
        self.declared_separator = declared[1] if declared else None
        if declared:
            self.emptied.add(1)

    def __iter__(self) -> Iterator[str]:
        if not self.emptied:
            return iter(self.decoded)
        return ("\n" if number in self.emptied else line for number, line in enumerate(self.decoded, 1))

    @cached_property
    def start(self) -> str:
        """The first lines as one text, with ``\\n`` for every line end."""
        first, size = [], 0
        for line in self:
            first.append(line[: _START - size])
            if (size := size + len(line)) >= _START:
                break
        return "".join(first).replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def sample(self) -> list[str]:
        """A sample of the filled lines from all over the file, without the spaces round them."""
        return sample_of(filter(None, map(str.strip, self)), len)

    def _fence(self) -> set[int]:
        """Find the two lines of the code fence that comes along from a chat or a README, if there is one."""
        filled = ((number, line.strip()) for number, line in enumerate(self.decoded, 1) if line.strip())
        for first, opening in islice(filled, 1):
            if _OPENING_FENCE.fullmatch(opening):
                last, closing = max(filled, default=(first, ""))
                return {first, last} if closing == "```" else set()
        return set()
