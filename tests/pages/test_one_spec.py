"""A setting lives in one place, and a result is kept under all that decides it."""

import json
from pathlib import Path

import fsel
from fsel.jobs.queue import IN_SERVER, IN_WORKERS
from fsel.papers.records import spec_of
from fsel.papers.studies import recorded
from fsel.study import CORPUS_VARIABLE, parts
from tests.pages.driving import (
    ask,
    change_classes,
    chips,
    choose,
    click,
    compared,
    go,
    link_of,
    pick_map,
    scores,
    settled,
    tab,
    type_word,
    unfold,
    upload,
    widget,
    words,
)

RELEASED = Path(__file__).parents[1] / "release" / "files"


def bans(app):
    return [chip for chip in chips(app) if chip.startswith("Banned")]


def test_n_from_explore_reaches_compare_which_follows_a_new_n(visit, docs):
    app = compared(visit("explore", selector="vr", n_features="20"))
    expected = fsel.compare(docs, ["vr"], n_features=20).folds.micro_f1.mean()
    assert scores(app)["VR terms"] == "20.0 (0.0)"
    assert scores(app)["VR Accuracy"].startswith(f"{100 * expected:.1f}")
    assert scores(choose(app, "n_features", 21))["VR terms"] == "21.0 (0.0)"


def test_an_n_that_is_no_longer_on_the_page_is_gone(visit, docs):
    app = choose(visit("explore", selector="vr", n_features="5"), "selector", "aloft")
    compared(choose(go(app, "compare"), "selectors", ["class-specific", "vr"]))
    assert scores(app)["Terms"].startswith(f"{fsel.compare(docs, ['aloft']).folds.n_features.mean():.1f}")
    assert widget(app, "n_features").value is None


def test_a_served_file_that_changes_is_read_again(visit, tmp_path, monkeypatch):
    lines = (RELEASED / "desk.csv").read_text().splitlines(keepends=True)
    (path := tmp_path / "served.csv").write_text("".join(lines))
    monkeypatch.setenv(CORPUS_VARIABLE, str(path))
    link = {
        "reading": json.dumps({"label_column": "team"}),
    }
    monkeypatch.setattr("fsel.study.computation.QUICK_SECONDS", 0)  # so that nothing runs unasked
    old_tab = compared(visit("corpus", **link))
    path.write_text("".join(lines[:13]))

    new_tab = visit("corpus", **link)
    assert "12 documents in 2 classes" in words(new_tab)
    assert "Beyond chance?" not in [heading.value for heading in go(new_tab, "compare").subheader]
    assert "Using 6 folds" in words(tab(compared(new_tab), "compare-tab", "Mistakes"))
    # Were the new tab's run not there to join, the old tab's would be marked.
    assert "Using 6 folds" in words(settled(old_tab.run()))
    path.write_text("".join(lines[:12]))
    assert "from an earlier version of served.csv" in words(settled(old_tab.run()))


def test_the_ensembles_settings_are_in_the_link_the_experiment_and_the_history(visit, downloads):
    app = choose(
        go(choose(visit("explore", corpus="toy"), "fef", "ig"), "class_specific"), "n_features_per_class", 50
    )
    assert widget(visit("class_specific", **link_of(app)), "n_features_per_class").value == 50
    unfold(go(app, "explore"), "Export")
    reopened = upload(visit("corpus"), Path("experiment.json"), downloads("experiment.json").encode())
    assert widget(go(reopened, "class_specific"), "n_features_per_class").value == 50

    assert "at least one FEF" in words(choose(go(app, "class_specific"), "ensemble_fefs", []))
    assert not click(app, "Undo").error
    assert (link_of(app)["fef"], link_of(app)["n_features_per_class"]) == (["ig"], ["50"])


def test_a_live_ensemble_runs_under_its_records_whole_spec(visit, benchmark_corpus, monkeypatch):
    benchmark_corpus("reuters-single")
    app = choose(choose(visit("class_specific"), "n_features_per_class", 20), "smotes", False)
    tab(go(app, "papers"), "papers-tab", "Class-specific ensemble (recorded)")
    app.segmented_control[0].set_value("reuters-single").run()
    click(app, "Run live in Class-specific")
    record = recorded("class-specific")["reuters-single"]
    assert app.session_state.visitor.spec == spec_of(record)

    fitted_under = []
    monkeypatch.setattr(
        "fsel.study.compute.run_ensemble",
        lambda matrix, spec, executor: fitted_under.append(spec) or [],
    )
    click(app, "Run 10 folds")
    assert fitted_under[0].differences(parts.ensemble(spec_of(record))) == []

    own = link_of(choose(choose(go(app, "explore"), "fef", "ig"), "corpus", "scipy-docs"))
    assert (own["n_features_per_class"], own["smote"], own["fef"], "setting" in own) == (
        ["20"],
        ["0.0"],
        ["chi"],
        False,
    )


def test_a_link_can_turn_the_baselines_off(visit):
    app = tab(
        visit("class_specific", corpus="toy", folds="2", baselines="0"), "ensemble-tab", "Against baselines"
    )
    assert click(app, "Run 2 folds").dataframe[0].value.Model.tolist() == ["Ensemble"]


def test_a_live_cell_shows_the_measure_of_its_row(visit, benchmark_corpus):
    benchmark_corpus("20ng")
    app = visit("papers")
    row = app.dataframe[0].value.iloc[0]
    aloft, vr = (row[name].split()[-1] for name in ("ALOFT", "VR"))
    assert (row["Measure"], aloft, vr) == ("Paper's macro-F1", "73.9", "73.7")
    click(app, "Run live in Compare")
    assert "No clear difference between ALOFT and VR: Paper's macro-F1 73.9% against 73.7%" in words(app)
    assert scores(app)["ALOFT Paper's macro-F1"].startswith("73.9")


def test_a_live_row_of_the_small_models_study_sets_a_ban_aside_with_a_way_back(visit, benchmark_corpus):
    benchmark_corpus("webkb")
    app = tab(visit("papers", corpus="webkb", banned="course"), "papers-tab", "Beyond the papers (recorded)")
    assert "of unseen documents correctly" in words(click(app, "Train live on Apply: webkb"))
    assert "set aside: the ban on “course”" in words(app)
    assert not bans(app)
    assert bans(click(app, "Bring them back"))
    assert "set aside" not in words(app)


def snippet_of(app):
    program = {}
    exec(unfold(go(app, "explore"), "Export").code[0].value, program)
    return program


def test_the_snippet_leaves_out_a_dropped_class_that_is_gone(visit, monkeypatch):
    monkeypatch.chdir(RELEASED)
    app = choose(upload(visit("corpus"), RELEASED / "desk.csv"), "reading-label_column", "team")
    choose(change_classes(app, "Drop", "billing"), "reading-label_column", "shift")
    program = snippet_of(app)
    assert f"{len(program['terms'])} terms, accuracy {program['result'].folds.micro_f1.mean():.6f}" in words(
        app
    )


def test_the_snippet_of_a_file_named_toy_loads_the_file(visit, samples, tmp_path, monkeypatch):
    (tmp_path / "toy").write_bytes((samples / "clean.csv").read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(CORPUS_VARIABLE, str(tmp_path / "toy"))
    assert snippet_of(visit("corpus"))["corpus"].classes == {"food": 4, "sport": 4}


def test_what_if_on_an_upload_starts_no_job_twice(visit, samples, monkeypatch):
    app = go(upload(visit("corpus", selector="residual"), samples / "clean.csv"), "explore")
    ask(app, kind="add", list="banned", word="goal")
    for queue in (IN_WORKERS, IN_SERVER):
        monkeypatch.setattr(queue, "submit", lambda *job: 1 / 0)
    assert pick_map(settled(app.run()))["panel"]["lead"] == "You have banned “goal”."


def test_an_experiment_waits_for_its_own_file_and_gives_its_bans_to_no_other(visit, samples, monkeypatch):
    monkeypatch.setenv(CORPUS_VARIABLE, str(samples / "clean.csv"))
    app = upload(visit("corpus"), RELEASED / "experiment.json")
    assert "needs its corpus" in words(app)
    assert not bans(app)
    assert not bans(upload(app, samples / "na-labels.csv"))
    assert "The corpus is the same" in words(upload(app, RELEASED / "desk.csv"))
    assert bans(app)
    assert not bans(upload(app, samples / "hindi.csv"))
    assert bans(upload(app, RELEASED / "desk.csv"))
    assert not bans(choose(app, "corpus", "local"))


def test_an_experiment_finds_a_served_file_and_can_be_put_on_another(visit, samples, monkeypatch):
    app = upload(
        upload(visit("corpus"), RELEASED / "experiment.json"),
        Path("new.csv"),
        (RELEASED / "desk.csv").read_bytes()[:-45],
    )
    assert "new results may differ" in words(click(app, "Use its settings here"))
    assert bans(app)
    monkeypatch.setenv(CORPUS_VARIABLE, str(RELEASED / "desk.csv"))
    assert "The corpus is the same" in words(upload(visit("corpus"), RELEASED / "experiment.json"))


def holds(new, old):
    return all(holds(new[key], old[key]) for key in old) if isinstance(old, dict) else new == old


def test_a_reopened_experiment_is_saved_again_from_compare_with_all_that_it_held(visit, downloads):
    go(upload(upload(visit("corpus"), RELEASED / "experiment.json"), RELEASED / "desk.csv"), "compare")
    before, after = (
        json.loads((RELEASED / "experiment.json").read_bytes()),
        json.loads(downloads("experiment.json")),
    )
    for part in ("corpus", "settings", "baseline", "selection"):
        assert holds(after[part], before[part])
    assert after["comparison"]["folds"] == before["comparison"]["folds"]


def test_a_corpus_is_found_as_it_was_left_and_undo_takes_back_its_last_change(visit):
    app = choose(type_word(visit("explore", corpus="toy"), "Ban", "w4"), "selector", "vr")
    assert link_of(choose(app, "corpus", "scipy-docs"))["selector"] == ["vr"]  # it had no settings yet
    link = link_of(choose(choose(app, "selector", "mfd"), "corpus", "toy"))
    assert (link["selector"], link["banned"]) == (["vr"], ["w4"])
    assert link_of(click(app, "Undo"))["selector"] == ["aloft"]
    assert "banned" not in link_of(click(app, "Undo"))
    assert link_of(click(click(app, "Redo"), "Redo")) == link
