"""Which lines are documents, and where their cells end."""

import csv
import io

import pytest
from openpyxl import Workbook

from fsel import InputError
from tests.corpus.exports import LABELS, PAIRS, TEXTS, pairs, read, table

NUMBERED = [(100 + i, *pair) for i, pair in enumerate(PAIRS)]
HEADER = ("Ticket", "Details", "Team")
SWAPPED = [pair[::-1] for pair in PAIRS]
FRAMED = {
    "keys above, no gap": [("Report", "Weekly"), ("Owner", "Ann"), HEADER, *NUMBERED],
    "a key with a known name": [("Category", "All"), ("Description", "Export"), (), HEADER, *NUMBERED],
    "keys as wide as the table": [("Report", "Weekly"), ("Owner", "Ann"), (), HEADER[1:], *PAIRS],
    "many keys": [*((f"Key {c}", f"value {c}") for c in "abcdefghi"), ("text", "label"), *PAIRS],
    "a second header row": [
        ("Q1", "Q2", "Q3"),
        ("Number", "What happened, in your words?", "Room"),
        *NUMBERED,
    ],
    "questions": [("Q1", "Q2"), ("Tell us what happened there", "Which room?"), *PAIRS],
    "types": [("text", "label"), ("string", "category"), *PAIRS],
    "groups above the names": [("Ticket", "", "Coding"), ("id", "text", "label"), *NUMBERED],
    "a total": [HEADER, *NUMBERED, ("Total", "12 tickets", "12")],
    "a total in the label's place": [("label", "text"), *SWAPPED, ("Grand Total", "12")],
    "a total and a footer": [("text", "label"), *PAIRS, (), ("Total", 12), ("Exported by", "Ann")],
    "blank lines between": [row for pair in [("text", "label"), *PAIRS] for row in (pair, ())],
}


@pytest.mark.parametrize("way", FRAMED)
@pytest.mark.parametrize("padded", [False, True])
def test_rows_that_are_no_documents(way, padded):
    width = max(map(len, FRAMED[way])) * padded
    corpus = read(table(*([*row, *[""] * (width - len(row))] for row in FRAMED[way])))
    assert pairs(corpus) == PAIRS
    assert corpus.notes or way == "blank lines between"


def test_a_total_that_equals_a_label():
    rows = [(text, i % 3 + 1) for i, text in enumerate(TEXTS)]
    assert read(table(("review", "stars"), *rows, ("Total", 3))).texts == TEXTS


@pytest.mark.parametrize(
    "row", [("the weather was fine all day", "rare"), ("Thanks", "garden"), ("Total", "garden")]
)
def test_an_odd_document_at_either_end_stays(row):
    assert pairs(read(table(("text", "label"), row, *PAIRS))) == [row, *PAIRS]
    assert pairs(read(table(("text", "label"), *PAIRS, row))) == [*PAIRS, row]


QUOTED = [
    (f"{text}, it's odd; try it" if i % 4 == 0 else text, label) for i, (text, label) in enumerate(PAIRS)
]


@pytest.mark.parametrize("header", [[], [("text", "label")]])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "dialect",
    [{"quoting": csv.QUOTE_ALL}, {}, {"quoting": csv.QUOTE_ALL, "doublequote": False, "escapechar": "\\"}],
)
def test_single_quotes(header, delimiter, dialect):
    assert pairs(read(table(*header, *QUOTED, delimiter=delimiter, quotechar="'", **dialect))) == QUOTED


def test_apostrophes_are_no_quotes():
    rows = [("'tis the season for kettles", "kitchen"), *PAIRS, ("the rake of the neighbours'", "garden")]
    rows.insert(3, ("'good' is what they call 'cheap'", "garden"))
    assert pairs(read(table(("text", "label"), *rows))) == rows


CUT = [(f"{text}, and more, too" if i % 3 else text, label) for i, (text, label) in enumerate(PAIRS)]


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("text,label\n", "{0},{1}"),
        ("", "{0},{1}"),
        ("", "{1},{0}"),
        ("label,text,notes,more\n", "{1},{0}"),
        ("text,label,notes,more\n", "{0},{1}"),
        ("text,label,notes\n", "{0},{1},"),
    ],
)
def test_a_text_is_never_cut_short(header, line):
    corpus = read(header + "\n".join(line.format(*row) for row in CUT))
    assert pairs(corpus) == CUT
    assert "spilled" in corpus.notes[0]


def test_a_text_of_two_lines_between_two_repeating_columns_is_one_text():
    rows = [(label, text, "shop") for text, label in PAIRS]
    rows[3] = ("garden", "a rake, old\nand a hoe, new", "shop")
    assert read(table(("label", "text", "source"), *rows)).texts == [text for _, text, _ in rows]


def test_a_cut_without_a_space_shows_by_its_label():
    rows = [
        (f"{text} for 1,000 pounds" if i % 4 == 1 else text, label) for i, (text, label) in enumerate(PAIRS)
    ]
    assert pairs(read("text,label,notes\n" + "\n".join(map(",".join, rows)))) == rows


def test_a_second_label_beside_a_rare_one_is_no_cut():
    rows = [(*pair, "garden" if i < 4 else "") for i, pair in enumerate(PAIRS)]
    rows[2] = (TEXTS[2], "rare", "kitchen")
    assert pairs(read(table(("text", "label", "second"), *rows))) == [row[:2] for row in rows]


def test_a_constant_column_makes_no_row_a_document():
    header, *rows = FRAMED["a second header row"]
    assert pairs(read(table((*header, "Q4"), *((*row, "checked") for row in rows)))) == PAIRS


def test_a_space_after_every_comma_is_no_cut():
    assert pairs(read("".join(f"{n}, {text}, {label}\n" for n, text, label in [HEADER, *NUMBERED]))) == PAIRS


@pytest.mark.parametrize("line", ["{0}@{1}", "{1}~{0}", "{1} ::: {0}", "{1}: {0}", "7^{0}^{1}"])
def test_rare_separators(line):
    assert pairs(read("\n".join(line.format(*row) for row in CUT))) == CUT


def test_a_rare_separator_may_be_in_the_text_too():
    rows = [("write to ann@example about the kettle", "kitchen"), *PAIRS]
    assert pairs(read("\n".join(f"{text}@{label}" for text, label in rows))) == rows


def test_a_first_word_is_a_label_only_if_it_looks_like_one_or_is_said_to_be():
    assert read("\n".join(f"{i % 2} {text}" for i, text in enumerate(TEXTS))).texts == TEXTS
    lines = "\n".join(f"{label} {text}" for text, label in PAIRS)
    with pytest.raises(InputError, match="to space"):
        read(lines)
    assert pairs(read(lines, separator="space")) == PAIRS


def workbook(change):
    book, stream = Workbook(), io.BytesIO()
    for row in [("label", "text"), *sorted(SWAPPED)]:
        book.active.append(row)
    change(book.active)
    book.save(stream)
    return read(stream.getvalue())


def test_a_merged_label_cell_labels_all_its_rows():
    def merge(sheet):
        sheet.merge_cells("A2:A7")
        sheet.merge_cells("A8:A13")

    assert workbook(merge).labels == sorted(LABELS)


def test_a_stray_cell_at_the_sheets_edge_is_named():
    corpus = workbook(lambda sheet: sheet.cell(5, 16_384, "x"))
    assert (corpus.labels, corpus.columns) == (sorted(LABELS), {})
    assert "1 cell far to the right of the table, in row 5" in corpus.notes[0]
