"""The commands and --json keys that the release's docs show."""

import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from fsel.cli import main

PRINTED = json.loads((Path(__file__).parent / "files" / "commands.json").read_text(encoding="utf-8"))
SENTENCES = ("verdict", "notes", "findings")  # their wording is no promise


def fsel(words):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            code = main(words.split())
        except SystemExit as end:  # as --help ends
            code = end.code
    return subprocess.CompletedProcess(words, code, out.getvalue(), err.getvalue())


def printed(words):
    run = fsel(f"{words} --json")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def assert_holds(now, released, place=""):
    """``now`` has every key of ``released``, with the same values. It may have more keys."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert key in now, f"{place}/{key}"
            if key not in SENTENCES:
                assert_holds(now[key], value, f"{place}/{key}")
    elif isinstance(released, list):
        assert len(now) == len(released), place
        for i, value in enumerate(released):
            assert_holds(now[i], value, f"{place}/{i}")
    else:
        assert now == pytest.approx(released), place


@pytest.mark.parametrize("words", PRINTED)
def test_json(files, words):
    released = PRINTED[words]
    if released.get("selector") == "vr":  # picked_by has one meaning now. CHANGELOG.md has the step
        details = [{key: row[key] for key in row if key != "picked_by"} for row in released["details"]]
        released = released | {"details": details}
    assert_holds(printed(words), released)


def test_reading_and_preprocessing_flags_take_their_values(files):
    found = printed(
        "inspect desk.csv --format csv --encoding utf-8 --separator ; --quoting double --skip-rows 0 --header "
        "--text-column message --label-column team --multi-label first --no-merge-labels --drop-class billing "
        "--preset paper --language english --no-stem --stop-words paper,printer token --min-df 3 --word-pairs "
        "--strip-html --strip-headers --drop-empty"
    )
    # Laptop, login, password and screen are left.
    assert (found["terms"], found["classes"]) == (4, {"access": 5, "hardware": 4})
    assert all(set(finding) >= {"kind", "message", "remedy"} for finding in found["findings"])
    assert found["findings"]


def test_the_ensembles_flags_take_their_values():
    found = printed(
        "ensemble toy --prune 0.2 --prune-distance 0.5 --smote 0 --equal-weights --no-baselines --folds 2 "
        "--workers 1"
    )
    assert (found["setting"], [row["model"] for row in found["folds"]]) == ("quick", ["ensemble"] * 2)


def test_fetch(monkeypatch, tmp_path):
    monkeypatch.setenv("FSEL_CACHE", str(tmp_path))
    assert_holds(printed("fetch toy"), {"ready": {"toy": 13}, "folder": str(tmp_path)})


def test_a_new_record_has_the_keys_of_a_saved_one(benchmark_corpus, files, tmp_path):
    benchmark_corpus("webkb")
    saved = json.loads((files / "record.json").read_text())
    new = printed(f"reproduce --study aloft --corpus webkb --workers 1 --output {tmp_path}")["aloft"]["webkb"]
    assert new == json.loads((tmp_path / "aloft-webkb.json").read_text())
    assert set(new) >= set(saved) - {"settings"}  # they are in "spec"
    for key in ("versions", "preprocessing"):
        assert set(new[key]) >= set(saved[key])
    assert set(new["folds"][0]) >= set(saved["folds"][0])


def test_bad_input_prints_one_message_and_exits_with_2():
    command = [sys.executable, "-m", "fsel", "select", "toy", "--fef", "chi2"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
