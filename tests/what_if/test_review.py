"""Doubtful labels, the decisions on them, and the corrected file."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import fsel
from benchmarks.changed_labels import FIRST, with_changed_labels
from fsel.cli import main
from fsel.corpus.reading import ReadOptions
from fsel.report.corrections import accuracy_as_they_came
from fsel.report.review.cards import card
from fsel.report.review.corrected_file import as_csv, as_excel, corrected_columns
from fsel.storage.workspace import Workspace
from fsel.study import compute
from fsel.study.data import prepare
from fsel.study.review import Review, as_reviewed
from fsel.study.sources import Source, Upload, path_source
from fsel.visitor.shelf import Shelf
from fsel.visitor.visitor import Visitor
from tests.messages import WRONG_LABELS, mislabelled_messages

ROWS = mislabelled_messages()


class Desk:
    """A visitor with one file, who reviews it without a page."""

    def __init__(self, content=None, name="rows.csv", workspace=None):
        upload = Upload(name, content or ROWS.to_csv(index=False).encode())
        self.source = Source(name, upload.id, upload.read, upload.read_content)
        self.visitor = Visitor(Shelf(workspace))
        self.visitor.add_corpus(upload)

    def data(self, spec=None):
        return prepare(spec or self.visitor.spec, self.source, lenient=True, counts_whole=True)

    def review(self):
        data = self.data(as_reviewed(self.visitor.spec))
        return Review(data, compute.doubts(data).result())

    def decide(self, labels):
        review = self.review()
        for row, label in labels.items():
            self.visitor.decide(review.labelling([review.ids[row]], label))

    def labels(self):
        corpus = self.data().corpus
        return dict(zip(corpus.rows.tolist(), corpus.labels, strict=True))

    def corrected(self):
        return corrected_columns(self.source, self.data().whole, self.visitor.spec)


def test_the_wrong_labels_come_first_with_the_right_suggestion():
    doubts = fsel.doubtful_labels(fsel.load(ROWS))
    assert list(doubts.columns) == ["row", "label", "suggested", "confidence"]
    first = doubts.head(len(WRONG_LABELS))
    assert dict(zip(first.row, first.suggested, strict=True)) == dict.fromkeys(WRONG_LABELS, "card")
    assert doubts.label.tolist() == ROWS.label[doubts.row].tolist()


def test_no_document_vouches_for_its_own_label_or_for_that_of_a_copy():
    rows = ROWS.copy()
    rows.loc[[20, 21, 22], ["text", "label"]] = ["zebra giraffe okapi llama card chip", "refund"]
    assert {20, 21, 22} <= set(fsel.doubtful_labels(fsel.load(rows)).row)


def test_changed_labels_lead_the_list_of_banking77(benchmark_corpus):
    corpus, changed = with_changed_labels(benchmark_corpus("banking77"), seed=7)
    assert np.isin(fsel.doubtful_labels(corpus).row[:FIRST], changed).sum() >= 90


def test_the_command_numbers_its_rows_as_relabel_takes_them(tmp_path, capsys):
    ROWS.to_csv(path := tmp_path / "rows.csv", index=False)
    assert main(["review", str(path), "--where", "id>=100", "-o", str(tmp_path / "out.csv")]) == 0
    written = pd.read_csv(tmp_path / "out.csv")
    assert set(written.row[:3]) == {row for row in WRONG_LABELS if row >= 100}
    assert written.text.tolist() == ROWS.text[written.row].tolist()
    capsys.readouterr()
    assert main(["review", str(path), "--json", f"--relabel={written.row[0]}=card"]) == 0
    assert written.row[0] not in [doubt["row"] for doubt in json.loads(capsys.readouterr().out)["doubtful"]]


def test_copies_with_conflicting_labels_are_one_case():
    rows = ROWS.copy()
    rows.loc[[20, 150, 280], "text"], rows.loc[[20, 150, 280], "label"] = (
        "My IBAN wire!",
        ["transfer", "card", "transfer"],
    )
    review = Desk(rows.to_csv(index=False).encode()).review()
    (case,) = (case for case in review.cases({}) if 20 in case)
    shown = card(review.doubts, case)
    assert (case, shown.given, shown.suggested) == ([150, 20, 280], "card ×1, transfer ×2", "transfer")
    assert [text for text, light in shown.versions[0].pieces if light == "for-suggested"] == ["IBAN", "wire"]
    assert "Document 21 and 1 copy, labelled transfer" in shown.versions[1].heading


def test_decisions_stay_with_their_documents():
    desk = Desk()
    desk.visitor.change(where=("id>=10",))
    desk.decide({0: "card", 1: None})
    expected = dict(ROWS.label) | {10: "card"}
    del expected[11]
    for settings in ({"where": ()}, {"reading": ReadOptions(text_column=("author", "text"))}):
        desk.visitor.change(**settings)
        assert desk.labels() == expected
    desk.visitor.change(reading=ReadOptions(label_column="split"))
    assert desk.labels() == dict(ROWS.split)
    desk.visitor.change(reading=ReadOptions())
    assert desk.labels() == expected


def test_decisions_follow_a_new_name_and_wait_while_their_merged_class_is_split():
    desk, cards = Desk(), ROWS.index[ROWS.label == "card"]
    desk.decide({cards[0]: "refund"})
    desk.visitor.rename_classes({"refund": "money", "transfer": "money"})
    desk.decide({cards[1]: "money"})
    assert [desk.labels()[row] for row in cards[:2]] == ["money", "money"]
    desk.visitor.rename_classes({"refund": "refund", "transfer": "transfer"})
    assert [desk.labels()[row] for row in cards[:2]] == ["refund", "card"]
    assert list(desk.review().decided(desk.visitor.spec["decisions"])) == [cards[0]]


def test_keeping_a_label_needs_no_new_run():
    desk = Desk()
    before, review = compute.comparison(desk.data()).key, desk.review()
    desk.visitor.decide(review.keeping(review.ids[:5]))
    assert compute.comparison(desk.data()).key == before


def test_the_history_of_a_long_review_is_saved_once_and_stays_out_of_the_address(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    desk = Desk(workspace=Workspace(tmp_path))
    desk.decide(dict.fromkeys(range(200), "card"))
    assert "decisions" not in desk.visitor.address
    assert Visitor(Shelf(Workspace(tmp_path)), desk.visitor.address).work == desk.visitor.work
    assert Workspace(tmp_path).settings(desk.visitor.corpus).size < 25_000  # fifty whole steps take 250,000


def test_the_score_against_the_labels_as_they_came():
    desk = Desk()
    desk.decide(dict.fromkeys(WRONG_LABELS, "card") | {0: None})
    data = desk.data()
    assert accuracy_as_they_came(data, np.arange(299), data.matrix.codes) == pytest.approx(294 / 299)


def test_the_corrected_file_has_every_row_and_column_and_reads_back(tmp_path):
    rows = ROWS.copy()
    rows.loc[1, "text"], rows.loc[2, "label"], rows.loc[3, "text"] = "", "", "=SUM(1) card\nchip"
    desk = Desk(rows.to_csv(index=False).encode())
    desk.decide({8: "card", 9: None, 10: rows.label[12]})  # two rows before them are no documents
    in_force = list(desk.labels().values())
    desk.visitor.change(where=("id>=200",), drop_classes=("card",))

    expected = rows.assign(label_old=rows.label, review="")
    expected.loc[[10, 11, 12], "review"] = ["changed", "left out", "kept"]
    expected.loc[[10, 11], "label"] = ["card", ""]
    as_text = {"dtype": str, "keep_default_na": False}
    assert pd.read_excel(io.BytesIO(as_excel(desk.corrected())), **as_text).equals(expected)
    (tmp_path / "corrected.csv").write_bytes(as_csv(desk.corrected()))
    expected.loc[3, "text"] = "'=SUM(1) card\nchip"
    assert pd.read_csv(tmp_path / "corrected.csv", **as_text).equals(expected)
    assert fsel.load(tmp_path / "corrected.csv").labels == in_force


@pytest.mark.parametrize(
    "name",
    [
        *[
            "multi-label.jsonl",
            "one-hot.csv",
            "label-lists.csv",
            "old-excel.xls",
            "fasttext.txt",
            "hindi.csv",
        ],
        *["class-first.arff", "file-per-class"],
    ],
)
def test_the_corrections_of_any_kind_of_file_are_read_back(samples, tmp_path, name):
    desk = Desk()
    desk.source = path_source(samples / name)
    whole = desk.data().whole
    desk.decide({len(whole.labels) - 1: next(label for label in whole.classes if label != whole.labels[-1])})
    (tmp_path / "corrected.csv").write_bytes(as_csv(desk.corrected()))
    assert fsel.load(tmp_path / "corrected.csv").labels == list(desk.labels().values()) != whole.labels


def test_two_tabs_and_an_older_run_lose_no_decision(tmp_path):
    one = Desk(workspace=Workspace(tmp_path)).visitor
    older_run, other = one.link, Visitor(Shelf(Workspace(tmp_path)), one.address)
    one.decide({"a": ["card"]})
    other.extend("banned", "pin")
    other.decide({"b": []})
    one.decide({"c": []})
    other.undo()
    assert Visitor(Shelf(Workspace(tmp_path))).spec["decisions"] == ('["a","card"]', '["c"]')
    one.open_run(older_run)
    one.decide({"d": []})
    one.bring_back(one.work.set_aside[-1])
    assert one.spec["decisions"] == ('["a","card"]', '["c"]', '["d"]')
