"""Where the bundled files are, and how work is spread over the processor."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

ASSETS = Path(__file__).resolve().parent.parent / "assets"
CORES = min(os.cpu_count() or 1, 8)
# Told the share that is done while long work goes on. It may raise, which ends the work.
WATCHER: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda share: None)


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map` on threads, for work that releases the interpreter lock."""
    items, results = list(items), []
    if len(items) <= 1:
        return [work(item) for item in items]
    pool = ThreadPoolExecutor(CORES)
    try:
        for result in pool.map(work, items):
            results.append(result)
            WATCHER.get()(len(results) / len(items))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
