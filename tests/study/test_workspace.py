import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import fsel
from fsel.storage.workspace import Workspace
from fsel.study import parts
from fsel.study.comparing import run_comparison
from fsel.study.computation import COMPARISON
from fsel.study.sources import Upload
from fsel.study.spec import Spec

SPEC = parts.comparison(Spec().change(corpus="toy", digest="abc", selector="vr", n_features=5, folds=3))
UPLOAD = Upload("ünï\ncode.csv", b"text,label\n")


@pytest.fixture
def result(messages):
    *_, result = run_comparison(messages, SPEC)
    return result


@pytest.fixture
def workspace(tmp_path, result):
    own = Workspace(tmp_path / "workspace")
    own.keep_upload(UPLOAD, "file")
    own.keep_settings("toy", {"corpus": ["toy"]})
    own.keep_run(COMPARISON, SPEC, "messages", {}, result)
    return own


def test_a_run_reopens_whole_and_keeps_its_name(workspace, result):
    workspace.rename_run(workspace.runs()[0], "First try")
    workspace.keep_run(COMPARISON, SPEC, "messages", {}, result)
    (run,) = workspace.runs()
    assert run.name == workspace.find_run(COMPARISON, SPEC).name == "First try"
    assert workspace.find_run(COMPARISON, SPEC.change(digest="other")) is None
    pd.testing.assert_frame_equal(run.result().tests, result.tests)
    key = next(iter(result.values))
    assert (run.result().predictions(key)[1] == result.predictions(key)[1]).all()
    assert (run.result().times_chosen(key) == result.times_chosen(key)).all()


def newer(data):
    line, _, content = data.partition(b"\n")
    return json.dumps(json.loads(line) | {"format_version": 3}).encode() + b"\n" + content


@pytest.mark.parametrize("kind", ["uploads", "settings", "runs"])
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:-3], "damaged"),
        (lambda data: data.replace(b'"about": {"', b'"about": {"x', 1), "damaged"),
        (lambda data: b"[1]\n", "damaged"),
        (newer, "newer fsel"),
    ],
)
def test_a_bad_file_is_named_and_costs_nothing_else(workspace, kind, change, words):
    (path,) = (workspace.folder / kind).iterdir()
    path.write_bytes(change(path.read_bytes()))
    assert list(workspace.problems()) == [path]
    assert words in str(workspace.problems()[path])
    for other in ("uploads", "settings", "runs"):
        assert len(workspace.items(other)) == (other != kind)


def test_a_changed_byte_is_found_when_the_content_is_read(workspace):
    for kind, read in (
        ("uploads", lambda: workspace.upload(UPLOAD.id)),
        ("runs", lambda: workspace.runs()[0].result()),
    ):
        (path,) = (workspace.folder / kind).iterdir()
        path.write_bytes(path.read_bytes()[:-2] + b"??")
        with pytest.raises(fsel.InputError, match="damaged"):
            read()
    workspace.keep_upload(UPLOAD, "file")
    assert vars(workspace.upload(UPLOAD.id)) == {"name": UPLOAD.name, "data": UPLOAD.data}


def test_a_newer_file_is_never_written_over(workspace):
    (path,) = (workspace.folder / "settings").iterdir()
    path.write_bytes(before := newer(path.read_bytes()))
    with pytest.raises(fsel.InputError, match="newer fsel"):
        workspace.keep_settings("toy", {"corpus": ["toy"], "fef": ["ig"]})
    assert path.read_bytes() == before


def test_a_link_names_no_file_outside_the_uploads(workspace):
    with pytest.raises(fsel.InputError, match="not in the workspace"):
        workspace.upload(f"../runs/{workspace.runs()[0].item.id}")


def test_two_tabs_writing_at_once_lose_nothing(workspace):
    def tab(name):
        for seed in range(30):
            workspace.keep_settings("toy", {"corpus": ["toy"], "seed": [str(seed)]})
            workspace.keep_upload(Upload(f"{name} {seed}", b"x" * 10_000), "file")
            assert workspace.settings("toy").about["link"]["corpus"] == ["toy"]

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(tab, "ab"))
    assert (len(workspace.items("uploads")), workspace.problems()) == (61, {})


def test_a_kill_in_the_middle_of_a_save_loses_no_earlier_work(workspace):
    """The process stalls with its new file written but not yet in place, as on a slow disk."""
    program = (
        "import os, sys, time; from pathlib import Path; from fsel.storage.workspace import Workspace\n"
        "os.fsync = lambda file: (os.ftruncate(file, 200), time.sleep(60))\n"
        "own = Workspace(Path(sys.argv[1])); own.rename_run(own.runs()[0], 'never saved')"
    )
    with subprocess.Popen([sys.executable, "-c", program, workspace.folder]) as process:
        while process.poll() is None and [p.stat().st_size for p in workspace.folder.glob("runs/.*")] != [
            200
        ]:
            time.sleep(0.02)
        assert process.poll() is None
        process.kill()
    (run,) = workspace.runs()
    assert (run.name, run.result().n_folds, workspace.problems()) == ("", 3, {})
