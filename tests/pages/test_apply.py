"""Compare's curve and splits, and the Apply page."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fsel
from tests.messages import TOPICS, support_messages
from tests.pages.driving import chips, choose, click, go, link_of, scores, settled, tab, upload, widget, words

ROWS = support_messages()


def as_file(app, name, rows, label=""):
    return upload(app, Path(name), rows.to_csv(index=False).encode(), label)


def as_test_file(app, rows):
    return as_file(app, "test.csv", rows, "Upload labelled documents to test on")


def reloaded(visit, app, rows, **changes):
    """Open Apply from the same link in a new tab, which is given the file again."""
    return go(as_file(visit("corpus", **link_of(app) | changes), "rows.csv", rows), "apply")


def typed(app, text):
    app.text_area(key="typed-text").input(text)
    return click(app, "Label it")


def test_one_click_adopts_the_size_for_every_page(visit, docs):
    app = visit("compare")
    (button,) = (button for button in app.button if button.label.startswith("Use VR with"))
    size = int(button.label.split()[3].replace(",", ""))
    f1 = fsel.compare(docs, ["vr", "all"], n_features=size).folds.groupby("selector").micro_f1.mean()
    assert f1["vr"] >= f1["all"] - 0.01
    assert scores(click(app, "Use VR"))["VR Accuracy"].startswith(f"{100 * f1['vr']:.1f}")
    assert f"on {size:,} terms from VR" in words(go(app, "apply"))


def test_the_menu_offers_what_the_columns_allow_and_asks_about_dates(visit):
    rows = ROWS.assign(date=[f"{n % 12 + 1:02}/{n % 5 + 1:02}/2025" for n in range(300)])
    app = go(as_file(visit("corpus"), "rows.csv", rows), "compare")
    assert widget(app, "test-on").options == [
        *("10 folds", "a test file", "the latest by “date”", "folds by “author”", "test rows of “split”")
    ]
    choose(app, "test-on", "the latest by “date”")
    assert "?" in words(app)
    assert not app.dataframe
    click(app, next(button.label for button in app.button if "month first" in button.label))
    expected = fsel.compare(fsel.vectorize(fsel.load(rows)), time_column="date", date_order="mdy")
    assert expected.verdict() in words(app).replace("`", "")
    assert chips(app) == ["Dates: month first"]
    assert chips(go(choose(app, "test-on", "folds by “author”"), "explore")) == ["Folds by: author"]
    assert "time_column" not in link_of(app)


def test_other_dates_on_the_same_texts_give_another_split(visit):
    app = visit("corpus", corpus="upload", time_column="date")
    first = words(go(as_file(app, "rows.csv", ROWS), "compare"))
    as_file(go(app, "corpus"), "rows.csv", ROWS.assign(date=ROWS.date.str.replace("2025", "2031")))
    assert "from 2025" in first
    assert "from 2031" in words(choose(go(app, "compare"), "test-on", "the latest by “date”"))


def test_a_test_file_that_cant_be_used_says_so_and_can_be_replaced(visit):
    app = go(as_file(visit("corpus", corpus="upload", test="upload"), "rows.csv", ROWS), "compare")
    assert "test.csv can't be used as a test set" in as_test_file(app, ROWS[["text"]]).error[0].value
    other_names = support_messages(50, seed=1).rename(
        columns={"text": "message", "label": "why", "split": "category"}
    )
    as_test_file(choose(app, "test-on", "another test file"), other_names)
    assert "Scored on the 50 documents of test.csv" in words(app)
    assert "Took “message” as the text, and “why” as the label" in words(app)


def test_a_text_a_file_and_the_model(visit, downloads, tmp_path):
    app = go(as_file(visit("corpus", classifiers="knn"), "rows.csv", ROWS), "apply")
    assert "a model can't use: it would have to hold" in words(choose(app, "model", "aloft"))
    assert "“refund”, with a confidence" in words(typed(app, "A refund from the shop"))
    assert "nothing to go on" in words(typed(app, "Lorem ipsum"))

    new = pd.DataFrame({"id": ["007", "008", "009"], "text": ["card chip pin expired", "", "card refund"]})
    assert as_file(app, "new.csv", new).dataframe[-1].value.Row.tolist() == [3, 1]
    labelled = pd.read_csv(io.BytesIO(downloads("new-labelled.csv")), dtype=str, keep_default_na=False)
    assert labelled[["id", "text"]].equals(new)
    model = downloads("model.json")

    other = visit("apply")
    assert "damaged or cut short" in upload(other, Path("model.json"), model[:-50]).warning[0].value
    assert chips(upload(other, Path("model.json"), model)) == ["Saved model: model.json"]
    assert as_file(other, "new.csv", new).dataframe[0].value.equals(app.dataframe[-1].value)
    assert "trained on 1," in words(click(settled(other), "Saved model"))


def test_it_leads_with_the_small_model_and_a_size_is_one_step_of_undo(visit, downloads):
    expected = fsel.train(fsel.load(ROWS))
    app = go(as_file(visit("corpus"), "rows.csv", ROWS), "apply")
    held_out = expected.held_out
    assert app.markdown[0].value == (
        f"{len(expected.terms)} terms sort {held_out.accuracy:.1%} of unseen documents correctly. All "
        f"{held_out.n_all_terms} give {held_out.all_terms:.1%}, and guessing {held_out.majority:.1%}."
    )
    for size in (10, 13):  # one that is on the curve, and one that isn't
        accuracy = fsel.train(fsel.load(ROWS), n_features=size).held_out.accuracy
        assert f"{size} terms sort {accuracy:.1%}" in words(choose(app, "model_terms", size))
        assert len(json.loads(downloads("model.json"))["terms"]) == size
    assert words(reloaded(visit, app, ROWS)).startswith("13 terms sort")
    assert words(click(app, "Undo")).startswith("10 terms sort")
    strongest = tab(app, "apply-tab", "Its terms").dataframe[0].value.set_index("Class")
    assert set(strongest["For it"]["refund"][:2]) <= set(TOPICS["refund"].split())


def test_the_kind_of_model_changes_only_when_it_is_asked_to(visit):
    app = go(as_file(visit("corpus"), "rows.csv", ROWS), "explore")
    assert "from Pruning" in words(go(choose(choose(app, "selector", "vr"), "fef", "ig"), "apply"))
    assert "from Pruning" in words(reloaded(visit, app, ROWS))
    assert "Naive Bayes on" in words(choose(app, "model", "aloft"))
    assert "from ALOFT" in words(choose(app, "fef", "chi"))
    assert "from Pruning" in words(choose(app, "model", "prune"))


def test_a_link_that_names_its_methods_gets_their_model(visit):
    app = visit("apply", corpus="toy", selector="vr", n_features="5", classifiers="lr")
    assert "Logistic regression on 5 terms from VR" in words(app)


def test_a_rare_class_leads_and_can_be_asked_for(visit, downloads):
    rows = ROWS.drop(ROWS[ROWS.label == "refund"].index[25:])
    app = go(as_file(visit("corpus"), "rows.csv", rows), "apply")
    assert "of “refund”, and that label is right" in app.markdown[0].value
    assert app.dataframe[0].value["class"].iloc[0] == "refund"
    choose(choose(app, "find_class", "refund"), "find_share", 95)
    expected = fsel.train(fsel.load(rows), find_class="refund", find_share=0.95)
    assert f"to {expected.held_out.accuracy:.1%}." in app.info[0].value
    assert chips(app) == ["Find 95% of: refund"]
    assert json.loads(downloads("model.json"))["head_start"] == expected.head_start.tolist()
    dropped = reloaded(visit, app, rows, drop_classes="refund")
    assert "no class “refund”, so the model is not set to find it" in words(dropped)


def test_a_ban_on_a_word_that_only_the_model_has_holds_in_the_report_too(visit, downloads):
    rows = ROWS.assign(text=ROWS.text + np.where(ROWS.label == "card", " the", ""))
    app = go(as_file(visit("corpus", corpus="upload", banned="the"), "rows.csv", rows), "apply")
    assert not app.warning
    assert "the" not in " ".join(json.loads(downloads("model.json"))["terms"]).split()
    click(app, "Write the report")
    assert app.markdown[0].value in downloads("report.html")


def test_the_curve_marks_the_small_model(visit, small_model_on_the_curve):
    app = go(as_file(visit("corpus"), "rows.csv", ROWS), "compare")
    (chart,) = (item for item in app.get("bidi_component") if item.key == "chart-curve")
    mark, expected = json.loads(chart.proto.bytes)[1]["figure"]["data"][-1], fsel.train(fsel.load(ROWS))
    assert mark["text"] == [f"Best small model, {len(expected.terms)}"]
    assert mark["y"] == [pytest.approx(expected.held_out.accuracy, abs=1e-5)]


def test_a_word_pair_can_be_banned_where_it_is_read(visit, downloads):
    rows = ROWS.assign(text=ROWS.text + np.where(ROWS.label == "card", " so what", " what so"))
    app = tab(go(as_file(visit("corpus"), "rows.csv", rows), "apply"), "apply-tab", "Its terms")
    assert "so what" in json.loads(downloads("model.json"))["terms"]
    app.text_input(key="ban-from-the-model").input("so what")
    assert chips(tab(app, "apply-tab", "Its terms")) == ["Banned: so what"]
    assert "so what" not in json.loads(downloads("model.json"))["terms"]
    assert "still acts on the small model" in words(go(app, "explore"))


def test_explore_and_apply_share_the_size_while_both_prune(visit):
    app = choose(visit("apply", corpus="toy"), "model_terms", 5)
    choose(choose(go(app, "explore"), "selector", "prune"), "n_features", 3)
    assert words(go(app, "apply")).startswith("3 terms sort")
    assert link_of(choose(app, "model_terms", 4))["n_features"] == ["4"]


def test_a_class_too_small_to_find_leaves_the_model_in_sight(visit):
    rows = ROWS.assign(label=["odd", *ROWS.label[1:]])
    app = choose(go(as_file(visit("corpus"), "rows.csv", rows), "apply"), "find_class", "odd")
    assert "too few documents of “odd”" in app.warning[0].value
    assert "It finds 0 of the 1 document of “odd”." in words(app)
