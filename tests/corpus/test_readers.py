import bz2
import csv
import gzip
import io
import json
import pickle
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

import fsel
from fsel.corpus import limits
from fsel.corpus.formats.any_format import read_bytes
from fsel.corpus.reading import ReadOptions

TEXTS = ["The café roasts beans", "Bread, butter and soup", 'A "late" goal; at last', "The keeper saved it"]
LABELS = ["food", "food", "sport", "sport"]
FRAME = pd.DataFrame({"text": TEXTS, "label": LABELS})
FILES = {f"{label}/{i}.txt": text.encode() for i, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))}


def read(data, name="file", **options):
    return read_bytes(name, data.encode() if isinstance(data, str) else data, ReadOptions(**options))


def written(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def zipped(files):
    def write(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)

    return written(write)


def tarred(files):
    def write(stream):
        with tarfile.open(fileobj=stream, mode="w:gz") as archive:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))

    return written(write)


def workbook(stream):
    with pd.ExcelWriter(stream) as book:
        pd.DataFrame({"Read me": ["Exported on Monday"]}).to_excel(book, sheet_name="Notes", index=False)
        FRAME.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)


CSV = FRAME.to_csv(index=False)
WAYS = {
    "csv": CSV,
    "with an index": FRAME.to_csv(),
    "no header": FRAME.to_csv(index=False, header=False),
    "label first, tabs, no header": FRAME[["label", "text"]].to_csv(index=False, header=False, sep="\t"),
    "unknown names": FRAME.set_axis(["Beitrag", "Rubrik"], axis=1)
    .assign(Nr=range(4))
    .to_csv(index=False, sep=";"),
    "utf-16": CSV.encode("utf-16"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "sep line": "sep=|\n" + FRAME.to_csv(index=False, sep="|"),
    "title rows": "Report,\n# Exported: 1 May, 9:00\n\n" + CSV,
    "two exports joined": FRAME[:2].to_csv(index=False) + FRAME[2:].to_csv(index=False),
    "backslashes": FRAME.to_csv(index=False, doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(CSV.encode(), 5),
    "zipped table": zipped({"export/data.csv": CSV, "__MACOSX/._data.csv": "x"}),
    "excel": written(workbook),
    "parquet": written(FRAME.to_parquet),
    "json lines": FRAME.to_json(orient="records", lines=True),
    **{
        f"json {how}": FRAME.to_json(orient=how)
        for how in ("records", "columns", "index", "split", "table", "values")
    },
    "json lists": json.dumps(FRAME.to_dict("list")),
    "json by class": json.dumps({"food": TEXTS[:2], "sport": TEXTS[2:]}),
    "json nested": json.dumps(
        {"items": [{"id": i, "post": {"text": TEXTS[i]}, "label": LABELS[i]} for i in range(4)]}
    ),
    "zip": zipped(
        {f"corpus/{name}": data for name, data in FILES.items()} | {"corpus/food/.DS_Store": b"\0"}
    ),
    "tar with splits": tarred(
        {f"./{'test' if name < 'g' else 'train'}/{name}": data for name, data in FILES.items()}
    ),
    "arff": "% c\n@RELATION r\n@ATTRIBUTE 'the text' STRING\n@attribute c {food, sport}\n@data\n"
    + "".join(f"'{text}', {label}\n" for text, label in zip(TEXTS, LABELS, strict=True)),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_gives_the_same_corpus(way):
    corpus = read(WAYS[way])
    assert (corpus.texts, corpus.labels) == (TEXTS, LABELS)


def test_a_folder_with_mixed_encodings_and_strays(tmp_path):
    for name, data in (
        FILES | {"food/0.txt": TEXTS[0].encode("cp1252"), "README": b"hi", "food/x.pdf": b"%PDF-1"}
    ).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    corpus = fsel.load(tmp_path)
    assert (corpus.texts, corpus.labels) == (TEXTS, LABELS)
    assert "README" in corpus.notes[0]
    assert "food/x.pdf" in corpus.notes[-1]


COUNTS = [[2, 0, 1.5], [1, 0, 0], [0, 3, 0], [0, 1, 1]]
ARFF = (
    "@relation r\n@attribute goal numeric\n@attribute class real\n@attribute 'a b' integer\n@attribute "
    "kind {food,sport}\n@data\n"
)
MATRICES = {
    "table": "id,goal,class,a b,kind\n1,2,0,1.5,food\n2,1,,0,food\n3,0,3,0,sport\n4,0,1,1,sport\n",
    "decimal commas": "kind;goal;class;a b\nfood;2;0;1,5\nfood;1;0;0\nsport;0;3;0\nsport;0;1;1\n",
    "dense arff": ARFF + "2,0,1.5,food\n1,?,0,food % note\n0,3,0,sport,{2}\n0,1,1,'sport'\n",
    "sparse arff": ARFF + "{0 2, 2 1.5}\n{0 1}\n{1 3,3 sport}\n{1 1,2 1,3 'sport'}\n",
}


@pytest.mark.parametrize("way", MATRICES)
def test_ready_made_matrices(way):
    corpus = read(MATRICES[way])
    assert (corpus.texts, corpus.terms, corpus.labels) == (None, ["goal", "class", "a b"], LABELS)
    assert corpus.X.toarray().tolist() == COUNTS


def test_a_stray_quote_in_a_tsv_swallows_no_rows():
    texts = ['"Quoted start of one', "Plain text here", 'It is 12 inches or 12"', "More plain text"]
    assert (
        read("".join(f"{label}\t{text}\n" for label, text in zip(LABELS, texts, strict=True))).texts == texts
    )


def test_overrides():
    table = "a,b,c\n" + "".join(f"first text {i},other words {i},{'xy'[i % 2]}\n" for i in range(4))
    assert read(table, text_column="A", label_column="c").texts[0] == "first text 0"
    assert read("junk;x\nu v;a\nw x;b\ny z;a\n", skip_rows=1, header=False, separator=";").labels == [
        "a",
        "b",
        "a",
    ]
    assert read(CSV.encode("mac_roman"), encoding="mac_roman").texts == TEXTS


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        ("", {}, "is empty"),
        ("text,label\n", {}, "no rows of data"),
        ("just one column\nof words\n", {}, "Only one column"),
        (CSV + '"never closed,food\nmore, text,sport\n', {}, "opens in line 6"),
        (CSV + "too,many,fields,here\n", {}, "Line 6 has 4 fields"),
        (FRAME.assign(id=range(4)).to_csv(index=False), {"label_column": "id"}, "“id”.*look like IDs"),
        (CSV, {"text_column": "body"}, "no column “body”. The columns are “text” and “label”"),
        (CSV, {"encoding": "ascii"}, "Line 2 is not valid ascii"),
        (CSV, {"encoding": "rot13"}, "Unknown encoding"),
        ('{"text": "a", "label": "b"}\n{"text": oops}', {}, "Line 2, column 10"),
        ("1 1:1\n2 2:1\n1 1:2\n2 3:x\n", {}, "“3:x” in line 4"),
        ("1 1:1\n2 2:1\n1 1:2\n2 3:nan\n", {}, "not a finite number in line 4"),
        (ARFF + "1,2,food\n", {}, "Line 7 has 3 values for 4"),
        (ARFF + "{9 1}\n", {}, "Line 7 is not a sparse row"),
        (MATRICES["decimal commas"].replace("1,5", "1,500"), {}, "“1,500” in line 2"),
        (MATRICES["decimal commas"].replace(";3;", ";1.200;"), {}, "“1.200” in line 4"),
        (pickle.dumps(FRAME), {}, "pickle"),
        (WAYS["zip"][:-30], {}, "damaged"),
        (WAYS["tar with splits"][:-60], {}, "damaged"),
        (WAYS["parquet"][:-30], {}, "damaged"),
        (zipped({"a.txt": "x", "b.txt": "y"}), {}, "no class folders"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_bad_input_names_the_cause(data, options, words):
    with pytest.raises(fsel.InputError, match=words):
        read(data, **options)


@pytest.mark.parametrize(
    ("limit", "value", "ways"),
    [
        ("MAX_FILE_BYTES", 50, ["csv"]),
        ("MAX_UNPACKED_BYTES", 50, ["gzip", "zip", "tar with splits", "excel", "parquet"]),
        ("MAX_DOCUMENTS", 2, ["csv", "json lines", "parquet", "zip", "arff", "excel"]),
        ("MAX_CLASSES", 1, ["csv"]),
    ],
)
def test_limits(monkeypatch, limit, value, ways):
    monkeypatch.setattr(limits, limit, value)
    for way in ways:
        with pytest.raises(fsel.InputError, match="limit"):
            read(WAYS[way])


awkward = st.text(st.sampled_from(list("ab é天,;|\t\n\"'\\%{}#=")), max_size=20).map(
    lambda middle: f"word {middle} end"
)
documents = st.lists(awkward, min_size=4, max_size=10)


def labels_for(texts):
    return [("NA", "x y")[i % 2] for i in range(len(texts))]


@given(
    documents,
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_what_the_csv_module_writes_is_read_back(texts, separator, quoting, encoding, label_first):
    rows = [("text", "label"), *zip(texts, labels_for(texts), strict=True)]
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, quoting=quoting).writerows(
        row[::-1] if label_first else row for row in rows
    )
    corpus = read(stream.getvalue().encode(encoding))
    assert (corpus.texts, corpus.labels) == (texts, labels_for(texts))


@given(documents)
def test_arff_strings_and_json_are_read_back(texts):
    pairs = list(zip(texts, labels_for(texts), strict=True))
    arff = "@relation r\n@attribute t string\n@attribute c {NA,'x y'}\n@data\n" + "".join(
        f"{t!r},{c!r}\n" for t, c in pairs
    )
    for data in (arff, "\n".join(json.dumps({"text": t, "label": c}) for t, c in pairs)):
        assert (read(data).texts, read(data).labels) == (texts, labels_for(texts))


@given(st.integers(0, 10_000), st.booleans())
def test_what_sklearn_writes_as_svmlight_is_read_back(seed, zero_based):
    X = np.random.default_rng(seed).poisson(0.5, (8, 5)) / 4 + np.eye(8, 5)
    corpus = read(
        written(lambda stream: dump_svmlight_file(X, [1, -1] * 4, stream, zero_based=zero_based, comment="x"))
    )
    assert (corpus.X.toarray().tolist(), corpus.labels) == (X.tolist(), ["1", "-1"] * 4)


@pytest.mark.parametrize("way", [*WAYS, *MATRICES])
@given(data=st.data())
def test_damage_never_gives_a_traceback(way, data):
    whole = (WAYS | MATRICES)[way]
    whole = whole.encode() if isinstance(whole, str) else whole
    start = data.draw(st.integers(0, len(whole)))
    patch = data.draw(
        st.binary(max_size=3) | st.sampled_from([b'"', b"\n", b",", b"{", b"[", b"null", b"[]", b"{}"])
    )
    try:
        corpus = read(whole[:start] + patch + whole[start + data.draw(st.integers(0, 30)) :])
    except fsel.InputError as error:
        assert len(str(error)) > 20
    else:
        assert len(corpus.labels) == (len(corpus.texts) if corpus.texts else corpus.X.shape[0])


@pytest.mark.parametrize("asked", ["topic", "Topic"])
def test_an_arff_label_among_hundreds_of_terms_can_be_named(asked):
    attributes = [f"w{i} numeric" for i in range(300)]
    attributes[150] = "topic {a,b}"
    header = "".join(f"@attribute {attribute}\n" for attribute in attributes)
    arff = f"@relation r\n{header}@data\n{{0 1, 150 a}}\n{{1 2, 150 b}}\n"
    assert read(arff, label_column=asked).labels == ["a", "b"]
