import csv
import os
import shutil
from collections import Counter
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook

import fsel
from fsel.analysis.health import check_health
from tests.messages import support_messages

# Whose cells a spreadsheet would itself get wrong, or which it doesn't open.
NOT_FOR_SPREADSHEETS = (
    "single-quotes.csv",
    "unquoted-commas.csv",
    "commas-then-blank.csv",
    "excel-semicolon.csv",
)


def as_semicolons(rows, path):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        width = max(map(len, rows))
        csv.writer(file, delimiter=";").writerows(row + [""] * (width - len(row)) for row in rows)


def as_workbook(rows, path):
    book = Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
        for cell in book.active[book.active.max_row]:
            cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save(path)


TEXT_WAYS = {
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "blank lines at the end": lambda text: f"{text}\n\n".encode(),
}
TABLE_WAYS = {"semicolons": as_semicolons, "workbook": as_workbook}


@pytest.fixture(params=["as it is", *TEXT_WAYS, *TABLE_WAYS])
def resave(request, tmp_path):
    """A file or folder as it would be saved again. A way that doesn't apply to it leaves it as it is."""

    def saved(path, folder=tmp_path):
        target = folder / path.name
        if path.is_dir():
            target.mkdir()
            for file in path.iterdir():
                saved(file, target)
            return target
        shutil.copyfile(path, target)
        try:
            text = path.read_bytes().decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeError:
            return target
        if request.param in TEXT_WAYS:
            target.write_bytes(TEXT_WAYS[request.param](text))
        elif (
            request.param in TABLE_WAYS
            and path.suffix in (".csv", ".tsv", ".tab")
            and path.name not in NOT_FOR_SPREADSHEETS
        ):
            rows = list(csv.reader(StringIO(text), delimiter="," if path.suffix == ".csv" else "\t"))
            TABLE_WAYS[request.param](rows, target)
        return target

    return saved


@pytest.mark.parametrize(
    "name",
    [
        "excel-semicolon.csv",
        "old-excel.xls",
        "bom-title-row.csv",
        "label-spelling.csv",
        "blank-cells.csv",
        "unquoted-commas.csv",
    ],
)
def test_the_same_documents_as_clean(samples, resave, name):
    clean, other = fsel.load(samples / "clean.csv"), fsel.load(resave(samples / name))
    assert clean.texts[0] == "The café roasts coffee beans daily"
    assert (other.texts, other.labels) == (clean.texts, ["food"] * 4 + ["sport"] * 4)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("label-spelling.csv", "“Food” into “food”"),
        ("blank-cells.csv", "no text: line 10. Left out 1 row with no label: line 11."),
        ("unquoted-commas.csv", "line 4"),
        ("multi-label.jsonl", "Made a document for each label of 1 row with several labels."),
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
        ("multi-label.jsonl", {}, {"food": 4, "sport": 5}),
        ("multi-label.jsonl", {"multi_label": "first"}, {"food": 4, "sport": 4}),
        ("multi-label.jsonl", {"multi_label": "skip"}, {"food": 3, "sport": 4}),
        ("label-spelling.csv", {"merge_labels": False}, {"food": 3, "Food": 1, "sport": 3, "Sport": 1}),
    ],
)
def test_classes(samples, resave, name, options, classes):
    assert fsel.load(resave(samples / name), **options).classes == classes


@pytest.mark.parametrize(
    ("name", "words"), [("one-class.csv", "At least two classes"), ("digits-only.csv", "after tokenising")]
)
def test_refusals(samples, resave, name, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.vectorize(fsel.load(resave(samples / name)))


@pytest.mark.parametrize(
    ("name", "terms"), [("hindi.csv", {"मौसम", "क्रिकेट"}), ("chinese.csv", {"天气", "足球"})]
)
def test_scripts(samples, resave, name, terms):
    assert terms <= set(fsel.vectorize(fsel.load(resave(samples / name))).terms)


def test_public_samples(need, resave):
    folder = Path(os.environ.get("FSEL_SAMPLES", "no such folder"))
    need(folder.is_dir(), "FSEL_SAMPLES, a folder with four public data sets that are not part of fsel")
    spam = fsel.load(folder / "spam.csv")
    assert spam.classes == {"ham": 4825, "spam": 747}
    assert "spilled" in spam.notes[1]
    arff = fsel.vectorize(fsel.load(resave(folder / "tr23.wc.arff")))
    assert (arff.X.shape, len(arff.classes)) == ((204, 5832), 6)
    assert fsel.load(resave(folder / "svmlight_example1_train.dat")).classes == {"-1": 1000, "1": 1000}
    stemmed = fsel.load(resave(folder / "webkb-test-stemmed.txt"))
    assert (len(stemmed.labels), len(stemmed.classes)) == (1396 - 13, 4)
    assert "13 rows with no text" in " ".join(stemmed.notes)


ROOMS = {"garden": 6, "kitchen": 6}
KETTLE, TEA = "the kettle boils water quickly", "The kettle boils water for tea"
MATHS, EIGENVALUES = {"alg": 6, "sig": 6}, "compute the eigenvalues of a matrix now number0"
# Each file's classes, one of its texts, and words of a note.
STATED = {
    "orange.tab": (ROOMS, KETTLE, ""),
    "survey-three-headers.csv": (ROOMS, KETTLE, "more of the header"),
    "metadata-rows.csv": (ROOMS, KETTLE, "above the table"),
    "commas-then-blank.csv": (ROOMS, "tulips bloom beside the fence, and more", "In 3 rows the text spilled"),
    "single-quotes.csv": (ROOMS, "the cook's bread is warm; try it", ""),
    "error-cells.xlsx": (ROOMS, KETTLE, "“#N/A”. Left out 2 rows"),
    "title-and-body.csv": ({"1": 6, "2": 6}, "Kitchen news stove", "Joined “column 2” and “column 3”"),
    "numeric-label.csv": ({"0": 6, "1": 6}, KETTLE, ""),
    "half-blank-column.tsv": ({"0": 12, "1": 12}, KETTLE, ""),
    "one-hot.csv": ({"garden": 4, "kitchen": 4, "shed": 4}, KETTLE, "a column for each class"),
    "label-lists.csv": ({"0": 6, "1": 6}, KETTLE, "2 rows with no label"),
    "class-first.arff": ({"0": 4, "1": 4}, None, ""),
    "fasttext.txt": (ROOMS, KETTLE, ""),
    "label-then-text.label": (
        {f"{room}:{kind}": 3 for room in ("GARDEN", "KITCHEN") for kind in ("place", "tool")},
        f"{KETTLE} ?",
        "",
    ),
    "file-per-class": (ROOMS, KETTLE, "as a class"),
    "nested-choices.json": (ROOMS, KETTLE, ""),
    "rejected-labels.jsonl": ({"garden": 4, "kitchen": 4}, KETTLE, "4 rows with the answer “reject”"),
    "class-names.parquet": (ROOMS, TEA, "3 rows with no label"),
    "varied-label-lists.json": (
        {"book": 6, "cancel": 6} | dict.fromkeys(["bicycle", "boat", "room", "table", "taxi", "ticket"], 2),
        "Book a quiet room",
        "12 rows with several labels",
    ),
    "joined-labels.csv": ({"garden": 8, "kitchen": 8}, TEA, "4 rows with several labels"),
    "at-separator.txt": (ROOMS, "Warm soup , thick and salty , simmers in the pot .", ""),
    "parallel-files": (ROOMS, TEA, "as columns"),
    "unnamed-last-column.csv": (ROOMS, "the hose reel is stuck", ""),
    "unnamed-last-column-spill.csv": (ROOMS, "the oven door is warm", ""),
    "answer-joined.json": (ROOMS, "the oven bakes the bread", "Left the words in “answer.text” out"),
    "nested-three-deep.parquet": (MATHS, EIGENVALUES.replace(" ", "\n", 2), ""),
    "spaces.arff": (MATHS, EIGENVALUES, ""),
    "fasttext-commas.txt": ({"Arts,_Culture": 4, "Arts,_Music": 4, "Sport": 4}, EIGENVALUES, ""),
    "open-in-excel": (MATHS, EIGENVALUES, ""),
}


@pytest.mark.parametrize("name", STATED)
def test_exports(samples, resave, name):
    classes, text, note = STATED[name]
    corpus = fsel.load(resave(samples / name))
    assert corpus.classes == classes
    assert text in (corpus.texts or [None])
    assert note in " ".join(corpus.notes)
    assert not corpus.decisions["label_column"].close


@pytest.mark.parametrize(
    ("name", "terms", "debris"),
    [
        ("negation.csv", "not", ""),
        ("contractions.csv", "not", "doesn didn won ll ve"),
        ("topic-words.csv", "bill interest amount fire call system", "the"),
        ("german-opinions.csv", "gut schlecht nicht", "die ist"),
        ("links.csv", "kettle more", "https com example xq amp lt"),
        ("turkish-case.csv", "ışık ilginç kapı eski", "işik kapi kirik"),
        ("emoji.csv", "😍 😡", ""),
        ("product-names.csv", "c++ c# mp3 mp4 4g", "mp"),
        ("title-and-body.csv", "kettle reporters", ""),
        ("broken-entities.csv", "oven sprinkler", "href quot lt gt example"),
        ("python-bytes.csv", "fast bread sticks", "x80 xe2 x99s b'the"),
        ("korean-one-syllable.csv", "비 눈", ""),
        ("underscore-words.csv", "học_sinh sinh_học", "học sinh"),
        ("vietnamese-tone-place.csv", "khóa", "khoá"),
        ("yoruba-as-romanian.csv", "ilera ileri", ""),
        ("thai-fragments.csv", "อาหาร รถไฟ", "อา หา"),
    ],
)
def test_words(samples, resave, name, terms, debris):
    found = set(fsel.vectorize(fsel.load(resave(samples / name))).terms)
    assert found >= set(terms.split())
    assert found.isdisjoint(debris.split())
    assert not any("\u0307" in term for term in found)


@pytest.mark.parametrize("name", ["negation.csv", "contractions.csv"])
def test_the_negation_is_selected(samples, name):
    assert "not" in fsel.select(fsel.vectorize(fsel.load(samples / name)))


@pytest.mark.parametrize(
    ("name", "kind", "whole", "broken"),
    [
        ("escaped-text.csv", "escapes", "bread", "nbread"),
        ("line-end-hyphens.csv", "hyphens", "refrigerator", "ator"),
    ],
)
def test_damaged_text_has_a_finding_whose_remedy_works(samples, resave, name, kind, whole, broken):
    corpus = fsel.load(resave(samples / name))
    (finding,) = check_health(corpus, fsel.vectorize(corpus))
    mended = fsel.vectorize(corpus, **finding.remedies[0].change)
    assert (finding.kind, whole in mended.terms, broken in mended.terms) == (kind, True, False)
    assert check_health(corpus, mended) == []


def test_a_word_that_every_document_has_gives_nothing_away(samples, resave):
    corpus = fsel.load(resave(samples / "common-word-big-class.csv"))
    assert check_health(corpus, fsel.vectorize(corpus)) == []


def test_the_rows_of_one_text_with_several_labels_share_a_fold():
    frame = support_messages(120).assign(label=lambda rows: [[own, "urgent"] for own in rows.label])
    corpus = fsel.load(frame)
    assert corpus.classes["urgent"] == 120
    assert corpus.notes[0].startswith("Made a document for each label of 120 rows with several labels.")
    for score in fsel.compare(fsel.vectorize(corpus), ["all"]).scores:
        assert set(Counter(corpus.texts[row] for row in score.held_out).values()) == {2}


def test_a_word_with_either_apostrophe_is_one_term(samples, resave):
    matrix = fsel.vectorize(fsel.load(resave(samples / "ukrainian-apostrophe.csv")))
    assert fsel.select(matrix) == ["м'ясо", "м'яч"]
    assert matrix.X[:, matrix.columns(["м’ясо", "м'яч"])].sum(axis=0).tolist() == [[6, 6]]


def test_a_thai_word_can_be_banned(samples, resave):
    matrix = fsel.vectorize(fsel.load(resave(samples / "thai-fragments.csv")))
    assert set(fsel.select(matrix)) == {"อาหาร", "รถไฟ"}
    assert "อาหาร" not in fsel.select(matrix, banned=["อาหาร"])


def test_an_unnamed_last_column_is_kept(samples, resave):
    corpus = fsel.load(resave(samples / "unnamed-last-column-spill.csv"))
    assert (corpus.columns["id"][8], corpus.columns["column 4"][8], corpus.notes) == ("508", "redo", ())


def test_a_weak_name_leaves_the_label_open(samples, resave):
    corpus = fsel.load(resave(samples / "type-column.csv"))
    assert set(corpus.decisions["label_column"].close) == {"room", "record_type"}
    assert "“room”" in corpus.notes[0]


def test_a_rating_beats_a_code(samples, resave):
    assert fsel.load(resave(samples / "rating-beside-code.jsonl")).decided("label_column") == "overall"


@pytest.mark.parametrize(
    ("name", "way", "tested"),
    [
        ("slash-month-dates.csv", {"time_column": "created"}, [2, 3]),  # November and December
        ("true-false-split.csv", {"split_column": "training"}, [8, 9, 10, 11]),
    ],
)
def test_splits(samples, resave, name, way, tested):
    result = fsel.compare(fsel.vectorize(fsel.load(resave(samples / name))), **way)
    assert result.scores[0].held_out.tolist() == tested


def test_integer_labels_come_back_as_integers(samples):
    frame = pd.read_csv(samples / "integer-labels.csv")
    assert fsel.train(fsel.load(frame), "aloft").predict(frame.text).tolist() == frame.label.tolist()


@pytest.mark.parametrize(
    ("name", "options", "classes", "has_note"),
    [
        ("unicode-path-field.zip", {}, {"наука", "спорт"}, False),
        ("russian-names.zip", {"name_encoding": "cp866"}, {"наука", "спорт"}, False),
        ("russian-names.zip", {"encoding": "cp866"}, {"наука", "спорт"}, True),
        (
            "russian-names.zip",
            {},
            {name.encode("cp866").decode("cp437") for name in ("наука", "спорт")},
            True,
        ),
        ("latin-names.tar", {}, {"café", "thé"}, True),
    ],
)
def test_the_names_in_an_archive(samples, name, options, classes, has_note):
    corpus = fsel.load(samples / name, **options)
    assert set(corpus.classes) == classes
    assert any("--name-encoding" in note for note in corpus.notes) == has_note


def test_a_link_in_a_tar_is_a_document(samples):
    assert fsel.load(samples / "hard-links.tar").classes == {"a": 6, "b": 9}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("formulas-never-calculated.xlsx", "formulas under “label” have no values"),
        ("strict.xlsx", "Strict Open XML"),
    ],
)
def test_a_workbook_that_cannot_be_read_names_the_cause(samples, name, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.load(samples / name)


def test_formulas_without_values_only_get_a_note_beside_another_label(samples):
    corpus = fsel.load(samples / "formulas-never-calculated.xlsx", label_column="team")
    assert (len(corpus.classes), "formulas under “label”" in corpus.notes[0]) == (3, True)
