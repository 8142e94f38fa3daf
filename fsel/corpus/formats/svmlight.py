"""svmlight (also called LIBSVM): ``label index:weight …`` on each line."""

import re

import numpy as np

from fsel.corpus.decoding import decode, unfenced
from fsel.corpus.formats.weights import SparseRows
from fsel.corpus.labels import Cell, Weights
from fsel.corpus.read_log import ReadLog
from fsel.corpus.roles import is_number
from fsel.corpus.table import cell_text
from fsel.errors import InputError
from fsel.wording import quoted

LINE = re.compile(rb"^[ \t]*[^\s#:;\"]+([ \t]+(qid|\d+):[-+.\deE]+)+[ \t]*(#.*)?\r?$", re.MULTILINE)


def read_svmlight(data: bytes, log: ReadLog) -> Weights:
    rows, labels, lines = SparseRows(), list[Cell](), []
    for number, line in enumerate(unfenced(decode(data, log)).split("\n"), 1):
        if not (words := line.partition("#")[0].split()):
            continue
        label = "" if ":" in words[0] else words.pop(0)
        rows.add(_entry(word, number) for word in words if not word.startswith("qid:"))
        # The labels +1 and 1 are the same.
        labels.append([str(cell_text(float(part))) if is_number(part) else part for part in label.split(",")])
        lines.append(number)
    if not lines:
        raise InputError(f"{log.name} is empty. Each line needs a label and index:weight pairs.")
    used = np.unique(np.asarray(rows.columns))  # hashed indices run into the billions
    return Weights(rows.matrix(used), [str(index) for index in used], labels, lines)


def _entry(word: str, line: int) -> tuple[int, float]:
    index, _, weight = word.partition(":")
    try:
        if 0 <= int(index) < 2**63:
            return int(index), float(weight)
    except ValueError:
        pass
    raise InputError(
        f"{quoted([word])} in line {line} is not an index:weight pair, such as 12:0.5. Correct it there."
    )
