"""From a table to a corpus: which columns are its text and its label, and what is said about that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fsel.corpus import limits
from fsel.corpus.corpus import FIRST_ROWS, Corpus
from fsel.corpus.detect.class_columns import ClassColumns, find_class_columns
from fsel.corpus.detect.counts_table import counts_corpus
from fsel.corpus.detect.label_cells import EXCEL_ERRORS, as_labels
from fsel.corpus.detect.label_choice import DECLARED, label_among_counts, ranked_labels
from fsel.corpus.detect.text_choice import belongs_with, main_text
from fsel.corpus.detect.tools import prodigy_accepted
from fsel.corpus.labels import Cell, joined, label_key, text_corpus
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import MULTI_LABEL, one_or_several
from fsel.corpus.table import Table
from fsel.errors import InputError, as_tuple
from fsel.wording import quoted, shortened

_COLUMNS_SHOWN, _CELL_SHOWN, _COLUMNS_OFFERED = 12, 300, 200


@dataclass(frozen=True)
class Roles:
    """The columns of a table that are its text and its label."""

    texts: list[str]  # none in a document-term matrix
    label: str
    class_columns: ClassColumns | None = None  # if they are the label

    def label_cells(self, table: Table) -> Sequence[Cell]:
        return self.class_columns.labels(table) if self.class_columns else table.columns[self.label]


def table_corpus(table: Table, log: ReadLog) -> Corpus:
    """Build a corpus from a table, after choosing its text and label columns."""
    limits.check_documents(len(table.places))
    table = prodigy_accepted(table, log)
    roles = choose_roles(table, log)
    _show_first_rows(table, roles, log)
    if not roles.texts:
        return counts_corpus(table, roles.label, log)
    if _has_a_row_for_each_class(table, roles):
        log.notes.append(
            f"Each row is a class, so each item of {quoted(roles.texts)} was taken as a document."
        )
        table = _with_a_row_for_each_item(table, roles.texts[0])
    if lists := [name for name in roles.texts if any(isinstance(cell, list) for cell in table.columns[name])]:
        log.notes.append(f"{quoted(lists)} holds lists, and the items of each were joined into one text.")
    texts = ["" if len(text) < 10 and text in EXCEL_ERRORS else text for text in table.texts(roles.texts)]
    used = {*roles.texts, roles.label, *(roles.class_columns.members if roles.class_columns else ())}
    others = {name: cells for name, cells in table.columns.items() if name not in used}
    return text_corpus(texts, _labels(table, roles, log), table.places, others, log)


def _has_a_row_for_each_class(table: Table, roles: Roles) -> bool:
    if len(roles.texts) > 1 or roles.class_columns or len(table.places) > limits.MAX_CLASSES:
        return False
    are_lists = all(isinstance(cell, list) for cell in table.columns[roles.texts[0]])
    return are_lists and len(set(map(joined, table.columns[roles.label]))) > 0.9 * len(table.places)


def _with_a_row_for_each_item(table: Table, text: str) -> Table:
    items = [item for cell in table.columns[text] for item in cell]
    limits.check_documents(len(items))
    repeated = table.take([row for row, cell in enumerate(table.columns[text]) for _ in cell])
    return replace(repeated, columns=repeated.columns | {text: items})


def _labels(table: Table, roles: Roles, log: ReadLog) -> list[Cell]:
    if roles.class_columns:
        members = quoted(roles.class_columns.members)
        log.notes.append(
            f"Took {members} as a column for each class. A row has the class with its highest value."
        )
        return roles.class_columns.labels(table)
    cells, keeps_whole = table.columns[roles.label], log.options.multi_label == "whole"
    if errors := EXCEL_ERRORS.intersection(cell for cell in cells if isinstance(cell, str)):
        log.notes.append(f"A spreadsheet's error is no label: {quoted(sorted(errors))}.")
    if keeps_whole:
        log.decide("multi_label", "whole", MULTI_LABEL)
    return as_labels(cells, splits=not keeps_whole)


def choose_roles(table: Table, log: ReadLog) -> Roles:
    """Choose the text and label columns: those that were asked for, or else the likeliest."""
    sample, asked_label = table.sample(), log.options.label_column
    declared_texts = [name for name in log.declared_texts if name in table.columns and name != asked_label]
    texts = table.find_all(as_tuple(log.options.text_column)) or declared_texts
    if len(table.columns) < 2:
        raise InputError(
            f"Only one column was found, {quoted(table.columns)}. A text and a label column are needed. "
            "If the file has both, set its separator: to space, if each line's first word is its label."
        )
    taken = {name for name in table.columns if asked_label and label_key(name) == label_key(asked_label)}
    set_apart = {name for name, points in log.declared.items() if points >= DECLARED or points < 0}
    columns = [sample.profile(name) for name in table.columns if name not in taken]
    main = None if texts else main_text([c for c in columns if c.name not in set_apart] or columns)
    texts = [main.name] if main else texts

    rest = [column for column in columns if column.name not in texts]
    if not taken.isdisjoint(texts) or not (rest or taken):
        raise InputError(
            f"{quoted(taken or texts)} can't be both the text and the label. Choose other columns."
        )
    if not texts:
        roles = Roles([], table.find(asked_label) if asked_label else label_among_counts(rest).name)
        log.decide("label_column", roles.label, dict.fromkeys([*_offered(table), roles.label]))
    else:
        roles = _with_label(sample, texts, log)
    if main:
        rest = [c for c in rest if c.name != roles.label and c.name not in set_apart]
        chosen = {main.name, *(column.name for column in rest if belongs_with(main, column))}
        roles = replace(roles, texts=[name for name in table.columns if name in chosen])
        unused = [c.name for c in rest if c.name not in chosen and c.is_prose and not c.repeats]
        _tell_texts(roles.texts, unused, log)
    log.decide("text_column", one_or_several(roles.texts), _offered(table))
    return roles


def _with_label(sample: Table, texts: list[str], log: ReadLog) -> Roles:
    cells = {name: column for name, column in sample.columns.items() if name not in texts}
    groups = {group.name: group for group in find_class_columns(sample, list(cells))}
    cells |= {name: group.labels(sample) for name, group in groups.items()}
    rivals = {}
    if log.options.label_column:
        label = replace(sample, columns=cells).find(log.options.label_column)
    else:
        ranked = ranked_labels(cells, {name: group.points for name, group in groups.items()} | log.declared)
        label = ranked[0].name
        if ranked[1:]:
            rivals = {candidate.name: candidate.described() for candidate in ranked}
            log.notes.append(
                f"Took {quoted([label])} as the label column, but {quoted(list(rivals)[1:])} could be it too. "
                "To choose, set the label column."
            )
        elif ranked[0].points < 0:
            log.notes.append(f"No column looks much like a label. Took {quoted([label])} as the likeliest.")
    log.decide("label_column", label, dict.fromkeys([*_offered(sample), *groups, label]), rivals)
    return Roles(texts, label, groups.get(label))


def _tell_texts(texts: list[str], unused: list[str], log: ReadLog) -> None:
    if len(texts) > 1:
        log.notes.append(f"Joined {quoted(texts)} into one text. To use only some, set the text column.")
    if unused:
        log.notes.append(
            f"Left the words in {quoted(unused)} out. To count them, add it to the text columns."
        )


def _offered(table: Table) -> list[str]:
    return list(table.columns)[:_COLUMNS_OFFERED]


def _show_first_rows(table: Table, roles: Roles, log: ReadLog) -> None:
    first = table.rows(slice(FIRST_ROWS))
    shown = dict.fromkeys([*list(first.columns)[:_COLUMNS_SHOWN], *roles.texts])
    columns = {name: first.columns[name] for name in shown} | {roles.label: roles.label_cells(first)}
    log.first_rows = {
        name: [shortened(joined(cell), _CELL_SHOWN) for cell in cells] for name, cells in columns.items()
    }
