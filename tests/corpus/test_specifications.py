"""Formats are read as their own specifications say."""

import tarfile
from io import BytesIO

import pandas as pd
import pytest

import fsel
from fsel.corpus.formats.any_format import read_bytes
from fsel.corpus.reading import ReadOptions
from tests.messages import support_messages


def read(name, data):
    return read_bytes(name, data.encode() if isinstance(data, str) else data, ReadOptions())


def tar_of(files, links=()):
    stream = BytesIO()
    with tarfile.open(fileobj=stream, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, BytesIO(content))
        for name, kind, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            archive.addfile(member)
    return stream.getvalue()


FILES = {f"{'ab'[n % 2]}/{n}.txt": f"text number {n}".encode() for n in range(6)}


def test_a_link_never_leads_out_of_a_tar(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    links = [
        ("a/in.txt", tarfile.SYMTYPE, "../b/1.txt"),
        ("a/out.txt", tarfile.SYMTYPE, str(tmp_path / "secret.txt")),
    ]
    corpus = read("x.tar", tar_of(FILES, links))
    assert (corpus.classes, corpus.texts.count("text number 1")) == ({"a": 4, "b": 3}, 2)
    assert "a/out.txt" in corpus.notes[0]


def test_a_damaged_header_is_not_the_end_of_a_tar():
    data = bytearray(tar_of(FILES))
    data[4 * 1024 + 2] ^= 1
    with pytest.raises(fsel.InputError, match="damaged"):
        read("x.tar", bytes(data))


def test_a_parquet_list_of_records_is_read_as_in_json():
    frame = support_messages(20)
    chats = [[{"role": "user", "content": text}] for text in frame.text]
    corpus = read("x.parquet", pd.DataFrame({"messages": chats, "label": frame.label}).to_parquet())
    assert (corpus.decided("text_column"), corpus.texts) == ("messages.content", frame.text.tolist())


def test_in_arff_a_space_stands_for_any_comma():
    header = "@relation r\n@attribute tea numeric\n@attribute class {'x, y' z}\n@data\n"
    corpus = read("x.arff", header + "{0 3 1 z} {5}\n2 z {5}\n{0 1}\n1,'x, y', {2}\n")
    assert (corpus.labels, corpus.X.toarray().ravel().tolist()) == (["z", "z", "x, y", "x, y"], [3, 2, 1, 1])


def test_a_fasttext_label_ends_only_at_a_plain_space():
    lines = "".join(f"__label__new\xa0{city} , some text\n" for city in ("york", "delhi") * 3)
    corpus = read("x.txt", lines)
    assert (list(corpus.classes), corpus.texts[0]) == (["new\xa0delhi", "new\xa0york"], "some text")


@pytest.mark.parametrize("separator", ",\t")
def test_a_mark_in_an_unnamed_column_right_after_the_text_is_no_spill(separator):
    rows = [
        ["label", "text", ""],
        *(["ab"[n % 2], f"the text of day {n}", "x" * (n == 7)] for n in range(12)),
    ]
    corpus = read("x.csv", "".join(separator.join(row) + "\n" for row in rows))
    assert (corpus.texts[7], corpus.columns["column 3"][7]) == ("the text of day 7", "x")


@pytest.mark.parametrize(
    ("name", "asks"), [("ticket_class", True), ("kind_type", True), ("airline_sentiment", False)]
)
def test_a_weak_name_never_settles_the_label(name, asks):
    frame = support_messages(30).rename(columns={"label": "team"})[["text", "team"]]
    frame[name] = ["new", "old", "old"] * 10
    assert bool(fsel.load(frame).decisions["label_column"].close) == asks
