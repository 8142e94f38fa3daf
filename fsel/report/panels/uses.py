"""A term in its documents: how it is spread over the classes, and its lines. Explore and Words both show this."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import numpy as np

from fsel.analysis.keywords.groupings import NO_DATE, PERIODS, Grouping
from fsel.report.panels.parts import MOST_CHIPS, Item, Line, Panel, Passage, Section, Subject
from fsel.text.excerpts import document_text
from fsel.text.locating import find_terms
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted, rate, shortened

CLASSES_SHOWN, COLUMNS_SHOWN = 4, 12
LINES_IN_ALL = 12  # in a term's panel, where the classes share them
LINES_IN_A_PAGE = 50
BESIDE = 90  # characters on each side of a word
LONGEST_DOCUMENT = 200_000  # characters that are shown
_GUESSED_LETTERS = 5  # with which most forms of a word begin
_MOST_GUESSES = 3

Locator = Callable[[str], Iterable[tuple[int, int]]]  # gives the start and the end of each use in a text


@dataclass(frozen=True, eq=False)
class Uses:
    """The documents that have one term."""

    term: str
    matrix: TermMatrix
    grouping: Grouping
    rows: np.ndarray
    sizes: np.ndarray  # of the classes
    locate: Locator

    @cached_property
    def present(self) -> np.ndarray:
        """The number of each class's documents that have the term."""
        return np.bincount(self.grouping.codes[self.rows], minlength=len(self.sizes))

    def code_of(self, name: str | None) -> int | None:
        return self.grouping.names.index(name) if name in self.grouping.names else None

    def rows_of(self, code: int) -> np.ndarray:
        return self.rows[self.grouping.codes[self.rows] == code]

    def main_classes(self, within: str | None) -> list[int]:
        """List the classes in which the term is commonest, and also the class ``within``."""
        by_share = np.argsort(-self.present / self.sizes, kind="stable")
        codes = by_share[: min(CLASSES_SHOWN, np.count_nonzero(self.present))].tolist()
        clicked = self.code_of(within)
        return codes if clicked is None or clicked in codes else [*codes, clicked]


def term_locator(matrix: TermMatrix, term: int) -> Locator:
    """Make the function that finds one of the matrix's terms in a text."""
    preprocessing = matrix.preprocessing if matrix.transform else None
    find = partial(find_terms, value_of_stem={matrix.stems[term]: term}, preprocessing=preprocessing)
    return lambda text: [(start, end) for start, end, _ in find(text)]


def spread(uses: Uses, within: str | None) -> Section:
    """Show the term's share of each class: of every period in turn, or else of the main classes."""
    names, present, sizes = uses.grouping.names, uses.present, uses.sizes
    is_series = uses.grouping.kind == PERIODS
    codes = (
        [code for code, name in enumerate(names) if name != NO_DATE]
        if is_series
        else uses.main_classes(within)
    )
    shares = present / sizes
    items = [
        Item(
            names[code],
            f"{rate(shares[code])}, {present[code]:,} of {sizes[code]:,}",
            Subject("lines", uses.term, names[code]),
            float(shares[code] / (shares[codes].max() or 1)),
            strong=names[code] == within,
        )
        for code in codes
    ]
    title = f"In {counted(len(uses.rows), 'document')}" + (", over time" if is_series else "")
    return Section(title, items=items, is_series=is_series)


def first_lines(uses: Uses, within: str | None) -> list[Section]:
    """Show a few lines from each of the main classes, the class ``within`` first."""
    codes = [code for code in uses.main_classes(within) if uses.present[code]]
    codes.sort(key=lambda code: code != uses.code_of(within))
    sections = []
    for code in codes:
        name, rows = uses.grouping.names[code], uses.rows_of(code)
        places = np.linspace(0, len(rows) - 1, min(len(rows), LINES_IN_ALL // len(codes))).astype(int)
        more = (
            [Item(f"All {len(rows):,}", opens=Subject("lines", uses.term, name))]
            if len(places) < len(rows)
            else []
        )
        sections.append(Section(name, lines=_lines(uses, rows[places]), links=more))
    if np.count_nonzero(uses.present) > len(codes):
        sections.append(
            Section("", links=[Item(f"All {len(uses.rows):,} lines", opens=Subject("lines", uses.term))])
        )
    return sections


def lines_panel(uses: Uses, within: str | None, page: int) -> Panel:
    """Make a page of all the term's lines, from the class ``within`` or else class by class."""
    codes, code = uses.grouping.codes, uses.code_of(within)
    rows = uses.rows[np.argsort(codes[uses.rows], kind="stable")] if code is None else uses.rows_of(code)
    page = max(0, min(page, (len(rows) - 1) // LINES_IN_A_PAGE))
    start, end = page * LINES_IN_A_PAGE, min(len(rows), (page + 1) * LINES_IN_A_PAGE)
    shown = rows[start:end]

    turns = [("Previous", page - 1)] * (start > 0) + [("Next", page + 1)] * (end < len(rows))
    pager = Section(
        "", links=[Item(label, opens=Subject("lines", uses.term, within, to)) for label, to in turns]
    )
    sections = [
        Section(uses.grouping.names[code], lines=_lines(uses, shown[codes[shown] == code]))
        for code in np.unique(codes[shown]).tolist()
    ]
    where = "" if code is None else f" of {quoted([within])}"
    lead = f"It is in {counted(len(rows), 'document')}{where}."
    if turns:
        lead += f" These are {start + 1:,} to {end:,}."
    return Panel(shortened(uses.term, 60), lead, [*sections, pager], words=[uses.term])


def whole_text(matrix: TermMatrix, row: int, locate: Locator | None = None) -> Passage:
    """Quote a document as it was written, with a term lit wherever it occurs."""
    lit = lit_pieces(
        matrix, row, lambda text: [(*place, "pick") for place in (locate(text) if locate else [])]
    )
    return Passage("", lit, keeps_lines=True)


def lit_pieces(
    matrix: TermMatrix, row: int, locate: Callable[[str], Iterable[tuple[int, int, str]]]
) -> list[tuple[str, str]]:
    """Cut a whole document into pieces, each with its light. ``locate`` gives the lit ones, from start to end."""
    whole = document_text(matrix.corpus, matrix, row)
    text = whole[:LONGEST_DOCUMENT]
    pieces, position = [], 0
    for start, end, light in locate(text):
        pieces += [(text[position:start], ""), (text[start:end], light)]
        position = end
    rest = f"… and {len(whole) - len(text):,} more characters" if len(whole) > len(text) else ""
    return [*pieces, (text[position:] + rest, "")]


def other_columns(matrix: TermMatrix, row: int) -> list[str]:
    """Write a document's filled cells in the first few of the other columns, each with its column's name."""
    number, columns = matrix.rows[row], list(matrix.corpus.columns.items())[:COLUMNS_SHOWN]
    return [
        f"{shortened(name, 30)}: {shortened(cells[number], 60)}" for name, cells in columns if cells[number]
    ]


def group_members(matrix: TermMatrix, term: int) -> list[Section]:
    """List the words that a term stands for, if it is a word group."""
    if not (words := matrix.words_in_groups.get(matrix.stems[term])):
        return []
    more = f"And {len(words) - MOST_CHIPS:,} more." if words[MOST_CHIPS:] else ""
    return [
        Section(
            f"A group of {counted(len(words), 'word')}", items=list(map(Item, words[:MOST_CHIPS])), note=more
        )
    ]


def find_a_use(text: str, term: str, locate: Locator) -> tuple[int, int]:
    """Give the start and the end of an early use of a term in a text, or (0, 0) if there is none.

    Finding all the words of a long text is slow, so we first look only where a word begins as the term does.
    """
    guesses = re.finditer(rf"\b{re.escape(term[:_GUESSED_LETTERS])}", text, re.IGNORECASE)
    for guess in islice(guesses, _MOST_GUESSES):
        left = text.rfind(" ", 0, max(0, guess.start() - BESIDE)) + 1
        right = text.find(" ", guess.end() + BESIDE)
        start, end = _first_run(text[left:right] if right > 0 else text[left:], locate)
        if end:
            return left + start, left + end
    return _first_run(text, locate)


def _first_run(text: str, locate: Locator) -> tuple[int, int]:
    """Join the first place that ``locate`` gives with those right after it, as a word pair comes as two words."""
    places = iter(locate(text))
    start, end = next(places, (0, 0))
    for next_start, next_end in places:
        if text[end:next_start].strip():
            break
        end = next_end
    return start, end


def _lines(uses: Uses, rows: np.ndarray) -> list[Line]:
    return [_line(uses, row) for row in rows.tolist()]


def _line(uses: Uses, row: int) -> Line:
    """Quote a document's use of the term."""
    matrix = uses.matrix
    text = " ".join(
        matrix.preprocessing.clean(document_text(matrix.corpus, matrix, row))[:LONGEST_DOCUMENT].split()
    )
    start, end = find_a_use(text, uses.term, uses.locate)
    before = ("…" if start > BESIDE else "") + text[max(0, start - BESIDE) : start]
    after = text[end : end + BESIDE] + ("…" if end + BESIDE < len(text) else "")
    number = matrix.rows[row] + 1
    return Line(
        f"{number:,}",
        before,
        shortened(text[start:end], 30),
        after,
        Subject("document", str(number), uses.term),
    )
