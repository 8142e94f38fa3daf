"""Work that is done or under way, by the hash of its `Spec`."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from weakref import WeakValueDictionary

from fsel.jobs.queue import Job
from fsel.study.computation import Key, Size


class Store:
    """Keeps the jobs that were asked for last: so many large ones, such as corpora, and so many small ones.

    A huge result is let go with the last visitor who holds it.
    """

    def __init__(self, large: int, small: int) -> None:
        self._lock = threading.RLock()
        self._jobs: WeakValueDictionary[Key, Job] = WeakValueDictionary()
        self._room = {"small": small, "large": large, "huge": 0}
        self._kept: dict[str, OrderedDict[Key, Job]] = {size: OrderedDict() for size in self._room}

    def find(self, key: Key) -> Job | None:
        """Return the job with this key, if it is under way or done."""
        job = self._jobs.get(key)
        return job if job and (job.active or job.state == "done") else None

    def find_or_start(self, key: Key, start: Callable[[], Job], size: Size = "small") -> Job:
        with self._lock:
            job = self._jobs[key] = self.find(key) or start()
            kept = self._kept[size]
            kept[key] = job
            kept.move_to_end(key)
            if len(kept) > self._room[size]:
                kept.popitem(last=False)
            return job
