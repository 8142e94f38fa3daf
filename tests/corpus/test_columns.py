"""A corpus keeps its other columns, wherever it comes from."""

import json

import pandas as pd
import pytest

import fsel

ROWS = pd.DataFrame(
    {
        "id": ["007", "008", "009", "010", "011"],
        "text": ["warm bread", "fresh soup", " ", "late goal", "the keeper saved"],
        "label": ["food", "food", "food", "sport", "sport"],
    }
)


def test_columns_stay_with_their_rows(tmp_path):
    ROWS.to_csv(tmp_path / "rows.csv", index=False)
    corpus = fsel.load(tmp_path / "rows.csv")
    assert corpus.columns == {"id": ["007", "008", "010", "011"]}
    assert corpus.digest == fsel.load(ROWS[["text", "label"]]).digest != corpus.digest_with_columns
    more = pd.concat([ROWS, ROWS[:2].assign(label="drink", id="x")]).iloc[::-1]
    assert fsel.load(more, drop_classes=["drink"]).columns == {"id": ["011", "010", "008", "007"]}


def test_a_dataframe_with_missing_values_and_types():
    frame = pd.DataFrame(
        {
            "message": pd.array(["warm bread", pd.NA, "fresh soup", "late goal", "a save"], "string"),
            "stars": pd.array([5, 5, None, 1, 1], "Int64"),
        },
        index=pd.DatetimeIndex(
            ["2025-01-01", "2025-01-02", "2025-01-03", None, "2025-01-05 10:30"], name="date"
        ),
    )
    corpus = fsel.load(frame, label_column="stars")
    assert (corpus.labels, corpus.columns) == (
        ["5", "1", "1"],
        {"date": ["2025-01-01", "", "2025-01-05 10:30:00"]},
    )
    assert len(corpus.notes) == 2


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (ROWS, {"separator": ";"}, "takes no separator"),
        (ROWS[:0], {}, "empty"),
        (ROWS.text, {}, "a DataFrame, not"),
    ],
)
def test_a_dataframe_that_cant_be_read(source, options, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.load(source, **options)


def test_train_and_test_folders_files_and_lists_become_a_column(tmp_path):
    sides = {"train": ROWS.iloc[[0, 3]], "test": ROWS.iloc[[1, 4]]}
    for side, rows in sides.items():
        for row in rows.itertuples():
            (folder := tmp_path / "folders" / f"news-{side}" / row.label).mkdir(parents=True)
            (folder / "1.txt").write_text(row.text)
        (tmp_path / "tables").mkdir(exist_ok=True)
        rows.to_csv(tmp_path / "tables" / f"{side}.csv", index=False)
    (tmp_path / "lists.json").write_text(
        json.dumps({side: rows.to_dict("records") for side, rows in sides.items()})
    )
    for name in ("folders", "tables", "lists.json"):
        corpus = fsel.load(tmp_path / name)
        found = dict(zip(corpus.texts, corpus.columns["split"], strict=True))
        assert found == {text: side for side, rows in sides.items() for text in rows.text}


@pytest.mark.parametrize(
    ("name", "classes", "sides"),
    [
        ("clinc150", 150, {"train": 15_000, "validation": 3_000, "test": 4_500}),
        ("20ng-bydate", 20, {"train": 11_314, "test": 7_532}),
    ],
)
def test_the_publishers_own_splits(benchmark_corpus, name, classes, sides):
    corpus = benchmark_corpus(name)
    assert (len(corpus.classes), pd.Series(corpus.columns["split"]).value_counts().to_dict()) == (
        classes,
        sides,
    )


def test_a_notebook_shows_small_tables_in_which_text_stays_text():
    corpus = fsel.load(pd.concat([ROWS] * 2).replace({"food": "<b>food</b>"}))
    matrix = fsel.vectorize(corpus)
    model = fsel.train(matrix)
    for shown in (corpus, model, model.explain("<b>bread</b>")):
        assert "&lt;b&gt;food" in shown._repr_html_()
        assert "<b>" not in shown._repr_html_()
    curve = fsel.compare(matrix, ["vr"], n_features=range(1, 40))._repr_html_()
    assert (curve.count("<tr>"), "and 28 more" in curve) == (13, True)
