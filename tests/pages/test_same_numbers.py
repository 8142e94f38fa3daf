"""Python, the command line, the page and the exported snippet give the same numbers for a Spec."""

import html
import io
import json
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import fsel
from fsel.cli import main
from fsel.corpus.reading import ReadOptions
from fsel.settings import settings_of
from fsel.study import CORPUS_VARIABLE, parts
from fsel.study.links import to_query
from fsel.study.sections import EDITS
from fsel.study.spec import SETTINGS
from tests.messages import support_messages
from tests.pages.driving import choose, click, compared, go, id_of, unfold, upload, words
from tests.study.specs import specs


def some(*items, least=0, most=2):
    return st.lists(st.sampled_from(items), min_size=least, max_size=most, unique=True).map(tuple)


# Every other setting is drawn from its whole range. These are kept small, or true of the corpus.
RUNNABLE = specs(
    corpus=st.just("local"),
    reading=st.sampled_from([ReadOptions(), ReadOptions(label_column="label", skip_rows=0)]),
    drop_classes=some("fft", most=1),
    where=some("date>=2025-01-03", "author!=author 1"),
    rename_classes=some("linalg=algebra", "sparse=algebra"),
    relabel=some("30=optimize", "31="),
    decisions=st.just(()),
    word_groups=some("zero=zero*,null"),
    word_list=st.just(("matrix", "function", "minim*", "sparse")),
    language=st.sampled_from([None, "english", "none"]),
    stop_words=some("return", "input"),
    min_df=st.none() | st.integers(1, 3),
    n_features=st.none() | st.integers(1, 25),
    banned=some("array", "matrix"),
    pinned=some("default", "matrix", most=1),
    selectors=st.none() | some(*SETTINGS["selectors"].choices, least=1, most=3),
    fefs=st.none() | some("bns", "ig", "gini", least=1),
    classifiers=some(*SETTINGS["classifiers"].choices, least=1),
    folds=st.integers(2, 3),
    also_on=st.just(()),
    test=st.none(),
    split_column=st.sampled_from([None, None, None, "split"]),
    time_column=st.sampled_from([None, None, "date"]),
    date_order=st.just("dmy"),
    group_column=st.sampled_from([None, "author"]),
    n_features_per_class=st.integers(1, 20),
    smote=st.floats(0, 1),
    ensemble_fefs=some("ig", "chi", least=1),
    ensemble_classifiers=some("svm", "nb", least=1),
)


def flags(spec, keys):
    typed = []
    for key in keys:
        declared = SETTINGS.get(key) or settings_of(ReadOptions)[key]
        value = spec[key] if key in SETTINGS else getattr(spec["reading"], key)
        name = key.replace("_", "-")
        if value != declared.default and value is not None:
            flag = declared.flags[0] if declared.flags else f"--no-{name}" if value is False else f"--{name}"
            if declared.kind is bool:
                typed.append(flag)
            else:
                typed += [f"{flag}={item}" for item in (value if declared.many else [value])]
    return typed


@pytest.fixture
def corpus_file(tmp_path, monkeypatch):
    corpus = fsel.load("scipy-docs")
    rows = pd.DataFrame({"text": [text[:700] for text in corpus.texts], "label": corpus.labels})
    rows = rows[rows.label.isin(["fft", "linalg", "optimize", "sparse"])].groupby("label").head(25)
    numbers = range(len(rows))
    rows["split"] = ["train" if n % 4 else "test" for n in numbers]
    rows["date"] = [f"{n % 11 + 1}/{n % 3 + 1}/2025" for n in numbers]
    rows["author"] = [f"author {n % 13}" for n in numbers]
    rows.to_csv(tmp_path / "docs.csv", index=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(CORPUS_VARIABLE, str(tmp_path / "docs.csv"))
    return "docs.csv"


@pytest.mark.slow
@settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(RUNNABLE)
def test_the_page_the_command_line_and_the_snippet_agree(visit, downloads, corpus_file, capsys, spec):
    app = unfold(visit("explore", **to_query(spec)), "Export")
    terms = pd.read_csv(io.BytesIO(downloads("terms.csv")), keep_default_na=False).term.tolist()
    compared(app)
    folds = pd.read_csv(io.BytesIO(downloads("folds.csv")), keep_default_na=False)
    tests = pd.read_csv(io.BytesIO(downloads("tests.csv")), keep_default_na=False)

    program = {}
    exec(app.code[0].value, program)
    # With fewer rows, the page still names a term by its commonest word in the whole corpus.
    terms = [program["matrix"].terms[program["matrix"].find(term)] for term in terms]
    assert program["terms"] == terms
    pd.testing.assert_frame_equal(program["result"].folds, folds)

    def printed(command, *typed):
        shared = flags(spec, [*settings_of(ReadOptions), *settings_of(type(spec.preprocessing))])
        edits = flags(spec, [*EDITS, "date_order"])
        capsys.readouterr()
        assert main([command, corpus_file, "--json", *shared, *edits, *typed]) == 0
        return json.loads(capsys.readouterr().out)

    assert (
        printed("select", *flags(parts.selection(spec), settings_of(type(spec.selection))))["terms"] == terms
    )
    keys = ["classifiers", "n_features", "per_document", "banned", "pinned"]
    keys += ["word_list"] if "list" in spec.selectors else []
    keys += [
        key
        for section in (spec.splits, spec.hold_out, spec.ensemble, spec.verdict)
        for key in settings_of(type(section))
    ]
    selectors = [*spec.selectors, "all"] if spec["all_terms"] else spec.selectors
    found = printed(
        "compare", "--workers=1", "--selectors", *selectors, "--fefs", *spec.fefs, *flags(spec, keys)
    )
    pd.testing.assert_frame_equal(pd.DataFrame(found["folds"]), folds)
    assert [test["p"] for test in found["tests"]] == pytest.approx(tests.p.tolist())


BANS = {"banned": ["card"], "pinned": ["urgent"]}


@pytest.fixture
def messages_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    support_messages().to_csv("train.csv", index=False)
    support_messages(90, seed=1).to_csv("test.csv", index=False)


def table_of(downloads, name):
    return pd.read_csv(io.BytesIO(downloads(name)), keep_default_na=False)


def printed_by(capsys, *typed):
    capsys.readouterr()
    assert main([*typed, "--json", "--folds", "3", "--ban", "card", "--pin", "urgent"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "value"),
    [("test", "test.csv"), ("group_column", "author"), ("split_column", "split"), ("time_column", "date")],
)
def test_all_four_agree_on_each_way_to_hold_documents_out(
    visit, downloads, messages_files, capsys, key, value
):
    matrix, is_file = fsel.vectorize(fsel.load("train.csv")), key == "test"
    expected = fsel.compare(
        matrix,
        ["aloft", "vr", "all"],
        ["ig"],
        folds=3,
        **BANS,
        **{key: fsel.load(value) if is_file else value},
    )

    link = {"corpus": "upload", "folds": "3", key: "upload" if is_file else value, **BANS}
    app = go(upload(visit("corpus", **link), Path("train.csv")), "compare")
    if is_file:
        upload(app, Path(value), label="Upload labelled")
    choose(app, "fefs", ["ig"])
    pd.testing.assert_frame_equal(table_of(downloads, "folds.csv"), expected.folds)
    exec(app.code[0].value, program := {})
    pd.testing.assert_frame_equal(program["result"].folds, expected.folds)
    flag = (f"--{key.replace('_', '-')}", value)
    methods = ("--selectors", "aloft,vr,all", "--fefs", "ig", "--workers=1")
    pd.testing.assert_frame_equal(
        pd.DataFrame(printed_by(capsys, "compare", "train.csv", *methods, *flag)["folds"]), expected.folds
    )

    def agree_on_the_model(*methods):
        """On the page, in its report, its code and its download, and on the command line."""
        exec(app.code[0].value, program)
        model = program["model"]
        sentence = f"{len(model.terms)} terms sort {model.held_out.accuracy:.1%} of unseen documents"
        assert sentence in words(app)
        assert json.loads(downloads("model.json")) == json.loads(Path("model.json").read_bytes())
        click(app, "Write the report")
        assert sentence in downloads("report.html")
        exec(html.unescape(re.search("<code>(.*)</code>", downloads("report.html"), re.DOTALL)[1]), program)
        assert program["model"].terms == model.terms
        printed_by(capsys, "train", "train.csv", "--workers=1", "-o", "trained.json", *methods, *flag)
        assert Path("trained.json").read_bytes() == Path("model.json").read_bytes()
        return model

    # Trying a FEF on Compare leaves the small model alone. The papers' model has that FEF, and Compare's score.
    go(app, "apply")
    small = agree_on_the_model()
    assert small.terms[0] == "urgent"
    assert not any("card" in term.split() for term in small.terms)
    choose(app, "model", "aloft")
    accuracy = expected.summary.query("selector == 'aloft' and measure == 'micro_f1'")["mean"].item()
    assert agree_on_the_model("--fef", "ig").held_out.accuracy == pytest.approx(accuracy, abs=1e-3)


def test_all_four_agree_on_several_corpora_of_which_one_lacks_the_pin(
    visit, downloads, messages_files, toy, capsys
):
    matrices = {name: fsel.vectorize(fsel.load(name)) for name in ("train.csv", "test.csv")} | {"toy": toy}
    expected = fsel.compare(matrices, folds=3, **BANS)
    assert "toy: It has no “urgent” to pin." in expected.notes

    printed = printed_by(capsys, "compare", *matrices, "--workers=1", "--no-workspace")
    pd.testing.assert_frame_equal(pd.DataFrame(printed["folds"]), expected.folds)
    assert tuple(printed["notes"]) == expected.notes

    app = go(upload(visit("corpus", corpus="upload", folds="3", **BANS), Path("train.csv")), "compare")
    choose(upload(app, Path("test.csv")), "also_on", [id_of(Path("test.csv")), "toy"])
    click(app, "Run on 3 corpora")
    pd.testing.assert_frame_equal(table_of(downloads, "folds.csv"), expected.folds)
    assert all(note in words(app) for note in expected.notes)
    exec(app.code[0].value, program := {})
    pd.testing.assert_frame_equal(program["result"].folds, expected.folds)


def test_the_snippet_for_several_corpora_drops_a_class_where_there_is_one(visit, downloads, messages_files):
    link = {"corpus": "upload", "folds": "2", "also_on": "toy", "drop_classes": "card"}
    app = click(go(upload(visit("corpus", **link), Path("train.csv")), "compare"), "Run on 2 corpora")
    exec(app.code[0].value, program := {})
    assert "card" not in program["matrix"]["train.csv"].classes
    pd.testing.assert_frame_equal(program["result"].folds, table_of(downloads, "folds.csv"))
