"""Every guess about a file's rows can be overruled, and a guess at its encoding is never dropped."""

import json

import numpy as np
import pytest

import fsel
from fsel.cli import main
from fsel.corpus.dates import read_dates
from fsel.corpus.roles import splits_in_column
from tests.messages import support_messages

ROWS = "".join(
    f"{n},the {'oven bakes' if n % 2 else 'hose leaks'} on day d{n},{'ab'[n % 2]}\n" for n in range(12)
)
FRAMED = f"Report for May,,\nid,text,label\nint,str,category\n{ROWS}Total,12,all\n"


@pytest.mark.parametrize(
    ("options", "documents", "decided"),
    [
        ({}, 12, (1, 1, 1)),
        ({"extra_header_rows": 0}, 13, (1, 0, 1)),
        ({"total_rows": 0}, 13, (1, 1, 0)),
        ({"extra_header_rows": 3, "total_rows": 2}, 9, (1, 3, 2)),
        ({"skip_rows": 3, "header": False}, 12, (3, 0, 1)),
    ],
)
def test_rows_at_the_edges(tmp_path, options, documents, decided):
    (tmp_path / "report.csv").write_text(FRAMED)
    corpus = fsel.load(tmp_path / "report.csv", **options)
    assert len(corpus.labels) == documents
    assert tuple(map(corpus.decided, ("skip_rows", "extra_header_rows", "total_rows"))) == decided


def test_a_note_on_a_guess_names_its_flag(tmp_path):
    (tmp_path / "report.csv").write_text(FRAMED)
    notes = fsel.load(tmp_path / "report.csv").notes
    assert [note.split()[-1] for note in notes] == [
        "(--skip-rows).",
        "(--extra-header-rows).",
        "(--total-rows).",
    ]


def test_a_damaged_line_is_named_in_the_report_and_by_predict(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lines = f"id,text,label\n{ROWS}".replace("day", "café").encode().split(b"\n")
    lines[6] = lines[6].replace(b"the", b"th\xe9")
    (tmp_path / "damaged.csv").write_bytes(b"\n".join(lines))
    warning = "Line 7 of damaged.csv is not UTF-8"
    main(["report", "damaged.csv", "-o", "report.html", "--workers", "1"])
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert warning in report
    assert "words such as" not in report
    main(["train", "damaged.csv", "-o", "model.json", "--workers", "1"])
    capsys.readouterr()
    main(["predict", "model.json", "damaged.csv", "-o", "labelled.csv"])
    assert warning in capsys.readouterr().err


def test_a_test_file_may_have_one_class(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = support_messages(120)
    test = frame[90:][frame.label[90:] == frame.label[90]]
    frame[:90].to_csv("train.csv", index=False)
    test.to_csv("test.csv", index=False)
    corpus = fsel.load("train.csv")
    model = fsel.train(corpus, test="test.csv")
    assert model.held_out.accuracy == pytest.approx((model.predict(test.text) == test.label).mean())
    assert fsel.compare(fsel.vectorize(corpus), test=test).scores[0].truth.size == len(test)
    main(["compare", "train.csv", "--test", "test.csv", "--json", "--workers", "1"])
    assert f"the {len(test)} documents of test.csv" in json.loads(capsys.readouterr().out)["scored_on"]
    with pytest.raises(fsel.InputError, match="pass it as test"):
        fsel.load("test.csv")


@pytest.mark.parametrize(
    ("name", "cells", "splits"),
    [
        ("is_train", ["TRUE", "false"], ["train", "test"]),
        ("isTest", ["1.0", "0"], ["test", "train"]),
        ("in validation set", ["yes", "no"], ["validation", "train"]),
        ("held_out", ["t", "f"], ["test", "train"]),
        ("TRAINSET", ["Y", "N"], ["train", "test"]),
        ("train_test", ["1", "0"], ["", ""]),
        ("not_train", ["1", "0"], ["", ""]),
        ("split", ["1", "0"], ["", ""]),
    ],
)
def test_yes_and_no_split_only_under_a_name_that_says_which(name, cells, splits):
    assert list(splits_in_column(name, cells).values()) == splits


@pytest.mark.parametrize(
    "written",
    [
        "05/Mar/22",
        "5.mar.2022",
        "05MAR22",
        "Mar/05/22",
        "March 5, 22",
        "05/Mar/2022:00:00:00 +0000",
        "2022-Mar-05",
        "05-MAR-22 12.00.00.000000 AM",
        "Sat Mar 05 00:00:00 PST 2022",
    ],
)
def test_a_month_in_words(written):
    assert np.diff(read_dates("when", ["2022-03-01", written])) == 4 * 24 * 3600


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("text", "answer"),
        ("text", "solution.text"),
        ("message", "answer_text"),
        ("ticket.text", "reply.body"),
    ],
)
def test_a_reply_is_no_part_of_the_text(text, reply):
    frame = support_messages(30).rename(columns={"text": text})[[text, "label"]]
    frame[reply] = [
        f"We shall ring you back on day {'abcdefghij'[n % 10]}{'xyz'[n // 10]}" for n in range(30)
    ]
    assert fsel.load(frame).decided("text_column") == text


def test_a_test_file_loses_no_row_to_the_corpus_s_totals(tmp_path):
    (tmp_path / "train.csv").write_text(FRAMED)
    (tmp_path / "test.csv").write_text(f"Report for June,,\nid,text,label\n{ROWS}")
    matrix = fsel.vectorize(fsel.load(tmp_path / "train.csv", extra_header_rows=1, total_rows=1))
    assert fsel.compare(matrix, test=tmp_path / "test.csv").scores[0].truth.size == 12


def test_a_year_first_can_be_asked_for_with_a_month_in_words():
    assert np.diff(read_dates("when", ["22-Mar-13", "22-Mar-14"], "ymd")) == 24 * 3600
