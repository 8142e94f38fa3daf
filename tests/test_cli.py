import json
import os
import subprocess
import sys

import pytest

from fsel.cli import main
from fsel.cli.serve import streamlit_flags


@pytest.fixture
def run(capsys):
    def command(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return command


def test_inspect(run, samples):
    found = run("inspect", samples / "blank-cells.csv")
    assert (found["documents"], found["classes"], found["terms"], len(found["notes"])) == (
        8,
        {"food": 4, "sport": 4},
        21,
        2,
    )


def test_select(run):
    found = run("select", "toy", "--fef", "s", "--selector", "vr")
    assert (found["terms"], found["empty_documents"]) == (["w4", "w9", "w1", "w5"], [1, 4, 5, 6, 9, 10])


def test_lists_may_use_spaces_commas_or_repeats(run):
    found = run("compare", "toy", "--fefs", "chi,ig", "bns", "--fefs", "s", "--workers", 1)
    assert [row["fef"] for row in found["tests"][::3]] == ["chi", "ig", "bns", "s"]


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("inspect toy", "13 documents, 2 classes, 9 terms"),
        ("select toy --fef s", "leaving 6 empty"),
        ("compare toy --selectors aloft vr all --workers 1", "With all 9 terms"),
        ("ensemble toy --setting quick --workers 1", "The ensemble's accuracy is"),
        ("ensemble toy --setting quick --workers 1 --sweep stages --folds 2", "No SMOTE"),
    ],
)
def test_plain_output(capsys, words, shown):
    assert main(words.split()) == 0
    assert shown in capsys.readouterr().out


@pytest.mark.parametrize(
    "words",
    [
        "inspect nowhere.csv",
        "select toy --fef chi2",
        "select toy --selector typo",
        "select toy --selector aloft --n-features 3",
        "train toy -o never-written.json --selector typo",
        "train toy -o never-written.json --selector aloft --n-features 3",
        "compare toy --folds 1",
        "ensemble toy --prune 2",
        "reproduce --corpus toy",
        "fetch nothing",
        "--corpus nowhere.csv",
        "--port 70000",
    ],
)
def test_bad_input_prints_one_message_and_exits_2(capsys, words):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), err[:6]) == ("", 1, "fsel: ")


def test_a_dask_cluster_gives_the_same_numbers_as_local_processes(run, cluster):
    for words in (
        "compare scipy-docs --classifiers nb knn",
        "ensemble scipy-docs --setting quick --folds 2 --n-features-per-class 20",
    ):
        local = run(*words.split(), "--workers", 2)
        assert len(local["folds"]) > 20
        assert run(*words.split(), "--scheduler", cluster) == local


def test_redirected_output_is_utf8_even_where_the_system_prefers_cp1252(samples):
    command = [sys.executable, "-m", "fsel", "select", samples / "hindi.csv", "--selector", "all"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "मौसम" in printed.decode("utf-8")


def test_serving_a_class_asks_no_outside_host_for_the_address():
    assert streamlit_flags("0.0.0.0", None, False) == [
        "--server.address=0.0.0.0",
        "--browser.serverAddress=localhost",
    ]


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("fsel, fsel.cli, fsel.ui.server", "numpy"),
        ("fsel.ui.frame, fsel.ui.views.lesson.lesson", "sklearn pandas"),
        ("fsel.cli.compare, fsel.cli.reproduce", "streamlit"),
    ],
)
def test_imports_stay_light(module, heavy):
    code = f"import sys, {module}; print([name for name in {heavy.split()} if name in sys.modules])"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "[]\n"
    )
