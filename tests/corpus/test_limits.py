"""What each limit decides. benchmarks/limits.py measures how soon, and in how much memory."""

import numpy as np
import pytest

import fsel
from benchmarks import limits as files
from fsel.corpus import limits
from fsel.corpus.corpus import Corpus
from fsel.corpus.formats.parquet import parquet_tables
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions
from tests.corpus.exports import LABELS, PAIRS, TEXTS, json_lines, pairs, read, table


@pytest.mark.parametrize(
    ("write", "name", "words"),
    [
        (files.repeated_parquet, "a.parquet", "limit of 2,000 MB"),
        (files.wide(500_000), "a.csv", "more columns than the limit"),
        (files.many_labels, "a.jsonl", "more documents than the limit"),
        (files.long_list, "a.json.gz", "more documents than the limit"),
    ],
)
def test_refusals(tmp_path, write, name, words):
    write(tmp_path / name)
    with pytest.raises(fsel.InputError, match=words):
        fsel.load(tmp_path / name, multi_label="rows")


@pytest.mark.parametrize("depth", [990, 200_000])
def test_a_text_that_is_nested_too_deeply_is_refused(tmp_path, depth):
    """Python's parser takes the smaller depth from 3.12 on, and then it is fsel's own recursion that ends."""
    files.nested(tmp_path / "a.jsonl", depth)
    with pytest.raises(fsel.InputError, match="nested too deeply"):
        fsel.load(tmp_path / "a.jsonl")


def test_long_repeated_texts_are_labelled_a_few_at_a_time(tmp_path):
    files.repeated_parquet(tmp_path / "a.parquet")
    with (tmp_path / "a.parquet").open("rb") as stream:
        first = next(parquet_tables(stream, ReadLog("a.parquet", ReadOptions(), is_labelled=False)))
    assert len(first.places) == 100  # of a million characters each


def test_blank_lines_are_no_documents(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 6_000)
    assert len(read("text,label\n" + files.rows(6_000, "\n\n,\n")).labels) == 6_000


def test_fields_that_hardly_any_record_has_are_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BLANK_CELLS", 50)
    corpus = read(json_lines({"text": t, "label": c, "meta": {t: 1}} for t, c in PAIRS))
    assert (pairs(corpus), corpus.columns) == (PAIRS, {})
    assert "12 fields that fewer than 2 records have" in corpus.notes[0]


def test_a_long_header_over_short_rows_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BLANK_CELLS", 50)
    with pytest.raises(fsel.InputError, match="blank cells"):
        read(table(["text", "label", *"abcdefgh"], *PAIRS))


def test_one_long_label_does_not_widen_all_the_others():
    labels = [*LABELS * 1_000, *["x" * 200] * 12]
    matrix = fsel.vectorize(Corpus("test", labels, TEXTS * 1_001))
    assert matrix.y.nbytes == np.dtype(object).itemsize * len(labels)
    assert matrix.y.tolist() == labels
    result = fsel.compare(matrix, ["aloft", "vr"], classifiers=["nb", "lr"], folds=2)
    assert result.folds.micro_f1.min() > 0.99
    assert fsel.train(matrix).predict(["a spade"]).tolist() == ["garden"]
