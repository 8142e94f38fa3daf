"""A corpus's file with its corrected labels: every row and every column, with the old label beside the new."""

import codecs
import json
from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from itertools import chain

from fsel.corpus.corpus import Corpus
from fsel.corpus.detect.label_choice import OLD_SUFFIX
from fsel.corpus.labels import joined, label_key
from fsel.corpus.table import Table, unused_name
from fsel.csv_files import write_csv_rows
from fsel.report.review.sentences import outcome
from fsel.report.row_files import why_not_excel, writing_sheet
from fsel.sparse import row_terms
from fsel.study.decisions import decided_labels
from fsel.study.edits import class_names, edits_in_force
from fsel.study.sources import Source
from fsel.study.spec import Spec

Columns = dict[str, list[str]]
Labels = Sequence[str | None]  # of the documents that one row became. None is left out


def corrected_columns(source: Source, whole: Corpus, spec: Spec) -> Columns:
    """Make the corrected file's columns. Classes have their new names, and no filter takes a row out of it.

    The label's own column has the new label, which is blank for a document that was left out. So the file can be
    read in the place of the old one.
    """
    columns, documents_of_row = _file_columns(source, whole) or _corpus_columns(whole)
    names = class_names(whole, spec)
    decided = {**edits_in_force(whole, spec).relabel, **decided_labels(whole, spec["decisions"], names)}
    # Where a file has a column for each class, the new one is called "label", which wins when it is read again.
    title = whole.label_title if whole.label_title in columns else unused_name("label", columns)
    given = [[whole.labels[i] for i in documents] for documents in documents_of_row]
    labels = [[decided.get(i, names[whole.labels[i]]) for i in documents] for documents in documents_of_row]
    old = columns.get(title) or _written(given)
    columns[title] = _new_cells(old, given, labels)
    columns[unused_name(title + OLD_SUFFIX, columns)] = old
    columns[unused_name("review", columns)] = [
        ", ".join(outcome(names[whole.labels[i]], decided[i]) for i in documents if i in decided)
        for documents in documents_of_row
    ]
    return columns


def _new_cells(old: list[str], given: Sequence[Labels], labels: Sequence[Labels]) -> list[str]:
    """Write each row's labels. An unchanged cell stays as it was, unless the file wrote them as lists or the like."""
    rows = list(zip(old, given, labels, _written(labels), strict=True))
    is_plain = all(
        [label_key(cell)] == [label_key(str(one)) for one in was] for cell, was, _, _ in rows if was
    )
    return [cell if is_plain and was == now else new for cell, was, now, new in rows]


def _written(labels: Sequence[Labels]) -> list[str]:
    """Write each row's label, or a JSON list in every row if any has several."""
    kept = [list(dict.fromkeys(filter(None, of_row))) for of_row in labels]
    if any(len(of_row) > 1 for of_row in kept):
        return [json.dumps(of_row, ensure_ascii=False) for of_row in kept]
    return ["".join(of_row) for of_row in kept]


def as_excel(columns: Columns) -> bytes:
    """Write some columns as a workbook, in which each cell is text and exactly as it was."""
    stream = BytesIO()
    with writing_sheet("Corrected labels", stream) as (sheet, as_cell):
        for row in (columns, *zip(*columns.values(), strict=True)):
            sheet.append(list(map(as_cell, row)))
    return stream.getvalue()


def fits_excel(whole: Corpus) -> bool:
    """Tell whether a sheet can hold a corpus's rows and its longest cell."""
    cells = chain(whole.texts or (), *whole.columns.values())
    longest = max(map(len, cells), default=0)
    return whole.texts is not None and not why_not_excel(len(whole.labels), len(whole.columns), longest)


def as_csv(columns: Columns) -> bytes:
    """Write some columns as CSV, in which a cell that a spreadsheet would run as a formula gets an apostrophe."""
    stream = BytesIO()
    stream.write(codecs.BOM_UTF8)
    write_csv_rows([[name] for name in columns], stream)
    write_csv_rows(list(columns.values()), stream)
    return stream.getvalue()


def _file_columns(source: Source, whole: Corpus) -> tuple[Columns, list[list[int]]] | None:
    """Give a file's own columns, and the documents that each row became. Give None if it is no table of documents."""
    table = source.read_content(whole.reading) if source.read_content else None
    if not isinstance(table, Table) or len(set(table.places)) < len(table.places):
        return None
    documents_at = defaultdict(list)
    for document, place in enumerate(whole.places):
        documents_at[place].append(document)
    if len(documents_at) < len(whole.places) and "multi_label" not in whole.decisions:  # a row for each class
        return None
    columns = {name: list(map(joined, cells)) for name, cells in table.columns.items()}
    return columns, [documents_at[place] for place in table.places]


def _corpus_columns(whole: Corpus) -> tuple[Columns, list[list[int]]]:
    """Make a table with a row for each document, for a folder, a ready-made matrix or a catalogue corpus."""
    rows = range(len(whole.labels))
    terms = whole.terms or []
    texts = whole.texts or [" ".join(terms[term] for term in row_terms(whole.X, row)) for row in rows]
    columns = {"place": list(map(str, whole.places or rows)), "text": texts, whole.label_title: whole.labels}
    for name, cells in whole.columns.items():
        columns[unused_name(name, columns)] = cells
    return columns, [[row] for row in rows]
