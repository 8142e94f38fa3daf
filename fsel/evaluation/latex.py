"""Tables for LaTeX's booktabs package."""

import re
import unicodedata
from collections.abc import Sequence

Row = Sequence[str]

_SPECIAL = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # at the start of a row, this and a star would be read as part of the line break before it
    "*": "{*}",
    "·": r"$\cdot$",
}
# pdfLaTeX stops at a character that it has no glyph for. Of Western Europe's, it lacks only these.
_NOT_IN_EVERY_FONT = "«»‹›‚„ÐðÞþ"


def escaped(text: str) -> str:
    r"""Escape text so that any LaTeX compiles it. A character that pdfLaTeX can't set is written as its number.

    >>> print(escaped("R&D_50% café 猫"))
    R\&D\_50\% café (U+732B)
    """
    line = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
    return "".join(map(_escaped_character, line))


def _escaped_character(character: str) -> str:
    is_western = character.isprintable() and character.encode("cp1252", "ignore")
    if not is_western or character in _NOT_IN_EVERY_FONT:
        return f"(U+{ord(character):04X})"
    return _SPECIAL.get(character, character)


def scores_row(scores: Sequence[float]) -> list[str]:
    r"""Write scores in per cent, with the best in bold.

    >>> scores_row([0.5, 0.75])
    ['50.0', '\\textbf{75.0}']
    """
    shown = [round(100 * score, 1) for score in scores]
    return [rf"\textbf{{{score:.1f}}}" if score == max(shown) else f"{score:.1f}" for score in shown]


def booktabs(comment: str, headings: Row, sections: Sequence[Sequence[Row]], left_aligned: int = 1) -> str:
    """Write a LaTeX table with a rule between its sections.

    The cells must be LaTeX already. A row of one cell spans the table.
    """
    columns = "l" * left_aligned + "r" * (len(headings) - left_aligned)
    lines = [rf"% {comment} Needs \usepackage{{booktabs}}.", rf"\begin{{tabular}}{{{columns}}}", r"\toprule"]
    lines.append(_row(headings))
    for section in sections:
        lines.append(r"\midrule")
        for row in section:
            is_title = len(row) == 1
            lines.append(
                _row([rf"\multicolumn{{{len(headings)}}}{{l}}{{\textit{{{row[0]}}}}}"] if is_title else row)
            )
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _row(cells: Row) -> str:
    return " & ".join(cells) + r" \\"
