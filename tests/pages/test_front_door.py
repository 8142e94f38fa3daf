"""What an analyst meets between the upload and the hand-over."""

import io
from pathlib import Path

import pandas as pd
import pytest

import fsel
from tests.messages import support_messages
from tests.pages.driving import go, name_of, tab, unfold, upload, words

ROWS = support_messages().assign(text=lambda rows: rows.text + " café déjà")
BOXES = ("selectbox", "multiselect", "number_input")
EXPORTS = "exports: Use it without fsel: a spreadsheet, SQL or a web page"


def in_sight(app):
    """The boxes for reading that are in no popover."""
    folded = {box.key for fold in app.get("popover") for box in fold if box.type in BOXES}
    boxes = (box for box in app.main if box.type in BOXES and name_of(box).startswith("reading-"))
    return [name_of(box).removeprefix("reading-") for box in boxes if box.key not in folded]


@pytest.mark.parametrize(
    ("start", "encoding", "doubted"),
    [("", "utf-8", []), ("", "cp1252", ["encoding"]), ("Export of March\n\n", "utf-8", ["skip_rows"])],
)
def test_only_a_choice_in_doubt_stands_beside_the_columns(visit, start, encoding, doubted):
    app = upload(visit("corpus"), Path("rows.csv"), (start + ROWS.to_csv(index=False)).encode(encoding))
    assert in_sight(app) == ["label_column", "text_column", *doubted]


def test_apply_hands_over_what_python_exports(visit, downloads, tmp_path):
    ROWS.to_csv(tmp_path / "rows.csv", index=False)
    app = tab(go(upload(visit("corpus"), tmp_path / "rows.csv"), "apply"), EXPORTS, True)
    model = fsel.train(fsel.load(tmp_path / "rows.csv"))
    for name in ("model.csv", "model.sql", "model.html"):
        assert model.export(tmp_path / name) in words(app)
        assert downloads(name) == (tmp_path / name).read_bytes()

    saved = downloads("model.json")
    reopened = upload(visit("apply", corpus="toy"), Path("model.json"), saved)
    assert "same label as fsel" in words(tab(reopened, EXPORTS, True))
    assert set(pd.read_csv(io.BytesIO(downloads("model.csv"))).term[1:]) == set(model.terms)


def test_a_form_that_cannot_be_written_says_why(visit):
    assert "It was trained on counts" in words(tab(visit("apply", corpus="toy"), EXPORTS, True))


def test_a_long_table_has_every_row_on_some_page(visit, docs):
    app = unfold(visit("explore"), "Every document's pick")
    app.session_state[f"page-picks-{len(docs.y)}"] = 3
    numbers = unfold(app, "Every document's pick").dataframe[0].value.Document
    assert numbers.tolist() == list(range(1001, len(docs.y) + 1))


def test_a_note_names_a_few_lines_and_unfolds_to_all(visit):
    rows = ROWS.assign(text=ROWS.text.mask(ROWS.index < 7, ""))
    app = upload(visit("corpus"), Path("rows.csv"), rows.to_csv(index=False).encode())
    assert "Left out 7 rows with no text: lines 2, 3, 4 and more." in [note.value for note in app.info]
    assert "Left out 7 rows with no text: lines 2, 3, 4, 5, 6, 7 and 8." in [line.value for line in app.text]
