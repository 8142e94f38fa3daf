"""Which columns are the text and the label, and how a cell holds labels."""

import json

import pandas as pd
import pytest

import fsel
from tests.corpus.exports import LABELS, PAIRS, TEXTS, json_lines, pairs, read, table, with_columns

BITS = [int(label == "garden") for label in LABELS]
REGIONS = ["north", "south", "east"] * 4
TITLES = [f"{a} {b} news" for a in ("Big", "Small", "Old") for b in ("red", "blue", "green", "grey")]


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"gold_label": BITS, "region": REGIONS}, "gold_label"),
        ({"Class Index": BITS, "region": REGIONS}, "Class Index"),
        ({"predicted_label": BITS, "team": REGIONS}, "team"),
        ({"tags": ["a", "b", *[""] * 10], "team": REGIONS}, "team"),
        ({"label": BITS, "label_text": LABELS}, "label"),
        ({"year": [2020, 2021] * 6, "team": REGIONS}, "team"),
        ({"label": LABELS, "male": BITS, "female": [1 - bit for bit in BITS]}, "label"),
    ],
)
def test_the_weight_of_the_evidence(columns, label):
    decision = read(with_columns(text=TEXTS, **columns)).decisions["label_column"]
    assert (decision.value, decision.close) == (label, {})


def test_a_date_is_not_taken_as_the_label_in_silence():
    corpus = read(with_columns(text=TEXTS, day=["2024-03-01", "2024-03-02"] * 6))
    assert "No column looks much like a label" in corpus.notes[0]


def test_numbers_are_labels_without_a_header_too():
    assert read(table(*zip(REGIONS, BITS, TEXTS, strict=True))).classes == {"0": 6, "1": 6}


def test_a_close_call_names_both_until_one_is_chosen():
    data = with_columns(text=TEXTS, team=LABELS, region=REGIONS)
    corpus = read(data)
    assert corpus.decisions["label_column"].close == {
        "team": "“kitchen” and “garden”, in every row",
        "region": "“north”, “south” and “east”, in every row",
    }
    assert "“team” as the label column, but “region” could be it too" in corpus.notes[0]
    chosen = read(data, label_column="region")
    assert (chosen.labels, chosen.notes) == (REGIONS, ())


def test_a_label_that_would_drop_many_rows_is_asked_about():
    corpus = read(with_columns(text=TEXTS, label=[*LABELS[:6], *[""] * 6], region=REGIONS))
    assert "50.0% of the rows" in corpus.decisions["label_column"].close["label"]
    assert "6 rows with no label" in corpus.notes[1]


@pytest.mark.parametrize(
    ("other", "main"), [("title", "text"), ("Subject", "Message"), ("Titel", "Inhalt"), ("Q1", "Q2")]
)
def test_several_text_columns_are_joined(other, main):
    corpus = read(with_columns(**{other: TITLES, main: TEXTS, "label": LABELS}))
    assert (corpus.texts[0], corpus.decided("text_column")) == (f"{TITLES[0]}\n{TEXTS[0]}", (other, main))


@pytest.mark.parametrize(
    ("name", "cells"), [("resolution", TITLES), ("clean_text", [text.upper()[4:] for text in TEXTS])]
)
def test_what_is_no_more_of_the_document_stays_out_with_a_note(name, cells):
    corpus = read(with_columns(body=TEXTS, label=LABELS, **{name: cells}))
    assert corpus.texts == TEXTS
    assert f"“{name}”" in corpus.notes[0]


@pytest.mark.parametrize("asked", [["b", "a"], ("B", "a"), "b,a"])
def test_text_column_takes_a_list(asked):
    frame = pd.DataFrame({"a": TEXTS, "b": REGIONS, "label": LABELS})
    assert fsel.load(frame, text_column=asked).texts[0] == f"north\n{TEXTS[0]}"
    assert fsel.load(frame, text_column=["a"]).texts == TEXTS


def marks(yes, no, prefix=""):
    return {
        prefix + name: [yes if label == name else no for label in LABELS] for name in ("kitchen", "garden")
    }


@pytest.mark.parametrize(
    "columns",
    [
        marks(1, 0),
        marks("TRUE", "FALSE", "label_"),
        marks("x", ""),
        marks(0.85, 0.15),
        {"urgent": [1, 1, 0] * 4} | marks(1.0, 0.0),
        {"label": [[label] for label in LABELS]},
        {"label": [f"['{label}' 'shed']" for label in LABELS]},
        {"label": [(label, "shed") for label in LABELS]},
        {"label": [f"[{label}, shed]" for label in LABELS]},
        {"label": [{"shed": 0.1, label: 0.9} for label in LABELS]},
        {"label": [*LABELS[:10], json.dumps({"choices": ["kitchen", "garden"]}), "garden"]},
        *({"label": [*LABELS[:10], f"kitchen{joiner}garden", "garden"]} for joiner in ("|", "; ", ",")),
    ],
)
def test_ways_to_write_labels(columns):
    assert pairs(read(with_columns(text=TEXTS, **columns), multi_label="first")) == PAIRS


def test_overlapping_class_columns_are_several_labels():
    data = with_columns(text=TEXTS, kitchen=[1, 1, 0] * 4, garden=[0, 1, 1] * 4, shed=[1, 1, 0] * 4)
    assert read(data, multi_label="rows").classes == {"garden": 8, "kitchen": 8, "shed": 8}
    assert read(data, label_column="shed").classes == {"0": 4, "1": 8}


def test_a_vector_marks_a_class_by_its_place():
    assert read(with_columns(text=TEXTS, label=["[0 0 1]", "[1 0 0]"] * 6)).labels == ["2", "0"] * 6


@pytest.mark.parametrize(
    "labels",
    [
        ["Yes", "Yes, often", "No", "No, never"],
        ["C", "C#", "F", "F#"],
        ["4", "4,5", "5", "3"],
        ["[bug]", "[new idea]", "(none)", "[help]"],
        ["Food, drink", "Home; garden", "a|x", "a|y"],
    ],
)
def test_labels_that_only_look_like_lists_stay_whole(labels):
    assert read(with_columns(text=TEXTS, label=labels * 3)).labels == labels * 3


def test_joined_labels_can_be_kept_whole():
    labels = ["a", "b", "a#b"] * 4
    assert read(with_columns(text=TEXTS, label=labels), multi_label="whole").labels == labels


def test_errors_are_no_class_in_a_csv_either():
    corpus = read(table(("text", "label"), *PAIRS[:6], ("the lookup failed for this", "#REF!"), *PAIRS[6:]))
    assert pairs(corpus) == PAIRS
    assert "“#REF!”" in corpus.notes[0]


def test_a_map_of_votes():
    records = ({"text": text, "labels": {"shed": 1, label: 4}} for text, label in PAIRS)
    assert pairs(read(json_lines(records))) == PAIRS
