import os
import threading
import time
from functools import partial

import pytest

from fsel import InputError, progress
from fsel.jobs.queue import CRASHED, JobQueue
from fsel.jobs.store import Store
from fsel.workers import run_all


@pytest.fixture
def make_queue():
    queues = []

    def make(slots=1, workers=1, **options):
        queues.append(JobQueue(slots, workers, **options))
        return queues[-1]

    yield make
    for queue in queues:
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


def ticking(executor):
    while True:
        progress.report(0.25)
        time.sleep(0.01)


def test_identical_runs_are_computed_once_in_another_process(make_queue):
    queue, store = make_queue(), Store(1, 1)
    job = store.find_or_start("same", partial(queue.submit, pid, "ann"))
    until(lambda: job.state == "done")
    assert job.result != os.getpid()
    assert store.find_or_start("same", partial(queue.submit, endless, "bob")) is job


def test_the_line_gives_places_and_is_bounded(make_queue, monkeypatch):
    monkeypatch.setattr("fsel.jobs.queue.LONGEST_LINE", 2)
    queue = make_queue()
    submitted = [queue.submit(endless, "ann") for _ in range(3)]
    assert [queue.place(job) for job in submitted] == [0, 1, 2]
    with pytest.raises(InputError, match="queue is full"):
        queue.submit(endless, "ann")
    queue.leave(submitted[1], "ann")
    assert queue.place(submitted[2]) == 1


def test_one_visitor_cannot_hold_every_slot_and_the_next_goes_to_who_has_fewest(make_queue):
    queue = make_queue(slots=3, workers=0)
    first, second, third = (queue.submit(ticking, "ann") for _ in range(3))
    bob, cy = queue.submit(ticking, "bob"), queue.submit(ticking, "cy")
    assert [job.state for job in (first, second, bob)] == ["running"] * 3
    assert (queue.place(cy), queue.place(third)) == (1, 2)
    queue.leave(first, "ann")
    until(lambda: cy.state == "running")
    assert third.state == "waiting"


def test_a_job_ends_with_its_last_watcher_keeps_its_result_and_frees_the_slot(make_queue):
    queue = make_queue()
    job = queue.submit(endless, "ann")
    queue.see(job, "ann")
    queue.see(job, "bob")
    until(lambda: job.result)
    queue.leave(job, "ann")
    assert job.state == "running"
    queue.leave(job, "bob")
    following = queue.submit(pid, "bob")
    until(lambda: following.state == "done")
    assert (job.state, job.result) == ("cancelled", "first fold")


def test_progress_comes_from_inside_a_worker(make_queue):
    def half_way():
        progress.report(0.5)
        time.sleep(600)

    job = make_queue().submit(lambda executor: run_all(executor, [int, half_way]), "ann")
    until(lambda: job.share == 0.75)


def test_work_in_the_server_stops_at_its_next_report(make_queue):
    stopped = threading.Event()

    def work(executor):
        try:
            ticking(executor)
        finally:
            stopped.set()

    queue = make_queue(workers=0)
    job = queue.submit(work, "ann")
    until(lambda: job.share == 0.25)
    queue.leave(job, "ann")
    assert stopped.wait(60)


def test_a_crash_gives_a_message_and_the_next_run_works(make_queue):
    def crash(executor):
        yield executor.submit(os._exit, 1).result()

    queue, store = make_queue(), Store(1, 1)
    job = store.find_or_start("key", partial(queue.submit, crash, "ann"))
    until(lambda: not job.active)
    assert (job.state, str(job.error)) == ("failed", CRASHED)
    again = store.find_or_start("key", partial(queue.submit, pid, "ann"))
    until(lambda: again.state == "done")


def test_an_abandoned_run_ends(make_queue):
    job = make_queue(abandoned_after=0.3).submit(endless, "ann")
    until(lambda: job.state == "cancelled")


def test_the_store_is_bounded_by_size_and_keeps_what_was_asked_for_last(make_queue):
    queue, store = make_queue(workers=0), Store(large=1, small=2)
    for key, size in zip("abacLMH", ["small"] * 4 + ["large", "large", "huge"], strict=True):
        store.find_or_start(key, partial(queue.submit, lambda executor: [0], "ann"), size).ended.wait(60)
    until(lambda: [key for key in "abcLMH" if store.find(key)] == ["a", "c", "M"])
