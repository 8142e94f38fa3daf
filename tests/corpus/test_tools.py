"""The exports of this field's tools, written here from their documented layouts."""

import io
import json

import pyarrow as pa
import pytest
from pyarrow import parquet

import fsel
from tests.corpus.exports import LABELS, PAIRS, TEXTS, json_lines, pairs, read, table

DECOY = ["a", "b", "c"] * 4


def cats(label):
    return {name: float(name == label) for name in ("garden", "kitchen")}


def task(text, label):
    def answer(choice):
        return [{"from_name": "room", "type": "choices", "value": {"choices": [choice]}}]

    annotations = [{"was_cancelled": True, "result": answer("shed")}, {"result": answer(label)}]
    return {
        "data": {"body": text, "category": text[4]},
        "annotations": annotations,
        "predictions": [{"result": answer("shed")}],
    }


def hugging_face(feature, cells):
    stream = io.BytesIO()
    metadata = {"huggingface": json.dumps({"info": {"features": {"room": feature}}})}
    parquet.write_table(
        pa.table({"text": TEXTS, "category": DECOY, "room": cells}, metadata=metadata), stream
    )
    return stream.getvalue()


CLASS_LABEL = {"names": ["kitchen", "garden"], "_type": "ClassLabel"}
WITH_DECOY = [(decoy, *pair) for decoy, pair in zip(DECOY, PAIRS, strict=True)]
EXPORTS = {
    "fastText with a comma": "\n".join(f"__label__{label} , {text}" for text, label in PAIRS),
    "fastText with a tab": "\n".join(f"__label__{label}\t{text}" for text, label in PAIRS),
    "fastText, label last": "\n".join(f"{text} __label__{label}" for text, label in PAIRS),
    "fastText, two labels": "\n".join(f"__label__{label} __label__shed {text}" for text, label in PAIRS),
    "Orange": table(
        ("category", "Story", "Room"),
        ("d", "string", "kitchen garden"),
        ("", "meta", "class"),
        *WITH_DECOY,
        ("a", "nobody has labelled this one", "?"),
        delimiter="\t",
    ),
    "Orange in one row": table(("D#category", "mS#Story", "cD#Room"), *WITH_DECOY, delimiter="\t"),
    "Label Studio": json.dumps([task(*pair) for pair in PAIRS]),
    "Label Studio's CSV": table(
        ("annotation_id", "annotator", "created_at", "lead_time", "room", "text"),
        *((i, i % 3, "2024-03-01T10:00:00Z", i / 7, label, text) for i, (text, label) in enumerate(PAIRS)),
    ),
    "doccano": json_lines({"id": 1, "text": text, "label": [label], "Comments": []} for text, label in PAIRS),
    "doccano, earlier": json_lines(
        {"text": text, "annotations": [{"label": label, "user": 1}], "meta": {}} for text, label in PAIRS
    ),
    "Prodigy's choices": json_lines(
        {"text": text, "options": [{"id": "kitchen", "text": "Kitchen"}], "accept": [label], "answer": answer}
        for text, label, answer in [
            *((*pair, "accept") for pair in PAIRS),
            ("skip this one", "shed", "ignore"),
        ]
    ),
    "spaCy": json_lines({"text": text, "cats": cats(label)} for text, label in PAIRS),
    "spaCy's pairs": json.dumps([[text, {"cats": cats(label)}] for text, label in PAIRS]),
    "spaCy's paragraphs": json.dumps(
        [
            {
                "id": 0,
                "paragraphs": [
                    {"raw": text, "cats": [{"label": k, "value": v} for k, v in cats(label).items()]}
                ],
            }
            for text, label in PAIRS
        ]
    ),
    "Orange's choice of text": table(
        ("Title", "Story", "Room"),
        ("string", "string", "d"),
        ("meta", "meta include=True", "class"),
        *((f"the title of {text}", text, label) for text, label in PAIRS),
        delimiter="\t",
    ),
    "Hugging Face": hugging_face(CLASS_LABEL, [0, 1] * 6),
    "Hugging Face, lists": hugging_face({"feature": CLASS_LABEL, "_type": "Sequence"}, [[0], [1, 0]] * 6),
    "Weka with a text": "@relation r\n@attribute source {a,b,c}\n@attribute t string\n"
    "@attribute room {kitchen,garden}\n@data\n" + table(*WITH_DECOY, quotechar="'"),
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_exports(tool):
    corpus = read(EXPORTS[tool], multi_label="first")
    assert pairs(corpus) == PAIRS
    assert not corpus.decisions["label_column"].close


def test_prodigy_with_one_label_has_yes_and_no_as_classes():
    answers = ["accept", "reject"] * 6
    records = ({"text": t, "label": "kitchen", "answer": a} for t, a in zip(TEXTS, answers, strict=True))
    assert read(json_lines(records)).labels == answers


@pytest.mark.parametrize(
    ("names", "label", "is_close"),
    [
        ("room a_binarized class_binarized", "room", False),
        ("sentiment bread soil", "sentiment", False),
        ("bread soil @@class@@", "@@class@@", False),
        ("room bread soil", "soil", True),
    ],
)
def test_wekas_class_among_binary_terms(names, label, is_close):
    header = "".join(f"@attribute {name} {{0,1}}\n" for name in names.split())
    corpus = read(f"@relation r\n{header}@data\n1,0,1\n0,1,0\n1,1,0\n0,0,1\n")
    assert (corpus.decided("label_column"), bool(corpus.notes)) == (label, is_close)


def of(label):
    return [text for text, own in PAIRS if own == label]


def test_a_record_for_each_class():
    intents = [
        {"tag": label, "patterns": of(label), "responses": ["Thank you, we will see to it"]}
        for label in LABELS[:2]
    ]
    assert sorted(pairs(read(json.dumps({"intents": intents})))) == sorted(PAIRS)


FOLDERS = {
    "text files": {"kitchen.txt": of("kitchen"), "garden.txt": of("garden"), "README.md": ["Two", "rooms"]},
    "with splits": {
        f"{split}/{label}.txt": of(label)[rows]
        for split, rows in (("train", slice(4)), ("test", slice(4, None)))
        for label in ("kitchen", "garden")
    },
    "tables": {
        f"data/{label}.csv": ["id,text", *(f"7,{text}" for text in of(label))] for label in set(LABELS)
    },
    "parallel": {"x.txt": TEXTS, "y.txt": LABELS},
    "parallel with splits": {
        **{"train_text.txt": TEXTS[:8], "train_labels.txt": LABELS[:8], "mapping.txt": ["0 a", "1 b"]},
        **{"test_text.txt": TEXTS[8:], "test_labels.txt": LABELS[8:]},
    },
    "fastText with splits": {
        f"rooms.{split}": [f"__label__{label} {text}" for text, label in PAIRS[rows]]
        for split, rows in (("train", slice(8)), ("valid", slice(8, None)))
    },
}


def folder(path, files):
    for name, lines in files.items():
        (path / name).parent.mkdir(exist_ok=True)
        (path / name).write_text("\n".join(lines) + "\n")
    return path


@pytest.mark.parametrize("way", FOLDERS)
def test_several_files(tmp_path, way):
    corpus = fsel.load(folder(tmp_path, FOLDERS[way]))
    assert sorted(pairs(corpus)) == sorted(PAIRS)
    assert ("split" in corpus.columns) == ("splits" in way)


def test_labels_that_are_a_line_short_are_refused(tmp_path):
    with pytest.raises(fsel.InputError, match=r"labels\.txt has 11 lines, texts\.txt has 12"):
        fsel.load(folder(tmp_path, {"texts.txt": TEXTS, "labels.txt": LABELS[1:]}))


def test_loose_documents_are_no_classes(tmp_path):
    with pytest.raises(fsel.InputError, match="no class folders"):
        fsel.load(folder(tmp_path, {f"letter-{i}.txt": TEXTS[i : i + 2] for i in range(11)}))
