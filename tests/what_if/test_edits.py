"""Each change to classes, rows and labels, against the same change made in pandas."""

import json

import numpy as np
import pandas as pd
import pytest

import fsel
from fsel.cli import main
from fsel.study import compute
from fsel.study.data import for_model, prepare, with_test_set
from fsel.study.sources import path_source
from fsel.study.spec import Spec
from fsel.text import copies, counting
from tests.messages import support_messages

ROWS = support_messages().assign(score=lambda rows: (rows.index * 37 % 100) / 100)
MONEY = {"refund": "money", "transfer": "money"}


def relabelled(rows):
    return rows.assign(label=rows.label.mask(rows.index.isin([3, 4]), "card")).drop(5)


CASES = {  # the arguments, the same as settings, and the same in pandas
    "merge": (
        {"rename_classes": MONEY},
        {"rename_classes": ("refund=money", "transfer=money")},
        lambda rows: rows.replace({"label": MONEY}),
    ),
    "swap": (
        {"rename_classes": {"card": "refund", "refund": "card"}},
        {"rename_classes": ("card=refund", "refund=card")},
        lambda rows: rows.replace({"label": {"card": "refund", "refund": "card"}}),
    ),
    "values": (
        {"where": ["split=train", "author!=customer 1"]},
        {"where": ("split=train", "author!=customer 1")},
        lambda rows: rows[(rows.split == "train") & (rows.author != "customer 1")],
    ),
    "range": (
        {"where": ["score>=0.2", "score<0.9", "date<=2025-03"]},
        {"where": ("score>=0.2", "score<0.9", "date<=2025-03")},
        lambda rows: rows[(rows.score >= 0.2) & (rows.score < 0.9) & (rows.date < "2025-04")],
    ),
    "labels": (
        {"relabel": {3: "card", 4: "card", 5: None}},
        {"relabel": ("3=card", "4=card", "5=")},
        relabelled,
    ),
    "merge, then drop": (
        {"rename_classes": {"card": "plastic"}, "drop_classes": ["plastic"]},
        {"rename_classes": ("card=plastic",), "drop_classes": ("plastic",)},
        lambda rows: rows[rows.label != "card"],
    ),
}
FLAGS = {
    "rename_classes": "--rename-class",
    "drop_classes": "--drop-class",
    "where": "--where",
    "relabel": "--relabel",
}


@pytest.fixture
def path(tmp_path):
    ROWS.to_csv(tmp_path / "rows.csv", index=False)
    return tmp_path / "rows.csv"


def keeping():
    """A runner that keeps each result, as the dashboard's does."""
    kept = {}
    return lambda work: kept[work.key] if work.key in kept else kept.setdefault(work.key, work.result())


def folds_of(corpus, **options):
    return fsel.compare(fsel.vectorize(corpus), folds=3, **options).folds


@pytest.mark.parametrize(("arguments", "settings", "in_pandas"), CASES.values(), ids=CASES)
def test_python_the_dashboard_and_the_flags_agree_with_pandas(path, capsys, arguments, settings, in_pandas):
    expected = folds_of(fsel.load(in_pandas(ROWS)))
    assert not expected.equals(folds_of(fsel.load(ROWS))) or "card=refund" in str(settings)
    pd.testing.assert_frame_equal(folds_of(fsel.load(path, **arguments)), expected)

    spec = Spec().change(folds=3, all_terms=False, **settings)
    data = prepare(spec, path_source(path), lenient=True, counts_whole=True)
    pd.testing.assert_frame_equal(compute.comparison(data).result().folds, expected)

    flags = [f"{FLAGS[key]}={item}" for key, items in settings.items() for item in items]
    assert main(["compare", str(path), "--json", "--folds=3", "--workers=1", *flags]) == 0
    pd.testing.assert_frame_equal(pd.DataFrame(json.loads(capsys.readouterr().out)["folds"]), expected)


def test_a_test_set_follows_the_names_and_the_filter_but_keeps_its_labels(path):
    test = support_messages(120, seed=1)
    test.to_csv(path.with_name("test.csv"), index=False)

    def in_pandas(rows):
        return rows[rows.split == "train"].replace({"label": MONEY})

    expected = folds_of(fsel.load(in_pandas(relabelled(ROWS))), test=fsel.load(in_pandas(test)))
    corpus = fsel.load(path, rename_classes=MONEY, where=["split=train"], **CASES["labels"][0])
    pd.testing.assert_frame_equal(folds_of(corpus, test=fsel.load(test)), expected)

    settings = CASES["merge"][1] | CASES["labels"][1] | {"where": ("split=train",), "test": "upload"}
    data = prepare(
        Spec().change(all_terms=False, **settings), path_source(path), lenient=True, counts_whole=True
    )
    data = with_test_set(data, path_source(path.with_name("test.csv")))
    pd.testing.assert_frame_equal(compute.comparison(data).result().folds, expected)


def test_no_edit_counts_the_texts_again(path, monkeypatch):
    run, source = keeping(), path_source(path)

    def prepare_all(**settings):
        data = prepare(Spec().change(test="upload", **settings), source, run, lenient=True, counts_whole=True)
        return for_model(with_test_set(data, source, run), run)

    prepare_all()
    monkeypatch.setattr(counting, "split_corpus", None)
    for _, settings, in_pandas in CASES.values():
        assert len(prepare_all(**settings).matrix.y) == len(in_pandas(ROWS))
    with pytest.raises(TypeError, match="not callable"):
        prepare_all(stem=False)


def test_a_merge_finds_no_copies_again_and_scores_as_a_fresh_corpus(tmp_path, monkeypatch):
    rows = pd.concat([ROWS, ROWS.head(20)])
    rows.to_csv(tmp_path / "rows.csv", index=False)
    expected = fsel.compare(fsel.vectorize(fsel.load(rows.replace({"label": MONEY}))))
    run, source = keeping(), path_source(tmp_path / "rows.csv")

    def matrix_under(**settings):
        return prepare(Spec().change(**settings), source, run, counts_whole=True).matrix

    fsel.compare(matrix_under())
    monkeypatch.setattr(copies, "split_corpus", None)
    pd.testing.assert_frame_equal(fsel.compare(matrix_under(**CASES["merge"][1])).summary, expected.summary)
    with pytest.raises(TypeError, match="not callable"):
        fsel.compare(matrix_under(stem=False))


def test_phrases_are_kept_when_only_the_labels_change(path):
    run, source = keeping(), path_source(path)
    before, after = (
        compute.all_keywords(prepare(Spec().change(**settings), source, run, counts_whole=True), run)
        for settings in ({}, CASES["merge"][1])
    )
    assert after.candidates.phrases is before.candidates.phrases
    expected = fsel.keywords(fsel.load(ROWS.replace({"label": MONEY})))
    pd.testing.assert_frame_equal(after.table[expected.columns].reset_index(drop=True), expected)


def test_stars_become_two_classes_whether_they_are_numbers_or_texts():
    rows = ROWS.assign(label=np.arange(len(ROWS)) % 5 + 1)
    names = {1: "unhappy", 2: "unhappy", "4": "happy", "5": "happy"}
    assert fsel.load(rows, rename_classes=names, drop_classes=[3]).classes == {"happy": 120, "unhappy": 120}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"where": ["__import__('os').getcwd()"]}, "is no condition"),
        ({"where": ["score>=0.5 or True"]}, "is no number"),
        ({"where": ["team=red"]}, "names no column"),
        ({"where": ["split=trian"]}, "No row has “trian”"),
        ({"where": ["split>3"]}, "holds no numbers"),
        ({"where": ["date>03/04/2025"]}, "like 2025-04-03"),
        ({"where": ["score>2"]}, "leave no document"),
        ({"rename_classes": {"cards": "x"}}, "no class “cards” to rename"),
        ({"rename_classes": MONEY | {"card": "money"}}, "At least two classes"),
        ({"relabel": {300: "card"}}, "no row 300"),
        ({"relabel": {0: "loan"}}, "no class “loan”"),
    ],
)
def test_an_edit_that_names_nothing_is_refused(arguments, message):
    with pytest.raises(fsel.InputError, match=message):
        fsel.load(ROWS, **arguments)


def test_dates_that_can_be_read_two_ways_need_their_order():
    rows = ROWS.assign(date=[f"{n % 4 + 1:02}/{n % 3 + 1:02}/2025" for n in ROWS.index])
    with pytest.raises(fsel.InputError, match="date"):
        fsel.load(rows, where=["date=2025-01"])
    sizes = [
        len(fsel.load(rows, where=["date=2025-01"], date_order=order).labels) for order in ("dmy", "mdy")
    ]
    assert sizes == [100, 75]


@pytest.mark.parametrize(("name", "classes"), [(-1, [-1, 1, 2]), ("01", ["01", "1", "2"])])
def test_a_new_name_stays_a_number_only_if_it_is_written_as_one(name, classes):
    rows = pd.DataFrame({"text": ["red apple", "green pear", "blue plum"] * 4, "label": [1, 2, 3] * 4})
    assert fsel.train(fsel.load(rows, rename_classes={3: name}), "aloft").classes == classes
