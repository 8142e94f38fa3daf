"""Exports as they come: which column, separator and layout a reader settles on."""

import json

import pandas as pd
import pytest

from fsel import InputError
from fsel.corpus.formats.any_format import read_bytes
from fsel.corpus.reading import ReadOptions

N = 40
TEXTS = [
    f"the {a} was {b} today"
    for a in ("soup", "match", "bread", "goal")
    for b in ["good", "bad", "late", "cold", "warm", "long", "odd", "new", "old", "fine"]
]
LABELS = ["food", "sport"] * (N // 2)
DATES = [f"2024-01-0{i % 3 + 1}" for i in range(N)]
PAIRS = list(zip(TEXTS, LABELS, strict=True))
RECORDS = [{"text": text, "label": label} for text, label in PAIRS]


def read(data, name="file"):
    return read_bytes(name, data if isinstance(data, bytes) else data.encode(), ReadOptions())


@pytest.mark.parametrize(
    ("columns", "text", "label"),
    [
        ({"review": TEXTS, "rating": [1, 2, 3, 4] * 10, "date": DATES}, "review", "rating"),
        ({"ProductId": ["p1", "p2"] * 20, "Score": [1, 3, 5, 5] * 10, "Text": TEXTS}, "Text", "Score"),
        (
            {"airline_sentiment": ["a", "b", "c", "c"] * 10, "text": TEXTS, "shared": [True, False] * 20},
            "text",
            "airline_sentiment",
        ),
        (
            {
                "Agent": [f"Ann {c} Lee" for c in range(N)],
                "message": ["no milk", "late goal"] * 20,
                "intent": LABELS,
            },
            "message",
            "intent",
        ),
        (
            {"id": range(N), "message": ["milk", "goal"] * 20, "rating": range(N), "label": LABELS},
            "message",
            "label",
        ),
        ({"text": TEXTS, "Labels": "", "Issue Type": LABELS}, "text", "Issue Type"),
        (
            {"comment": ["see the note above"] + [""] * 39, "description": TEXTS, "category": LABELS},
            "description",
            "category",
        ),
        (
            {"Describe your issue in a few words": TEXTS, "Team": LABELS},
            "Describe your issue in a few words",
            "Team",
        ),
        ({0: TEXTS, 1: [0, 1] * 20}, "0", "1"),
        ({"kind": LABELS, "headline": [f"{text} | News" for text in TEXTS]}, "headline", "kind"),
    ],
)
def test_columns(columns, text, label):
    corpus = read(pd.DataFrame(columns).to_csv(index=False))
    assert (
        corpus.decisions["text_column"].value,
        corpus.decisions["label_column"].value,
        len(corpus.labels),
    ) == (text, label, N)


@pytest.mark.parametrize(
    "content",
    [
        {"train": [RECORDS[0] | {"note": "x"}, *RECORDS[1:30]], "test": RECORDS[30:]},
        {"train": PAIRS[:30], "test": PAIRS[30:]},
        {"X": TEXTS, "y": LABELS, "names": ["food", "sport"]},
        {
            "took": 3,
            "hits": {"total": N, "hits": [{"_source": record} for record in RECORDS]},
            "shards": {"n": 1},
        },
        [[text, [label]] for text, label in PAIRS],
        {
            name: {f"d{i}": cell for i, cell in enumerate(cells)}
            for name, cells in (("Aussage", TEXTS), ("Gruppe", LABELS))
        },
        {
            name: [{"text": text, "lang": "en"} for text, label in PAIRS if label == name]
            for name in ("food", "sport")
        },
    ],
)
def test_json_layouts(content):
    corpus = read(json.dumps(content))
    assert sorted(zip(corpus.texts, corpus.labels, strict=True)) == sorted(PAIRS)


def test_stray_quotes_swallow_no_rows_but_real_line_breaks_stay():
    texts = [*TEXTS[:3], '"best soup', *TEXTS[4:9], 'he is 6 foot 2"', *TEXTS[10:]]
    assert (
        read(
            "label,text\n" + "".join(f"{label},{text}\n" for label, text in zip(LABELS, texts, strict=True))
        ).texts
        == texts
    )
    texts = ["one two\n\tthree four", *TEXTS[1:]]
    assert read(pd.DataFrame({"label": LABELS, "text": texts}).to_csv(sep="\t", index=False)).texts == texts


def test_four_rows_of_cp1252():
    rows = (
        "naïve café £5,food\nwarm bread and soup,food\nthe striker scored,sport\nthe keeper saved it,sport\n"
    )
    corpus = read(f"text,label\n{rows}".encode("cp1252"))
    assert corpus.texts[0] == "naïve café £5"
    assert "read as cp1252" in corpus.notes[0]
    assert "such as “naïve”, “café” and “£5,food”" in corpus.notes[0]


def test_a_broken_utf8_character_shows_in_the_note_and_the_advice_leads_to_its_line():
    data = "text,label\nхорошая погода,a\nсветит солнце,b\n".encode() + b"cut \xd0,a\n"
    assert "set the encoding" in read(data).notes[0]
    with pytest.raises(InputError, match="Line 4 is not valid utf-8"):
        read_bytes("file", data, ReadOptions(encoding="utf-8"))


def test_1_and_1_point_0_are_one_class():
    assert read("text,label\nred tea,1\nhot tea,1.0\nown goal,0\nlate goal,0\n").classes == {"0": 2, "1": 2}


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "iso2022_jp"])
def test_japanese_encodings(encoding):
    rows = "今日は天気がいいですね,a\nサッカーの試合に勝ちました,b\n" * 3
    assert read(f"text,label\n{rows}".encode(encoding)).texts[0] == "今日は天気がいいですね"
