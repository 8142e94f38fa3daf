"""The page, the command line and the exported snippet give the same numbers for a Spec."""

import io
import json

import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import fsel
from fsel.cli import main
from fsel.corpus.reading import ReadOptions
from fsel.settings import settings_of
from fsel.study import CORPUS_VARIABLE
from fsel.study.links import to_query
from fsel.study.spec import SETTINGS, Spec
from tests.pages.driving import compared, unfold
from tests.study.specs import specs


def some(*items, least=0, most=2):
    return st.lists(st.sampled_from(items), min_size=least, max_size=most, unique=True).map(tuple)


# Every other setting is drawn from its whole range. These are kept small, or true of the corpus.
RUNNABLE = specs(
    corpus=st.just("local"),
    reading=st.sampled_from([ReadOptions(), ReadOptions(label_column="label", skip_rows=0)]),
    drop_classes=some("fft", most=1),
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
    words = []
    for key in keys:
        declared = SETTINGS.get(key) or settings_of(ReadOptions)[key]
        value = spec[key] if key in SETTINGS else getattr(spec["reading"], key)
        name = key.replace("_", "-")
        if value != declared.default and value is not None:
            flag = declared.flags[0] if declared.flags else f"--no-{name}" if value is False else f"--{name}"
            words += (
                [flag] if declared.kind is bool else [flag, *value] if declared.many else [flag, str(value)]
            )
    return words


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
    app = unfold(visit("explore", **to_query(spec, Spec())), "Export")
    terms = pd.read_csv(io.BytesIO(downloads("terms.csv")), keep_default_na=False).term.tolist()
    compared(app)
    folds = pd.read_csv(io.BytesIO(downloads("folds.csv")), keep_default_na=False)
    tests = pd.read_csv(io.BytesIO(downloads("tests.csv")), keep_default_na=False)

    program = {}
    exec(app.code[0].value, program)
    assert program["terms"] == terms
    pd.testing.assert_frame_equal(program["result"].folds, folds)

    def printed(command, *words):
        shared = flags(spec, [*settings_of(ReadOptions), *settings_of(type(spec.preprocessing))])
        dropped = [word for name in spec["drop_classes"] for word in ("--drop-class", name)]
        capsys.readouterr()
        assert main([command, corpus_file, "--json", *shared, *dropped, *words]) == 0
        return json.loads(capsys.readouterr().out)

    assert (
        printed("select", *flags(spec.for_selection(), settings_of(type(spec.selection))))["terms"] == terms
    )
    keys = ["classifiers", "n_features", "per_document", "banned", "pinned"]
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
