import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import dask
import psutil
import pytest
from distributed import LocalCluster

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
