"""A file that a command writes never costs an input, a mode or the finished work."""

import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import fsel
from fsel.cli import main
from fsel.corpus.catalogue.entries import BENCHMARKS
from tests.messages import support_messages

ROWS = support_messages(60).to_csv(index=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(ROWS)
    fsel.train(fsel.vectorize(fsel.load("mine.csv"))).save("model.json")
    return tmp_path


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "train ~/mine.csv -o mine.csv",
        "train mine.csv -o ~/mine.csv",
        "train toy --test ~/mine.csv -o link.csv",
        "report folder -o folder/a/1.txt",
        "compare folder --latex folder/a/1.txt",
        "predict ~/model.json mine.csv -o model.csv",
        "predict model.json folder -o folder/a/1.txt",
        f"train webkb -o {BENCHMARKS['webkb'].archive.file}",
    ],
)
def test_an_input_is_never_replaced(command, capsys, monkeypatch):
    monkeypatch.setenv("FSEL_DATA", ".")
    Path(BENCHMARKS["webkb"].archive.file).write_text("the archive")
    Path("folder/a").mkdir(parents=True)
    Path("folder/a/1.txt").write_text("a document")
    Path("link.csv").symlink_to("mine.csv")
    Path("model.csv").hardlink_to("model.json")
    before = files()
    assert main(command.split()) == 2
    assert "would be lost" in capsys.readouterr().err
    assert files() == before


@pytest.mark.parametrize(
    "command", ["train folder -o folder/a/new.json", "predict model.json ~/folder -o folder/new.csv"]
)
def test_nothing_is_added_to_a_folder_that_is_read(command, capsys):
    Path("folder/a").mkdir(parents=True)
    assert main(command.split()) == 2
    assert "outside that folder" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".tsv", ".ndjson", ".xls", ".json"])
def test_csv_is_never_written_under_another_formats_name(suffix, capsys):
    assert main(["predict", "model.json", "mine.csv", "-o", f"out{suffix}"]) == 2
    assert f"can't be written as {suffix}" in capsys.readouterr().err


def test_a_private_file_stays_private():
    Path("out.csv").touch(0o600)
    assert main(["predict", "model.json", "mine.csv", "-o", "out.csv"]) == 0
    assert (stat.S_IMODE(os.stat("out.csv").st_mode), Path("out.csv").read_text().count("\n")) == (0o600, 61)


@pytest.mark.parametrize(
    ("output", "words"),
    [("kept.json", "read-only"), ("mine.csv/model.json", "Not a directory"), ("x" * 300, "too long")],
    ids=range(3),
)
def test_a_place_that_cant_be_written_is_found_before_the_work(output, words, capsys, monkeypatch):
    Path("kept.json").touch(0o444)
    monkeypatch.setattr("fsel.cli.options.read_data", lambda spec: pytest.fail("the work began"))
    assert main(["train", "toy", "-o", output]) == 2
    assert words in capsys.readouterr().err


def test_an_output_that_another_program_holds_is_kept_under_another_name(capsys, monkeypatch):
    def refuse(source, target):  # as Windows does
        raise PermissionError(13, "Access is denied")

    Path("out.csv").write_text("open in Excel")
    monkeypatch.setattr(os, "replace", refuse)
    assert main(["predict", "model.json", "mine.csv", "-o", "out.csv"]) == 2
    assert "out-2.csv" in capsys.readouterr().err
    assert (Path("out.csv").read_text(), Path("out-2.csv").read_text().count("\n")) == ("open in Excel", 61)


def test_a_full_disk_gets_a_message(need, capsys, monkeypatch):
    need(Path("/dev/full").exists(), "/dev/full")
    assert main(["predict", "model.json", "mine.csv", "-o", "/dev/full"]) == 2
    with open("/dev/full", "wb", buffering=0) as full:
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(buffer=full))
        assert main(["predict", "model.json", "mine.csv"]) == 1
    assert capsys.readouterr().err.count("No space left") == 2


def test_a_killed_command_leaves_no_rows_behind():
    Path("many.csv").write_text("text,id\n" + "my card has expired,1\n" * 1_000_000)
    before = set(os.listdir())
    command = [sys.executable, "-m", "fsel", "predict", "model.json", "many.csv", "-o", "out.csv"]
    with subprocess.Popen(command) as process:
        while not list(Path().glob(".*.part")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert (process.returncode, set(os.listdir())) == (-signal.SIGTERM, before)
