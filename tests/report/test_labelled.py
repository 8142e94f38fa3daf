"""`fsel predict`: the same rows back, whatever the format."""

import csv
import gzip
import json
import zipfile
from io import BytesIO

import pandas as pd
import pytest

import fsel
from fsel.cli import main
from fsel.corpus.formats import streams
from fsel.corpus.formats.unlabelled import file_batches
from fsel.corpus.reading import ReadOptions
from fsel.model.labelling import new_log
from fsel.report.labelled import label_upload
from fsel.study.sources import Upload

ROWS = pd.DataFrame(
    {
        "id": ["007", "1e5", "009", "010", "NA"],
        "details": [
            "My card, the new one, expired",
            "",
            'A "refund", please; the café said so',
            "",
            "Nothing we know of",
        ],
        "amount": ["1,50", "", "-3", "", " 2.0"],
    }
)
ROWS.iloc[3] = ""
LABELS = ["card", "", "refund", ""]


@pytest.fixture(scope="module")
def model_file(messages, tmp_path_factory):
    fsel.train(messages).save(path := tmp_path_factory.mktemp("model") / "model.json")
    return path


@pytest.fixture
def predict(model_file, tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "BATCH_ROWS", 5)

    def run(name, data, *flags, model=model_file):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        if main(["predict", str(model), str(tmp_path / name), "-o", str(tmp_path / "out.csv"), *flags]):
            return None
        with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as stream:
            return list(csv.reader(stream))

    return run


def written(method, rows, **options):
    getattr(rows, method)(stream := BytesIO(), index=False, **options)
    return stream.getvalue()


def zipped(files):
    with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


MANY = pd.concat([ROWS] * 3)
FILES = {
    "plain.csv": written("to_csv", MANY),
    "excel.csv": written("to_csv", MANY, sep=";", encoding="cp1252", lineterminator="\r\n"),
    "titled.csv": b"sep=,\nExport of March\n\n" + written("to_csv", MANY),
    "noted.csv": b"Exported,today\nBy,Ann\n" + written("to_csv", MANY) + b"  \n",
    "fenced.csv": b"```csv\n" + written("to_csv", MANY) + b"```\n",
    "unicode.txt": MANY.to_csv(sep="\t", index=False).encode("utf-16"),
    "packed.csv.gz": gzip.compress(written("to_csv", MANY)),
    "packed.zip": zipped({"rows.csv": written("to_csv", MANY)}),
    "sheet.xlsx": written("to_excel", MANY),
    "rows.parquet": written("to_parquet", MANY),
    "lines.jsonl": MANY.to_json(orient="records", lines=True),
    "list.json": MANY.to_json(orient="records", indent=1),
    "columns.json": json.dumps(MANY.to_dict("list")),
}


@pytest.mark.parametrize("name", FILES)
def test_every_row_and_column_comes_back_as_it_was(predict, name):
    header, *rows = predict(name, FILES[name])
    assert header == ["id", "details", "amount", "label", "confidence", "deciding_words"]
    assert [row[:3] for row in rows] == MANY.to_numpy().tolist()
    assert [row[3] for row in rows[5:9]] == LABELS
    assert (set(rows[0][5].split(", ")), rows[1][4:]) == ({"card", "expired"}, ["", "(blank text)"])
    assert rows[4][4:] == ["0.0000", "(none of the model's terms: a guess)"]


@pytest.mark.parametrize("header", ["", "text\n", "March\n\nMessage\n"])
def test_a_text_a_line_keeps_its_commas_quotes_and_blanks(predict, header):
    lines = [
        '"My card" has expired, sadly, today',
        "",
        "I would like a refund from the shop",
        "Yes, a wire transfer abroad",
    ]
    _, *rows = predict("lines.txt", header + "\n".join(lines) + "\n\n")
    assert [row[:2] for row in rows] == [
        list(pair) for pair in zip(lines, ["card", "", "refund", "transfer"], strict=True)
    ]


def test_a_zip_of_texts_and_a_list_of_texts(predict):
    assert [row[::2][:2] for row in predict("a.zip", zipped({"a.txt": "card", "b.txt": "refund"}))[1:]] == [
        ["a.txt", "card"],
        ["b.txt", "refund"],
    ]
    assert [row[1] for row in predict("a.json", '["card", null, "refund"]')[1:]] == ["card", "", "refund"]


def test_text_stays_text_and_a_column_called_label_stays_too(predict):
    data = 'text,label,=cmd\n"=HYPERLINK(""x"") card",old,@sum\n"line one\r\nrefund",-5, +x\n'
    header, first, second = predict("a.csv", data)
    assert header[:4] == ["text", "label", "'=cmd", "predicted_label"]
    assert first[:4] == ['\'=HYPERLINK("x") card', "old", "'@sum", "card"]
    assert second[:4] == ["line one\r\nrefund", "-5", "' +x", "refund"]


def test_an_encoding_that_shows_only_late_in_a_large_file(predict, monkeypatch):
    monkeypatch.setattr(streams, "BATCH_ROWS", 10_000)
    late = "Le café a refusé ma carte, c'est très gênant"
    data = ("id\ttext\n" + "1\tmy card has expired\n" * 30_000 + f"2\t{late}\n").encode("cp1252")
    assert predict("late.tsv", data)[-1][:2] == ["2", late]


@pytest.mark.slow
def test_a_large_file_is_read_a_little_at_a_time(model_file):
    stream = BytesIO(b"text,id\n" + b'"my card,\nagain",1\n' * 200_000)
    log = new_log(fsel.load_model(model_file), "large.csv", ReadOptions())
    first = next(batches := file_batches(stream, log))
    assert (len(first.places), first.columns["text"][-1]) == (10_000, "my card,\nagain")
    assert stream.tell() < 600_000
    assert sum(len(batch.places) for batch in batches) == 190_000


def test_counts_for_a_model_of_counts(predict, toy, tmp_path):
    fsel.train(toy, fef="s").save(path := tmp_path / "toy.json")
    expected = fsel.load_model(path).predict(["w8", "w2 w6"]).tolist()
    assert [row[4] for row in predict("a.csv", "id,w8,w6,w2\nx,1,0,0\ny,,1,1\n", model=path)[1:]] == expected
    sparse = (
        "@relation r\n@attribute w2 real\n@attribute w6 real\n@attribute w8 real\n@attribute class {A,B}\n"
    )
    assert [
        row[3] for row in predict("a.arff", sparse + "@data\n{2 1, 3 ?}\n1,1,0,?\n", model=path)[1:]
    ] == expected


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "text,id\n" + "card,1\n" * 20 + "yes, a card,2\n", "Line 22 has 3 fields"),
        ("a.csv", "text,id\n" + '"my card, again",1\n' * 60_000 + '"open,2\ncard,3\n', "line 60002"),
        ("a.csv", "id,amount\n1,2\n3,4\n", "Choose the text column"),
        ("a.csv.gz", gzip.compress(b"text\n" + b"card\n" * 300_000)[:-900], "cut short"),
        ("a.parquet", FILES["rows.parquet"][:-20], "cut short"),
        ("a.jsonl", '{"text": "card"}\n{"text": \n', "not valid JSON"),
        ("a.svm", "1 1:2 3:1\n", "trained on texts"),
        ("a.pdf", "%PDF-1.4", "PDF"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_a_message_and_leaves_the_old_output(
    predict, tmp_path, capsys, monkeypatch, name, data, words
):
    monkeypatch.setattr(streams, "BATCH_ROWS", 10_000)
    (tmp_path / "out.csv").write_text("yesterday's")
    assert predict(name, data) is None
    assert words in capsys.readouterr().err
    assert (tmp_path / "out.csv").read_text() == "yesterday's"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out.csv"}


@pytest.mark.parametrize(("name", "flags"), [("a.txt", []), ("a.csv", ["--separator", "none"])])
def test_lines_that_all_have_a_comma(predict, name, flags):
    lines = ["Hello, my card has not arrived", "What about my refund, please", "Hi, a transfer"]
    assert [row[0] for row in predict(name, "\n".join(lines), *flags)[1:]] == lines


def test_the_page_keeps_to_the_limits_of_a_corpus(model_file, monkeypatch):
    model, upload = fsel.load_model(model_file), Upload("rows.csv.gz", FILES["packed.csv.gz"])
    assert label_upload(model, upload, ReadOptions()).tally.rows == 15
    monkeypatch.setattr("fsel.corpus.limits.MAX_DOCUMENTS", 10)
    with pytest.raises(fsel.InputError, match="use fsel predict"):
        label_upload(model, upload, ReadOptions())
    monkeypatch.setattr("fsel.corpus.limits.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(fsel.InputError, match="Unpacked"):
        label_upload(model, upload, ReadOptions())
