"""Ways in which a visitor's work could be lost or come back unasked. tests/visitor has the rules behind them."""

import shutil
from pathlib import Path

import pytest

import fsel
from tests.messages import support_messages
from tests.pages.driving import (
    ask,
    change_classes,
    chips,
    choose,
    click,
    go,
    id_of,
    link_of,
    pick_map,
    scores,
    settled,
    tab,
    type_word,
    upload,
    what_if,
    widget,
    words,
)

FILE = support_messages().to_csv(index=False).encode()
ROWS, OTHER = Path("rows.csv"), Path("other.csv")


def press(app, key):
    return settled(app.button(key=key).click().run())


def delete_file(app, path):
    tab(click(go(app, "corpus"), "Saved work"), "saved-work-tab", "Files")
    app.session_state["saved-work-tab"] = "Files"
    return press(app, f"delete-{id_of(path, FILE)}")


def test_a_study_on_several_uploads_is_saved_work(visit, workspace, monkeypatch):
    app = upload(go(upload(visit("corpus", folds="2"), ROWS, FILE), "compare"), OTHER, FILE)
    table = click(app, "Run on 2 corpora").dataframe[0].value
    monkeypatch.setattr("fsel.study.comparing.compare_on_each", lambda *_: 1 / 0)
    reloaded = visit("compare", **link_of(app))
    assert reloaded.dataframe[0].value.equals(table)
    assert "other.csv (uploaded)" in widget(reloaded, "corpus").options

    (run,) = (run for run in workspace.runs() if run.kind == "corpora")
    click(choose(reloaded, "corpus", "toy"), "Saved work")
    settled(reloaded.checkbox(key=f"tick-{run.item.id}").check().run())
    assert any("rows.csv and other.csv" in frame.value.to_string() for frame in reloaded.dataframe)
    assert press(reloaded, f"open-{run.item.id}").dataframe[0].value.equals(table)


def test_a_model_that_was_put_away_stays_away_when_a_run_is_opened(visit, workspace, toy, tmp_path):
    fsel.train(toy).save(tmp_path / "toy.json")
    app = upload(go(upload(visit("corpus"), ROWS, FILE), "apply"), tmp_path / "toy.json")
    go(app, "compare")  # whose run is saved while the model is in use
    assert chips(go(app, "apply")) == ["Saved model: toy.json"]
    click(app, "Saved model")
    press(click(go(app, "corpus"), "Saved work"), f"open-{workspace.runs()[0].item.id}")
    assert chips(go(app, "apply")) == []


def test_a_file_to_label_can_be_put_away_and_undo_brings_it_back(visit):
    app = upload(go(upload(visit("corpus"), ROWS, FILE), "apply"), OTHER, FILE)
    assert "Labelled 300 rows" not in words(click(app, "Labelling: other.csv"))
    assert "Labelled 300 rows" in words(click(app, "Undo"))


def test_an_upload_deleted_in_one_tab_stays_deleted_and_is_named_in_the_other(visit, workspace):
    first = upload(visit("corpus"), ROWS, FILE)
    second = visit("explore", **link_of(first))
    link = link_of(second)
    delete_file(first, ROWS)
    assert "“rows.csv” has been deleted in another tab" in words(choose(second, "fef", "ig"))
    assert (link_of(second)["corpus"], link_of(second)["fef"]) == (["scipy-docs"], ["chi"])
    assert not visit("corpus").error and not visit("corpus").warning
    assert "“rows.csv”, which has been deleted" in words(visit("lesson", **link))


@pytest.mark.parametrize("has_workspace", [True, False])
def test_a_baseline_that_was_kept_is_still_fixed_after_a_reload(visit, request, has_workspace):
    if has_workspace:
        request.getfixturevalue("workspace")
    app = what_if(type_word(visit("explore", corpus="toy"), "Ban", "w4"))
    app.session_state["what-if"] = True
    reloaded = visit("explore", **link_of(click(app, "Keep as the baseline")))
    assert (
        pick_map(choose(reloaded, "selector", "mfd"))["change"]
        == pick_map(choose(app, "selector", "mfd"))["change"]
    )
    assert (
        "3 terms gained, 0 lost" in pick_map(reloaded)["change"]
    )  # against ALOFT with the ban, not MFD without


def test_terms_set_on_apply_and_a_move_of_the_slider_are_two_steps(visit):
    app = go(choose(visit("apply", selector="vr"), "n_features", 70), "explore")
    assert link_of(click(ask(app, kind="size", n=20), "Undo"))["n_features"] == ["70"]


def test_replacing_the_text_column_joins_nothing_and_another_label_drops_no_class(visit):
    app = change_classes(upload(visit("corpus"), ROWS, FILE), "Drop", "card")
    assert widget(choose(app, "reading-text_column", []), "reading-text_column").value == []
    assert widget(choose(app, "reading-text_column", ["author"]), "reading-text_column").value == ["author"]
    assert chips(app) == ["Dropped: card"]
    assert chips(choose(app, "reading-label_column", "split")) == []


def test_a_deleted_run_does_not_come_back_when_its_settings_do(visit, workspace):
    app = go(upload(visit("corpus"), ROWS, FILE), "compare")
    (run,) = workspace.runs()
    press(click(app, "Saved work"), f"delete-{run.item.id}")
    click(choose(visit("compare"), "fefs", ["ig"]), "Undo")
    assert [run.spec.fefs for run in workspace.runs()] == [("ig",)]


def test_without_a_workspace_uploads_have_a_limit_and_can_be_deleted(visit, monkeypatch):
    monkeypatch.setattr("fsel.visitor.shelf.MOST_MEGABYTES_IN_MEMORY", 1.5 * len(FILE) / 10**6)
    app = upload(visit("corpus"), ROWS, FILE)
    assert "Delete one under Files" in words(upload(app, OTHER, FILE))
    press(click(app, "Files"), f"delete-{id_of(ROWS, FILE)}")
    assert "other.csv has 300" in words(upload(app, OTHER, FILE))


def test_the_releases_workspace_opens_where_it_was_left_with_each_run(visit, workspace):
    shutil.copytree(Path(__file__).parents[1] / "release" / "c8e5969" / "workspace", workspace.folder)
    app = visit("apply")
    assert chips(app)[:2] == ["Banned: card", "Pinned: salary"]
    assert "Labelled" in words(app) and not app.warning
    for run in workspace.runs():
        opened = press(click(visit("corpus"), "Saved work"), f"open-{run.item.id}")
        assert "from an earlier version of fsel" in words(opened) and not opened.error


def test_an_experiment_reopens_on_its_own_test_file(visit, downloads):
    app = go(upload(visit("corpus", corpus="upload", test="upload"), ROWS, FILE), "compare")
    first, second = (support_messages(60, seed).to_csv(index=False).encode() for seed in (1, 2))
    before = scores(upload(app, Path("first.csv"), first, "Upload labelled"))
    experiment = downloads("experiment.json").encode()
    upload(choose(app, "test-on", "another test file"), Path("second.csv"), second, "Upload labelled")
    assert not scores(app).equals(before)
    go(upload(go(app, "corpus"), Path("experiment.json"), experiment), "compare")
    assert (widget(app, "test-on").value, scores(app).equals(before)) == ("the file first.csv", True)


def test_a_poll_that_left_before_an_upload_does_not_take_it_back(visit, tmp_path):
    app = visit("corpus")
    states = app._tree.get_widget_states()
    on_its_way = type(states)(widgets=[one for one in states.widgets if not one.HasField("trigger_value")])
    upload(app, tmp_path / "desk.csv", b"text,label\ngoal,sport\nmatch,sport\nsoup,food\nrice,food\n")
    app._run(on_its_way)
    assert "desk.csv has 4 documents" in words(app)
    assert chips(app) == []
