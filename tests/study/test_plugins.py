import json
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest, VarianceThreshold, chi2
from sklearn.naive_bayes import MultinomialNB

import fsel
from fsel.cli import COMMANDS, main
from fsel.plugins.loading import load_plugins
from fsel.storage import experiment
from fsel.study import links
from fsel.study.spec import Spec
from fsel.workers import open_executor

COMMON = 'fsel.register("mine", lambda X, y: +X.getnnz(axis=0))'
RARE = 'fsel.register("mine", lambda X, y: -X.getnnz(axis=0))'
EVERY_KIND = """
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.naive_bayes import MultinomialNB
from helper import frequency

class Bayes(MultinomialNB):
    pass

fsel.register("mine", lambda X, y: frequency(X))
fsel.register("best", SelectKBest(chi2))
fsel.register("bayes", Bayes)
"""


def command(*words):
    """In a process of its own, as a user runs it."""
    run = subprocess.run(
        [sys.executable, "-m", "fsel", *map(str, words), "--json"], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.slow
def test_the_example_in_the_docs_is_ten_lines_and_runs_in_workers(plugin, docs):
    guide = (Path(__file__).parents[2] / "docs" / "research.md").read_text(encoding="utf-8")
    code = re.search(r'```python title="gap.py"\n(.*?)```', guide, re.DOTALL)[1]
    assert len(code.splitlines()) <= 10
    found = command("compare", "scipy-docs", "--plugin", plugin(code), "--fefs", "gap", "--workers", 2)

    def by_hand(X, y):
        rates = pd.DataFrame(X.toarray() > 0).groupby(y).mean()
        return (rates.max() - rates.mean()).to_numpy()

    expected = fsel.compare(docs, fefs=[by_hand]).folds.assign(fef="gap")
    pd.testing.assert_frame_equal(pd.DataFrame(found["folds"]), expected)


def test_every_kind_runs_on_dask_as_here(cluster, plugin, docs):
    plugin("def frequency(X): return X.getnnz(axis=0)", "helper.py")
    words = ["compare", "scipy-docs", "--plugin", plugin(EVERY_KIND), "--folds", 2]
    words += ["--fefs", "mine", "--selectors", "aloft,best", "--classifiers", "bayes"]
    found = pd.DataFrame(command(*words, "--scheduler", cluster)["folds"])
    aloft = fsel.compare(docs, ["aloft"], ["df"], folds=2).folds
    assert found.micro_f1[:2].tolist() == aloft.micro_f1.tolist()
    assert found.n_features.tolist() == aloft.n_features.tolist() * 2


@pytest.mark.slow
def test_workers_see_what_python_registered(plugin, topics):
    fsel.register("mine", lambda X, y: X.getnnz(axis=0))
    with open_executor(2) as executor:
        found = fsel.compare(topics, ["aloft", "class-specific"], ["mine"], folds=3, executor=executor)
    expected = fsel.compare(topics, ["aloft", "class-specific"], ["df"], folds=3)
    pd.testing.assert_frame_equal(found.folds, expected.folds.assign(fef="mine"))


def test_a_fef_scores_each_class_against_the_rest_where_the_method_does(plugin, topics):
    fsel.register("mine", lambda X, y: fsel.score_terms(X, y, "ig"))
    assert fsel.select(topics, "class-specific", "mine") == fsel.select(topics, "class-specific", "ig")
    own, built_in = (
        fsel.ClassSpecificEnsemble(5, setting="quick", fefs=[fef]).fit(topics.X, topics.y)
        for fef in ("mine", "ig")
    )
    assert own.selected_.tolist() == built_in.selected_.tolist()


def test_a_selector_gets_the_number_of_terms_unless_it_has_its_own(plugin, topics):
    fsel.register("best", SelectKBest(chi2))
    fsel.register("three", SelectKBest(chi2, k=3))
    fsel.register("varied", VarianceThreshold)
    theirs = SelectKBest(chi2, k=6).fit(topics.X, topics.y).get_support(indices=True)
    chosen = fsel.select(topics, "best", n_features=6)
    assert chosen == [topics.terms[column] for column in theirs]
    again = fsel.select(topics, "best", n_features=6, banned=chosen[:1], pinned=["t59"])
    assert (len(again), again[0], chosen[0] in again) == (6, "t59", False)
    sizes = (
        fsel.compare(topics, ["aloft", "best", "three", "varied"], folds=2)
        .folds.groupby("selector")
        .n_features.sum()
    )
    assert (sizes["best"], sizes["three"], sizes["varied"]) == (sizes["aloft"], 6, 120)


def test_a_plugin_that_changes_its_matrix_harms_no_other(plugin, docs):
    def binarising(X, y):
        X.data[:] = 1
        return X.sum(axis=0)

    fsel.register("mine", binarising)
    before = docs.X.sum()
    assert fsel.select(docs, fef="mine") == fsel.select(docs, fef="df")
    assert docs.X.sum() == before


class Odd(MultinomialNB):
    def predict(self, X):
        return np.zeros(X.shape[0], int)


class Short(MultinomialNB):
    def predict(self, X):
        return ["a"]


class Empty(VarianceThreshold):
    def get_support(self):
        return np.zeros(self.n_features_in_, bool)


class Numbered(VarianceThreshold):
    def get_support(self):
        return [1, 5]


@pytest.mark.parametrize(
    ("role", "thing", "reason"),
    [
        ("fefs", lambda X, y: 1 / 0, r" in line \d+ of test_plugins.py. ZeroDivisionError"),
        ("fefs", lambda X, y: sys.exit(3), "SystemExit: 3"),
        ("fefs", lambda X: 1, "takes 1 positional argument"),
        ("fefs", lambda X, y: None, "must return 60 scores, one a column, not None"),
        ("fefs", lambda X, y: ["high"] * 60, "must return 60 scores"),
        ("fefs", lambda X, y: np.ones(len(y)), r"not shape \(65,\)"),
        ("fefs", lambda X, y: X, "must return 60 scores"),
        ("fefs", lambda X, y: np.full(60, np.nan), "all of them are NaN"),
        ("selectors", Empty(), "selected no term"),
        ("selectors", Numbered(), "True or False for each"),
        ("classifiers", Odd(), "returned 0, which is not one of the labels"),
        ("classifiers", Short(), "one label for each of the 65"),
        ("classifiers", MultinomialNB(alpha="much"), "'alpha' parameter"),
    ],
)
def test_a_fault_names_the_plugin(plugin, topics, role, thing, reason):
    fsel.register("mine", thing)
    with pytest.raises(fsel.InputError, match=f"^The plug-in “mine” failed.*{reason}"):
        fsel.compare(topics, folds=2, **{role: ["mine"]})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def (", r"“mine.py” failed.*SyntaxError.*line 2"),
        ("import nothing_like_it", "in line 2 of mine.py. ModuleNotFoundError"),
        ("", "registers nothing"),
        ('fsel.register("chi", max)', "one of fsel's own methods"),
        ('fsel.register("a,b", max)', "can't name a plug-in"),
        ('fsel.register("mine", 7)', "Give a function"),
    ],
)
def test_a_bad_file_is_one_message(plugin, capsys, code, message):
    assert main(["select", "toy", "--plugin", str(plugin(code))]) == 2
    assert re.fullmatch(f"fsel: .*{message}.*\n", capsys.readouterr().err)


@pytest.mark.slow
def test_a_fault_in_a_worker_has_its_line_too(plugin, capsys):
    file = plugin('def mine(X, y):\n    return 1 / 0\nfsel.register("mine", mine)')
    assert main(["compare", "toy", "--plugin", str(file), "--fefs", "mine", "--workers", "2"]) == 2
    assert "The plug-in “mine” failed in line 3" in capsys.readouterr().err


def test_two_files_may_not_share_a_name(plugin, toy):
    with pytest.raises(fsel.InputError, match=r"mine\.py and other\.py both register “mine”"):
        load_plugins([plugin(COMMON), plugin(RARE, "other.py")])
    assert fsel.select(toy, fef="mine") == fsel.select(toy, fef="df")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_takes_the_flag(plugin, capsys, name):
    with pytest.raises(SystemExit):
        main([name, "--plugin", str(plugin(COMMON)), "--help"])
    assert "--plugin FILE.py" in capsys.readouterr().out


@pytest.mark.parametrize("edited", ["mine.py", "helper.py"])
def test_an_edit_gives_new_results_and_the_rivals_are_kept(plugin, topics, tmp_path, edited):
    def scores(**options):
        load_plugins([tmp_path / "mine.py"])
        return fsel.compare(
            topics, ["vr"], ["mine", "chi"], folds=2, n_features=5, **options
        ).folds.micro_f1.tolist()

    def expected(sign):
        fefs = [lambda X, y: sign * X.getnnz(axis=0), "chi"]
        return fsel.compare(topics, ["vr"], fefs, folds=2, n_features=5).folds.micro_f1.tolist()

    plugin("SIGN = +1", "helper.py")
    plugin('import helper\nfsel.register("mine", lambda X, y: +1 * helper.SIGN * X.getnnz(axis=0))')
    assert scores(workspace=tmp_path) == expected(+1)
    (tmp_path / edited).write_text((tmp_path / edited).read_text().replace("+1", "-1"))
    assert scores(workspace=tmp_path) == scores() == expected(-1) != expected(+1)
    assert len(list((tmp_path / "cells").iterdir())) == 6  # two folds of chi, and of each version


def test_a_function_from_python_is_asked_again_each_time(plugin, topics):
    sign = [1]
    fsel.register("mine", lambda X, y: sign[0] * X.getnnz(axis=0))
    first = fsel.select(topics, "vr", "mine", n_features=3)
    sign[0] = -1
    assert not set(first) & set(fsel.select(topics, "vr", "mine", n_features=3))


def test_a_link_or_a_file_names_a_missing_plugin_and_loads_none(plugin):
    path = str(plugin(COMMON))
    spec, notes = links.from_query({"fef": ["mine"], "plugin": [path], "selectors": [path]}, Spec())
    assert spec == Spec()
    assert "Unknown fef 'mine'" in notes[0] and "start fsel with --plugin" in notes[0]
    saved = experiment.dumps(experiment.Experiment(Spec().change(fef="mine"), "toy", "", 13)).encode()
    with pytest.raises(fsel.InputError, match=r"'mine'.*If it is a plug-in, it is not loaded"):
        experiment.loads(saved)
    load_plugins([path])
    assert experiment.loads(saved).spec["fef"] == "mine"


def test_an_edit_in_a_folder_without_an_init_file_gives_new_results(plugin, topics, tmp_path):
    (tmp_path / "lib").mkdir()
    path = plugin(
        'from lib import scoring\nfsel.register("mine", lambda X, y: scoring.SIGN * X.getnnz(axis=0))'
    )
    for sign in (1, -1):
        plugin(f"SIGN = {sign}", "lib/scoring.py")
        load_plugins([path])
        found = fsel.compare(topics, ["vr"], ["mine"], folds=2, n_features=5, workspace=tmp_path)
        fef = partial(lambda sign, X, y: sign * X.getnnz(axis=0), sign)
        expected = fsel.compare(topics, ["vr"], [fef], folds=2, n_features=5)
        assert found.folds.micro_f1.tolist() == expected.folds.micro_f1.tolist()
