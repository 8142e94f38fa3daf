"""What the exports of this field's tools say about their own labels."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fsel.corpus import limits
from fsel.corpus.decoding import decode, unfenced
from fsel.corpus.detect.label_choice import DECLARED, IGNORED
from fsel.corpus.labels import Cell, joined, label_key
from fsel.corpus.read_log import ReadLog
from fsel.corpus.table import Table
from fsel.errors import DAMAGE
from fsel.wording import counted, quoted

FASTTEXT_LINE = re.compile(rb'^"?__label__|^[^\t]* __label__\S+\s*$')
# A label runs to the next space. Only in a CSV file does a separator end it too.
_FASTTEXT_LABEL = re.compile(r'"?__label__(\S+?)"?[,;]?(?=\s|"?__label__|\Z)', re.ASCII)
_FASTTEXT_LABEL_IN_CSV = re.compile(r'"?__label__([^\s,;"]+)"?')

ORANGE_TYPES = {"d", "discrete", "c", "continuous", "s", "string", "t", "time", "text", "basket"}
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+)\s*)*")
_ORANGE_NAME = re.compile(r"([cmi]?[CDST]|[cmi])#(.+)")  # its header of one row, as in "cD#Room"


def read_fasttext(data: bytes, log: ReadLog) -> Table:
    lines = {n: line for n, line in enumerate(unfenced(decode(data, log)).split("\n"), 1) if line.strip()}
    limits.check_documents(len(lines))
    pattern = _FASTTEXT_LABEL_IN_CSV if "csv" in log.name.lower().split(".")[1:] else _FASTTEXT_LABEL
    labels: list[Cell] = [pattern.findall(line) for line in lines.values()]
    if not log.is_labelled:
        labels = [joined(line_labels) for line_labels in labels]
    texts = [pattern.sub("", line).strip().lstrip(",; \t") for line in lines.values()]
    return Table.named(["label", "text"], [labels, texts], list(lines))


def are_orange_rows(types: list[str], flags: list[str]) -> bool:
    """Tell whether two rows are the second and the third of Orange's header: its types and its flags."""
    has_types = not ORANGE_TYPES.isdisjoint(cell.strip().lower() for cell in types)
    return has_types and all(_ORANGE_FLAGS.fullmatch(cell.strip()) for cell in flags)


def declare_orange_flags(names: list[str], flags: list[str], log: ReadLog) -> None:
    """Record in the log which columns Orange's flags mark as the label, as the text, or as of no use."""
    for name, column_flags in zip(names, flags, strict=False):
        if not {"class", "c"}.isdisjoint(column_flags.split()):
            log.declared[name.strip()] = DECLARED
        elif not {"ignore", "i", "weight", "w"}.isdisjoint(column_flags.split()):
            log.declared[name.strip()] = IGNORED
        elif "include=True" in column_flags.split():
            log.declared_texts.append(name.strip())
    log.missing.add("?")


def without_orange_prefixes(header: list[str], log: ReadLog) -> list[str]:
    """Remove Orange's prefixes, such as the "cD#" of "cD#Room", from a header, and record what they declare."""
    matches = [_ORANGE_NAME.fullmatch(name) for name in header]
    if not any(name and name[1].startswith("c") for name in matches):
        return header
    names = [name[2] if name else written for name, written in zip(matches, header, strict=True)]
    declare_orange_flags(names, [name[1][0] if name else "" for name in matches], log)
    return names


def label_studio_record(task: dict[str, Any], log: ReadLog) -> dict[str, Any]:
    """Turn a Label Studio task into a record: its data, and a field for each question that people answered.

    Any other record stays as it is.
    """
    annotations = task.get("annotations", task.get("completions"))
    if not isinstance(task.get("data"), dict) or not isinstance(annotations, list):
        return task
    record: dict[str, Any] = {"id": task.get("id"), "data": task["data"]}
    try:
        done = [annotation for annotation in annotations if not annotation.get("was_cancelled")]
        for answer in (answer for annotation in done for answer in annotation["result"]):
            value, question = answer.get("value", {}), str(answer.get("from_name", "label"))
            paths = value.get("taxonomy", [])
            chosen = value.get("choices") or [" > ".join(path) for path in paths] or value.get("rating")
            if chosen:
                record[question] = [
                    *record.get(question, []),
                    *(chosen if isinstance(chosen, list) else [chosen]),
                ]
                log.declared[question] = DECLARED
    except DAMAGE:
        return task
    return record


def prodigy_accepted(table: Table, log: ReadLog) -> Table:
    """Keep the accepted rows of a Prodigy export, which also holds the suggestions that were rejected.

    With one label throughout, the answer is the class, so rejected rows stay. Any other table is left as it is.
    """
    label = next((name for name in ("accept", "label") if name in table.columns), None)
    if label is None or "answer" not in table.columns or log.options.label_column == "answer":
        return table
    answers = [label_key(joined(cell)) for cell in table.columns["answer"]]
    if not {"accept"} <= set(answers) <= {"accept", "reject", "ignore", ""}:
        return table
    is_yes_or_no = len(set(map(joined, table.columns[label]))) == 1
    log.declared["answer" if is_yes_or_no else label] = 2 * DECLARED if is_yes_or_no else DECLARED
    unused = {"ignore"} if is_yes_or_no else {"reject", "ignore"}
    if left_out := [place for place, answer in zip(table.places, answers, strict=True) if answer in unused]:
        log.notes.append(
            f"Left out {counted(len(left_out), 'row')} with the answer {quoted(sorted(unused & set(answers)))}: "
            f"{log.places(left_out)}."
        )
    return table.take([row for row, answer in enumerate(answers) if answer not in unused])


def with_class_names(table: Table, metadata: Mapping[bytes, bytes], log: ReadLog) -> Table:
    """Replace Hugging Face's class numbers by their names, which are in the file's metadata. -1 is no label."""
    columns = dict(table.columns)
    try:
        for column, feature in json.loads(metadata[b"huggingface"])["info"]["features"].items():
            item = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
            if "names" in item and column in columns:
                names = {str(number): str(name) for number, name in enumerate(item["names"])} | {"-1": ""}
                columns[column] = [_named(cell, names) for cell in columns[column]]
                log.declared[column] = DECLARED
    except DAMAGE:  # as in any other Parquet file
        return table
    return replace(table, columns=columns)


def _named(cell: Cell, names: dict[str, str]) -> Cell:
    return names.get(cell, cell) if isinstance(cell, str) else [names.get(item, item) for item in cell]
