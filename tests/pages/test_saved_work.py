from pathlib import Path

import pytest
from streamlit import config
from streamlit.runtime.context import ContextProxy

from fsel.cli import main
from tests.messages import support_messages
from tests.pages.driving import chips, choose, click, go, link_of, scores, settled, type_word, upload, words

FILE = support_messages().to_csv(index=False).encode()


def with_file(visit, name="rows.csv"):
    return upload(visit("corpus"), Path(name), FILE)


def test_two_tabs_each_reload_their_own_and_a_link_means_what_it_says(visit, workspace):
    first = type_word(go(with_file(visit), "explore"), "Ban", "card")
    second = with_file(visit, "other.csv")
    settled(first.run())  # standing open changes nothing
    assert "other.csv has 300" in words(visit("corpus"))
    reloaded = visit("corpus", **link_of(first))
    assert ("rows.csv has 300" in words(reloaded), chips(reloaded)) == (True, ["Banned: card"])
    assert "scipy-docs has" in words(visit("corpus", fef="ig"))
    assert chips(upload(second, Path("rows.csv"), FILE)) == ["Banned: card"]


def test_a_long_run_comes_back_without_running_again(visit, workspace):
    app = choose(go(with_file(visit), "compare"), "classifiers", ["ensemble"])
    before = scores(click(choose(app, "compare-folds", 2), "Run the comparison"))
    assert scores(visit("compare")).equals(before)


def test_runs_are_named_set_side_by_side_reopened_and_deleted(visit, workspace):
    app = click(choose(go(with_file(visit), "compare"), "fefs", ["ig"]), "Saved work")
    newer, older = (run.item.id for run in workspace.runs())
    settled(app.text_input(key=f"name-{older}").input("With CHI").run())
    for run_id in (older, newer):
        settled(app.checkbox(key=f"tick-{run_id}").check().run())
    (table,) = (frame.value for frame in app.dataframe if "1. With CHI" in frame.value)
    assert table.iloc[-1].tolist() == ["Scores (FEFs)", "CHI", "IG"]
    assert scores(settled(app.button(key=f"open-{older}").click().run()))["FEF"] == "CHI"
    settled(click(app, "Saved work").button(key=f"delete-{older}").click().run())
    assert scores(visit("compare"))["FEF"] == "CHI"  # which runs it again, unasked
    assert [run.item.id for run in workspace.runs()] == [newer]


def test_a_run_from_before_an_upgrade_opens_marked_and_is_kept_beside_the_new_one(
    visit, workspace, monkeypatch
):
    link = link_of(go(choose(go(with_file(visit), "compare"), "compare-seed", 21), "compare"))
    monkeypatch.setattr("fsel.version.code_version", lambda: "after the upgrade")
    monkeypatch.setattr("fsel.jobs.tasks.Tasks.find", lambda *_: None)  # a restart forgets what is in memory
    app = visit("compare", **link)
    assert "an earlier version of fsel" in words(app)
    assert [run.is_current for run in workspace.runs() if run.spec["seed"] == 21] == [False]
    assert "an earlier version of fsel" not in words(click(app, "Run the comparison"))
    assert [run.is_current for run in workspace.runs() if run.spec["seed"] == 21] == [True, False]


def test_a_file_keeps_each_use_that_it_was_uploaded_for(visit, workspace):
    upload(go(with_file(visit), "apply"), Path("rows.csv"), FILE)
    assert [item.about["roles"] for item in workspace.items("uploads")] == [["file", "new_file"]]


def test_a_damaged_upload_is_told_and_the_rest_works(visit, workspace):
    go(with_file(visit), "compare")
    (path,) = (workspace.folder / "uploads").iterdir()
    path.write_bytes(path.read_bytes()[:500])
    app = visit("lesson")
    assert "damaged or cut short" in app.warning[0].value
    assert "rows.csv has 300" in words(upload(go(app, "corpus"), Path("rows.csv"), FILE))
    assert (len(workspace.runs()), workspace.problems()) == (1, {})


def test_a_workspace_that_cant_be_written_costs_only_the_saving(visit, workspace):
    workspace.folder.write_text("a file is in the way")
    app = with_file(visit)
    assert "Could not write" in app.warning[0].value
    assert "rows.csv has 300" in words(app)


@pytest.mark.parametrize(
    ("address", "cookies"),
    [
        ("0.0.0.0", {"fsel-key": "the owner's"}),
        ("127.0.0.1", {}),
        ("127.0.0.1", {"fsel-key": "an old key, é"}),
    ],
    ids=["a class", "no key", "a wrong key"],
)
def test_anyone_but_the_owner_keeps_and_is_shown_nothing(visit, workspace, monkeypatch, address, cookies):
    owners_link = link_of(with_file(visit))
    before = set(workspace.folder.rglob("*"))
    get_option = config.get_option
    monkeypatch.setattr(
        "streamlit.get_option", lambda key: address if key == "server.address" else get_option(key)
    )
    monkeypatch.setattr(ContextProxy, "cookies", cookies)
    assert "Upload the file again" in words(visit("corpus", **owners_link))
    assert "rows.csv" not in words(visit("corpus"))
    app = go(with_file(visit, "theirs.csv"), "compare")
    assert "Saved work" not in [button.label for button in app.button]
    assert set(workspace.folder.rglob("*")) == before


def test_the_owner_stays_the_owner_while_the_browser_is_away(visit, samples, monkeypatch):
    monkeypatch.setenv("FSEL_CORPUS", str(samples / "hindi.csv"))
    app = visit("corpus")
    monkeypatch.setattr(ContextProxy, "cookies", {})
    assert "hindi.csv has 4 documents" in words(go(app, "corpus"))
    assert "hindi.csv" not in words(visit("corpus"))


def test_a_workspace_is_refused_on_an_open_address(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("fsel.cli.serve._check_address", lambda host, port: None)
    assert main(["--host", "0.0.0.0", "--workspace", str(tmp_path)]) == 2
    assert "keeps nothing" in capsys.readouterr().err
