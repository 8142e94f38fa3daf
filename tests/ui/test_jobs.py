import os
import time

import pytest

from fsel import InputError
from fsel.ui import jobs


@pytest.fixture
def queue():
    queue = jobs.JobQueue(slots=1, abandoned_after=60)
    yield queue
    queue.close()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def pid(executor):
    yield executor.submit(os.getpid).result()


def endless(executor):
    yield "first fold"
    yield executor.submit(time.sleep, 600).result()


def test_identical_runs_are_computed_once_in_another_process(queue):
    job = queue.submit("same", pid, "ann")
    until(lambda: job.state == "done")
    assert job.result != os.getpid()
    assert queue.submit("same", endless, "bob") is job


def test_the_line_gives_places_and_is_bounded(queue, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_LINE", 2)
    submitted = [queue.submit(key, endless, "ann") for key in "abc"]
    assert [queue.place(job) for job in submitted] == [0, 1, 2]
    with pytest.raises(InputError, match="queue is full"):
        queue.submit("d", endless, "ann")
    queue.leave(submitted[1], "ann")
    assert queue.place(submitted[2]) == 1


def test_a_job_ends_with_its_last_visitor_keeps_its_result_and_frees_the_slot(queue):
    job = queue.submit("long", endless, "ann")
    queue.submit("long", endless, "bob")
    until(lambda: job.result)
    queue.leave(job, "ann")
    assert job.state == "running"
    queue.leave(job, "bob")
    following = queue.submit("next", pid, "bob")
    until(lambda: following.state == "done")
    assert (job.state, job.result) == ("cancelled", "first fold")


def test_a_crash_gives_a_message_and_the_next_run_works(queue):
    def crash(executor):
        yield executor.submit(os._exit, 1).result()

    job = queue.submit("key", crash, "ann")
    until(lambda: not job.active)
    assert (job.state, job.error) == ("failed", jobs.CRASHED)
    again = queue.submit("key", pid, "ann")
    until(lambda: again.state == "done")


def test_an_abandoned_run_ends():
    queue = jobs.JobQueue(slots=1, abandoned_after=0.3)
    job = queue.submit("long", endless, "ann")
    until(lambda: job.state == "cancelled")
    queue.close()


def test_finished_results_are_bounded_and_private_ones_are_not_kept(queue):
    def run(key, keep):
        job = queue.submit(key, lambda executor: iter([key]), "ann", keep=keep)
        until(lambda: job.state == "done")

    for key in range(jobs.KEPT_RESULTS + 2):
        run(key, keep=True)
    run("private", keep=False)
    until(lambda: not queue.find("private"))
    assert [bool(queue.find(key)) for key in range(3)] == [False, False, True]
