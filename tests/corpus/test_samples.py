import os
from pathlib import Path

import pytest

import fsel


@pytest.mark.parametrize(
    "name",
    [
        "excel-semicolon.csv",
        "old-excel.xls",
        "bom-title-row.csv",
        "label-spelling.csv",
        "blank-cells.csv",
        "unquoted-commas.csv",
        "multi-label.jsonl",
    ],
)
def test_the_same_documents_as_clean(samples, name):
    clean, other = fsel.load(samples / "clean.csv"), fsel.load(samples / name)
    assert clean.texts[0] == "The café roasts coffee beans daily"
    assert (other.texts, other.labels) == (clean.texts, ["food"] * 4 + ["sport"] * 4)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("label-spelling.csv", "“Food” into “food”"),
        ("blank-cells.csv", "no text: line 10. Left out 1 row with no label: line 11."),
        ("unquoted-commas.csv", "line 4"),
        ("multi-label.jsonl", "Several labels in line 1"),
    ],
)
def test_changes_are_reported(samples, name, words):
    assert words in " ".join(fsel.load(samples / name).notes)


@pytest.mark.parametrize(
    ("name", "options", "classes"),
    [
        ("na-labels.csv", {}, {"NA": 4, "null": 4}),
        ("markup.csv", {}, {"=1+1": 4, "**<i>s</i>**": 4}),
        ("stray-class.csv", {"drop_classes": ["weather"]}, {"food": 4, "sport": 4}),
        ("multi-label.jsonl", {"multi_label": "rows"}, {"food": 4, "sport": 5}),
        ("multi-label.jsonl", {"multi_label": "skip"}, {"food": 3, "sport": 4}),
        ("label-spelling.csv", {"merge_labels": False}, {"food": 3, "Food": 1, "sport": 3, "Sport": 1}),
    ],
)
def test_classes(samples, name, options, classes):
    assert fsel.load(samples / name, **options).classes == classes


@pytest.mark.parametrize(
    ("name", "words"), [("one-class.csv", "At least two classes"), ("digits-only.csv", "after tokenising")]
)
def test_refusals(samples, name, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.vectorize(fsel.load(samples / name))


@pytest.mark.parametrize(
    ("name", "terms"), [("hindi.csv", {"मौसम", "क्रिकेट"}), ("chinese.csv", {"天气", "足球"})]
)
def test_scripts(samples, name, terms):
    assert terms <= set(fsel.vectorize(fsel.load(samples / name)).terms)


def test_public_samples(need):
    folder = Path(os.environ.get("FSEL_SAMPLES", "no such folder"))
    need(folder.is_dir(), "FSEL_SAMPLES, a folder with four public data sets that are not part of fsel")
    spam = fsel.load(folder / "spam.csv")
    assert spam.classes == {"ham": 4825, "spam": 747}
    assert "spilled" in spam.notes[1]
    arff = fsel.vectorize(fsel.load(folder / "tr23.wc.arff"))
    assert (arff.X.shape, len(arff.classes)) == ((204, 5832), 6)
    assert fsel.load(folder / "svmlight_example1_train.dat").classes == {"-1": 1000, "1": 1000}
    stemmed = fsel.load(folder / "webkb-test-stemmed.txt")
    assert (len(stemmed.labels), len(stemmed.classes)) == (1396 - 13, 4)
    assert "13 rows with no text" in stemmed.notes[0]
