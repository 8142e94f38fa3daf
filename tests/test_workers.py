import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import dask
import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

import fsel
from benchmarks.serving import free_port
from fsel.cli import main
from fsel.model.file import dumps
from fsel.parcels import Packer
from fsel.workers import open_executor, run_all


@pytest.mark.slow
def test_a_killed_dask_worker_is_a_broken_executor():
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster,
        pytest.raises(BrokenExecutor),
        open_executor(scheduler=cluster.scheduler_address) as executor,
    ):
        list(run_all(executor, [partial(os._exit, 1)]))


@pytest.fixture
def dask_process(tmp_path):
    """Starts `dask scheduler` or `dask worker` on loopback. A folder's ``fsel`` may stand in for the real one."""
    started = []

    def start(*words, fsel_files=None):
        folder = tmp_path / str(len(started))
        (folder / "fsel").mkdir(parents=True)
        for name, code in (fsel_files or {}).items():
            (folder / "fsel" / name).write_text(code)
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(dask_process):
    port = free_port()
    return f"tcp://127.0.0.1:{port}", dask_process("scheduler", "--port", str(port))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fsel_files", "message"),
    [
        ({"__init__.py": "raise ModuleNotFoundError(name='fsel')"}, "A Dask worker lacks fsel."),
        ({"__init__.py": "", "version.py": "__version__ = '0.1.0'"}, "has other code, from fsel 0.1.0"),
    ],
)
def test_a_worker_without_this_fsel_gives_no_numbers(dask_process, scheduler, capsys, fsel_files, message):
    address, _ = scheduler
    dask_process("worker", address, "--no-nanny", fsel_files=fsel_files)
    assert main(["compare", "toy", "--scheduler", address]) == 2
    assert message in capsys.readouterr().err
    with Client(address) as client, pytest.raises(fsel.InputError, match=message):
        fsel.compare(fsel.vectorize(fsel.load("toy")), executor=client.get_executor())


@pytest.mark.slow
def test_a_cluster_without_workers_says_so(scheduler, capsys, monkeypatch):
    monkeypatch.setattr("fsel.cluster.WAIT_FOR_WORKERS", 1)
    assert main(["compare", "toy", "--scheduler", scheduler[0]]) == 2
    assert "has had no workers" in capsys.readouterr().err


@pytest.mark.slow
def test_a_cluster_that_dies_says_so(dask_process, scheduler):
    address, process = scheduler
    dask_process("worker", address, "--no-nanny", "--nthreads", "2")
    with pytest.raises(fsel.InputError, match="has stopped"), open_executor(scheduler=address) as executor:
        for _ in run_all(executor, [int, partial(time.sleep, 120)]):
            process.kill()


def test_a_worker_leaves_with_its_parent_even_if_getppid_never_changes():
    """As on Windows. The watched process is not the worker's real parent, so its parent's number stays."""
    parent = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    code = f"import time, fsel.workers as w; w._start_worker({parent.pid}, False); print(flush=True); time.sleep(90)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        time.sleep(1.5)
        assert psutil.Process(worker.pid).status() != psutil.STATUS_ZOMBIE
        parent.communicate(b"\n")
        assert worker.wait(60) == 1


@pytest.mark.slow
def test_a_cluster_gives_the_same_small_model_and_comparison(messages):
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    methods = {"selectors": ["prune", "vr"], "classifiers": ["linear"], "folds": 3}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        open_executor(scheduler=cluster.scheduler_address) as executor,
    ):
        model, result = (
            fsel.train(messages, executor=executor),
            fsel.compare(messages, **methods, executor=executor),
        )
    assert dumps(model) == dumps(fsel.train(messages))
    assert result.folds.equals(fsel.compare(messages, **methods).folds)


def test_a_large_array_is_written_once_and_no_task_changes_another_s(tmp_path):
    def negated_sum(numbers):
        numbers *= -1
        return numbers.sum()

    numbers, packer = np.ones(1_000_000), Packer(tmp_path)
    parcels = [packer.pack(partial(negated_sum, numbers)) for _ in range(3)]
    assert [parcel() for parcel in parcels] == [-1_000_000] * 3
    assert len(list(tmp_path.iterdir())) == 1
    assert max(len(parcel.pickled) for parcel in parcels) < 10_000
    assert Packer(tmp_path / "no such folder").pack(numbers.sum)() == 1_000_000
