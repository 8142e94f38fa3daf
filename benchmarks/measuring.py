"""Timing and memory for the benchmarks."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import median
from typing import Any

import psutil


def seconds(run: Callable[[], Any], repeats: int = 1) -> float:
    """The shortest of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def ratio(what: str, own: float, peer_name: str, peer: float) -> None:
    print(f"| {what} | {own:.3g} s | {peer_name} | {peer:.3g} s | {peer / own:.1f}× |", flush=True)


def resident_bytes(pid: int) -> int:
    """The memory of a process and all its workers."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (psutil.Process(pid), *psutil.Process(pid).children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total


def print_wait(what: str, times: Sequence[float], peer_name: str, peer: float) -> None:
    """Print a row with the median of some waits beside the peer's, in milliseconds."""
    own = median(times)
    print(f"| {what} | {own:.0f} ms | {peer_name} | {peer:.0f} ms | {own / peer:.2f}× |")
