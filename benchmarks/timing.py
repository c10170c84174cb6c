"""Time two things in the same run and print their ratio."""

import os
import statistics
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import psutil

T = TypeVar("T")


def data(name: str) -> Path:
    return Path(os.environ["CHALKLAB_DATA"]) / name


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def race(job: str, ours: Callable[[], object], peer: Callable[[], object], rounds: int = 5) -> None:
    """Medians of rounds taken in turn, so that a busy moment hits both."""
    pairs = []
    for _ in range(rounds):
        pair = []
        for work in (ours, peer):
            time.sleep(0.3)  # lets the other library's threads stop spinning
            pair.append(timed(work)[1])
        pairs.append(pair)
    report(job, *map(statistics.median, zip(*pairs, strict=True)))


def report(job: str, ours: float, peer: float, remark: str = "") -> None:
    print(f"{job:<52} ours {ours:8.4f} s   peer {peer:8.4f} s   {peer / ours:7.1f}×   {remark}", flush=True)


def peak_memory(work: Callable[[], object], pid: int | None = None) -> tuple[int, int]:
    """A process's resident bytes before the work, and at most during it."""
    process, finished = psutil.Process(pid), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not finished.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    work()
    finished.set()
    return sizes[0], max(*sizes, process.memory_info().rss)
