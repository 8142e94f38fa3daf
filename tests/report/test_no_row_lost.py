"""`fsel predict` gives back every row that `fsel.load` reads, with every cell as it was."""

import csv
import json
from datetime import datetime
from io import StringIO

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from pyarrow import parquet

import fsel
from fsel.cli import main
from fsel.corpus.detect import sampling
from fsel.corpus.formats.any_format import read_bytes
from fsel.corpus.reading import ReadOptions
from fsel.csv_files import inert
from fsel.report.labelled import label_upload
from fsel.study.sources import Upload


@pytest.fixture(scope="module")
def model(samples):
    return fsel.train(fsel.vectorize(fsel.load(samples / "file-per-class")))


@pytest.fixture
def predict(model, tmp_path):
    def run(path, *flags, output="out.jsonl"):
        model.save(tmp_path / "model.json")
        status = main(
            ["predict", str(tmp_path / "model.json"), str(path), "-o", str(tmp_path / output), *flags]
        )
        if status or output != "out.jsonl":
            return status
        return [json.loads(line) for line in (tmp_path / output).read_bytes().splitlines()]

    return run


def own_cells(model, name, data):
    lines = label_upload(model, Upload(name, data), ReadOptions(), ".jsonl").data.splitlines()
    return [list(json.loads(line).values())[:-3] for line in lines]


PIECES = [
    "the oven",
    "a hose",
    "is warm",
    "café",
    ",",
    ";",
    '"',
    '"Hi" he said',
    "\n",
    "=1+1",
    "it's",
    "#",
    "-5",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(lambda own: " ".join(own) + " ok now")


@settings(max_examples=200)
@given(
    texts=st.lists(TEXTS, min_size=6, max_size=14),
    order=st.permutations(["text", "label", "id"]),
    separator=st.sampled_from(",;\t|"),
    is_quoted=st.booleans(),
    top=st.sampled_from(["", "{header}", "Export of March\n\n{header}", "```csv\n{header}"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_file_that_load_reads_comes_back_row_for_row(
    model, texts, order, separator, is_quoted, top, encoding
):
    rows = [
        {"text": text, "label": ("kitchen", "garden")[i % 2], "id": f"{i:03}"} for i, text in enumerate(texts)
    ]
    cells = [[row[name] for name in order] for row in rows]
    csv.writer(body := StringIO(), delimiter=separator, lineterminator="\n").writerows(cells)
    lines = body.getvalue() if is_quoted else "".join(separator.join(row) + "\n" for row in cells)
    whole = top.format(header=separator.join(order) + "\n") + lines + ("```\n" if "`" in top else "")
    try:
        corpus = read_bytes("rows.csv", whole.encode(encoding), ReadOptions())
    except fsel.InputError:
        assume(False)

    labelled = own_cells(model, "rows.csv", whole.encode(encoding))
    unread = iter(labelled)  # a corpus leaves out the rows that lack a text or a label
    assert all(any(text in map(str.strip, row) for row in unread) for text in corpus.texts), (
        corpus.texts,
        labelled,
    )
    if is_quoted:
        assert labelled == cells


def test_stray_quotes_far_apart_cost_no_row(model, monkeypatch):
    monkeypatch.setattr(sampling, "MOST", 300)
    texts = [f"the oven is warm number {i}" for i in range(10_003)]
    texts[50], texts[9_000] = '"Hi" he said', '"an open quote'
    data = "text,label\n" + "".join(f"{text},{'ab'[i % 2]}\n" for i, text in enumerate(texts))
    assert read_bytes("rows.csv", data.encode(), ReadOptions()).texts == texts
    assert [row[0] for row in own_cells(model, "rows.csv", data.encode())] == texts


@pytest.mark.parametrize(
    "name",
    [
        *["orange.tab", "survey-three-headers.csv", "unquoted-commas.csv", "commas-then-blank.csv"],
        *["metadata-rows.csv", "single-quotes.csv", "at-separator.txt", "label-then-text.label"],
        *["bom-title-row.csv", "excel-semicolon.csv", "old-excel.xls", "fasttext.txt", "file-per-class"],
        *["parallel-files", "eleven-months", "unnamed-last-column.csv", "unnamed-last-column-spill.csv"],
    ],
)
def test_a_sample_gives_the_rows_that_training_reads(predict, samples, name):
    texts = fsel.load(samples / name).texts
    assert all(text in row.values() for text, row in zip(texts, predict(samples / name), strict=True))


def test_a_mark_in_an_unnamed_last_column_stays_there(predict, samples):
    row = predict(samples / "unnamed-last-column-spill.csv")[8]
    assert list(row.values())[:4] == ["kitchen", "the oven door is warm", "508", "redo"]


@pytest.mark.parametrize("flags", [[], ["--separator", "none"]])
@pytest.mark.parametrize("name", ["lines-with-quotes.txt", "short-first-line.txt", "hash-first-line.txt"])
def test_every_line_of_a_text_file_is_a_row(predict, samples, name, flags):
    rows = predict(samples / name, *flags)
    assert [row["column 1"] for row in rows] == (samples / name).read_text().splitlines()


def test_one_record_is_one_row_and_a_given_label_is_plain(predict, samples):
    (row,) = predict(samples / "one-record.jsonl")
    assert (row["id"], row["tags"], row["text"][:11]) == (7, ["a", "b"], "compute the")
    assert predict(samples / "fasttext-to-label.txt")[0]["label"] == "kitchen"


@pytest.mark.parametrize("name", ["int96-dates.parquet", "date-past-9999.parquet"])
def test_a_far_date_comes_back(predict, samples, name):
    dates = parquet.read_table(samples / name, coerce_int96_timestamp_unit="us")
    (column,) = (field.name for field in dates.schema if pa.types.is_temporal(field.type))
    days = [written.split()[0] for written in dates[column].cast("string").to_pylist()]
    assert [row[column].split()[0] for row in predict(samples / name)] == days


@pytest.mark.parametrize(
    "cell",
    [
        "-10,50",
        "-1.200,00",
        "-5%",
        "-12",
        "-",
        "+44 20 7946 0000",
        "-$5.00",
        "-5 €",
        "-1e-3",
        "-.5",
        "-3 EUR",
        "-R$ 5,00",
        "-5 kr",
        "+3.2pp",
        "-5°C",
    ],
)
def test_a_signed_number_is_no_formula(cell):
    assert inert(cell) == cell


@pytest.mark.parametrize(
    "cell",
    ["-1+1", "-2+3+cmd|' /C calc'!A0", "+1-555-0100", "-SUM(1)", "-A1", "-R$5", "-5 A1", "=5", "@5", "\t5"],
)
def test_what_a_spreadsheet_would_work_out_gets_an_apostrophe(cell):
    assert inert(cell) == f"'{cell}"


TYPED = pd.DataFrame(
    {
        "text": ["=1+1 the kettle", "@shop the hedge", "#N/A"],
        "code": ["007", "-5", "1e5"],
        "amount": [-10.5, 3.0, 7.25],
        "when": [datetime(2024, 3, day, 9, 30) for day in (1, 2, 3)],
    }
)


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        (".xlsx", lambda path: pd.read_excel(path, dtype={"code": str}, keep_default_na=False)),
        (".parquet", pd.read_parquet),
        (
            ".jsonl",
            lambda path: pd.read_json(path, lines=True, dtype=False).astype({"when": "datetime64[us]"}),
        ),
    ],
)
def test_a_format_with_types_keeps_them_and_needs_no_apostrophe(predict, model, tmp_path, suffix, read):
    TYPED.to_parquet(tmp_path / "rows.parquet")
    assert predict(tmp_path / "rows.parquet", output=f"typed{suffix}") == 0
    rows = read(tmp_path / f"typed{suffix}")
    assert rows[TYPED.columns].to_dict("list") == TYPED.to_dict("list")
    assert rows.label.tolist() == model.predict(TYPED.text).tolist()
    assert rows.confidence.dtype == float


def test_a_workbook_has_no_formula_and_refuses_what_it_would_cut(predict, tmp_path, capsys):
    (tmp_path / "rows.csv").write_text("text,=note\n=1+1 the oven,a bell \a\nthe hose,x\n")
    assert predict(tmp_path / "rows.csv", "--encoding", "utf-8", output="out.xlsx") == 0
    header, first, _ = load_workbook(tmp_path / "out.xlsx").active.iter_rows(max_col=2)
    assert {cell.data_type for cell in header + first} == {"s"}
    assert first[1].value == "a bell _x0007_"  # as Excel writes it
    (tmp_path / "rows.csv").write_text("text\n" + "oven " * 7_000)
    assert predict(tmp_path / "rows.csv", output="out.xlsx") == 2
    assert "32,767 characters" in capsys.readouterr().err


def test_two_fields_that_flatten_to_one_name_both_stay(model):
    line = b'{"text": "a hose", "a.b": 1, "a": {"b": 2}}\n'
    assert own_cells(model, "a.jsonl", 2 * line) == 2 * [["a hose", 1, 2]]


def test_a_repeated_column_stays_when_its_numbered_name_is_taken_too(model):
    data = b"text,a,a (4),a\na hose,x,y,z\n"
    assert own_cells(model, "a.csv", data) == [["a hose", "x", "y", "z"]]


def test_a_formula_that_was_never_calculated_is_named(model, tmp_path):
    book = Workbook()
    for row in (["text", "length"], ["the oven is warm", "=LEN(A2)"], ["a hose", 6]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    upload = Upload("a.xlsx", (tmp_path / "a.xlsx").read_bytes())
    assert "under “length” have no values" in label_upload(model, upload, ReadOptions()).notes[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("may.csv", "id,text,city\n1,a hose,Rome\n", "only one of april.csv and may.csv has “city”"),
        ("may.csv", "id,text\n", "may.csv has a header but no rows"),
        ("may.jsonl", '{"text": "a"}\n{"text": "b\n{"text": "c"}\n', "In may.jsonl: Line 3"),
        ("may.jsonl", '{"text": "a"}\n{"text": "b\n{"text": "c"}\n', "the record that starts in line 2"),
    ],
)
def test_the_file_at_fault_in_a_folder_is_named(name, content, message, predict, tmp_path, capsys):
    (tmp_path / "months").mkdir()
    (tmp_path / "months/april.csv").write_text("id,text\n1,the oven is warm\n2,a hose\n")
    (tmp_path / "months" / name).write_text(content)
    assert predict(tmp_path / "months") == 2
    assert message in capsys.readouterr().err


def test_signed_amounts_come_back_as_they_were(predict, samples, tmp_path):
    assert predict(samples / "signed-amounts.csv", output="out.csv") == 0
    given = pd.read_csv(samples / "signed-amounts.csv", sep=";", dtype=str)
    assert pd.read_csv(tmp_path / "out.csv", dtype=str).amount.tolist() == given.amount.tolist()
