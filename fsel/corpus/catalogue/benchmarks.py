"""The documents of the benchmarks' archives. Nothing is unpacked to disk."""

import csv
import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fsel.corpus.formats.archives import tar_files
from fsel.corpus.formats.file_names import path_parts
from fsel.corpus.roles import split_named


class Document(NamedTuple):
    label: str
    text: str
    split: str = ""  # where its publisher divides the corpus: train, validation or test


Documents = list[Document]

WEBKB_CLASSES = ("course", "faculty", "project", "student")
REUTERS_TOPICS = ("acq", "corn", "crude", "earn", "grain", "interest", "money-fx", "ship", "trade", "wheat")


def webkb(archive: Path) -> Documents:
    return [
        Document(path[1], text)
        for path, text in _files(archive)
        if len(path) == 4 and path[1] in WEBKB_CLASSES
    ]


def newsgroups(archive: Path) -> Documents:
    return [Document(path[1], text, split_named(path[0])) for path, text in _files(archive) if len(path) == 3]


def imdb(archive: Path) -> Documents:
    return [
        Document(path[2], text, path[1])
        for path, text in _files(archive, "utf-8")
        if len(path) == 4 and path[2] != "unsup"
    ]


def reuters10(archive: Path) -> Documents:
    """Read the Reuters stories on the ten topics, with one document for each story and topic."""
    return [Document(topic, text, split) for topics, text, split in _stories(archive) for topic in topics]


def reuters_single(archive: Path) -> Documents:
    """Read the Reuters stories with exactly one of the ten topics. A topic left with one story is dropped."""
    stories = [
        Document(topics[0], text, split) for topics, text, split in _stories(archive) if len(topics) == 1
    ]
    sizes = Counter(story.label for story in stories)
    return [story for story in stories if sizes[story.label] > 1]


def banking77(table: Path) -> Documents:
    with table.open(encoding="utf-8", newline="") as stream:
        return [Document(row["category"], row["text"].strip()) for row in csv.DictReader(stream, restval="")]


def clinc150(file: Path) -> Documents:
    """Read the requests of CLINC150, without those that are out of scope."""
    parts = json.loads(file.read_bytes())
    names = ("train", "val", "test")
    return [Document(label, text, split_named(name)) for name in names for text, label in parts[name]]


def _files(archive: Path, encoding: str = "latin-1") -> list[tuple[tuple[str, ...], str]]:
    """Read each file's path and text, sorted by path so that the folds don't depend on how the tar was packed."""
    with archive.open("rb") as stream:
        return sorted(
            (path_parts(name.decode(encoding)), data.decode(encoding)) for name, data in tar_files(stream)
        )


def _stories(archive: Path) -> Iterator[tuple[list[str], str, str]]:
    """Yield the topics, the text and the split of each Reuters story in the ModApte split.

    The text is the title and the body, or the whole TEXT element where there are none.
    """
    for path, sgml in _files(archive):
        if not path[-1].endswith(".sgm"):
            continue
        for attributes, story in re.findall(r"<REUTERS([^>]*)>(.*?)</REUTERS>", sgml, re.DOTALL):
            split = re.search('LEWISSPLIT="(TRAIN|TEST)"', attributes)
            if split and 'TOPICS="YES"' in attributes:
                topics = set(re.findall("<D>(.*?)</D>", _element("TOPICS", story))) & set(REUTERS_TOPICS)
                text = f"{_element('TITLE', story)}\n{_element('BODY', story)}".strip() or _element(
                    "TEXT", story
                )
                yield sorted(topics), html.unescape(text), split[1].lower()


def _element(name: str, sgml: str) -> str:
    match = re.search(rf"<{name}\b[^>]*>(.*?)</{name}>", sgml, re.DOTALL)
    return match[1] if match else ""
