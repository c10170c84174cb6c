"""One memory budget for everything that the pages work out. What is evicted is worked out again."""

import sys
import threading
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, TypeVar, cast

import cachetools
import numpy as np
from cachetools.keys import typedkey

from . import options

Function = TypeVar("Function", bound=Callable[..., Any])
SAMPLE = 20  # how many members of a long collection are measured
LEAST = 50_000  # bytes charged for any result, which bounds their number


def size_of(value: Any, depth: int = 6) -> int:
    """Roughly the bytes that a value keeps alive. What two results share is counted in both."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, str | bytes | int | float) or value is None or depth == 0:
        return sys.getsizeof(value)
    if hasattr(value, "memory_usage"):  # pandas
        return int(np.sum(value.memory_usage()))
    if isinstance(getattr(value, "nbytes", None), int):  # Arrow
        return value.nbytes
    if isinstance(value, dict):
        return size_of(value.keys(), depth) + size_of(value.values(), depth)
    if hasattr(value, "__dict__"):
        return sum(size_of(member, depth - 1) for member in list(vars(value).values()))
    if hasattr(value, "__len__") and hasattr(value, "__iter__"):
        sample = [size_of(member, depth - 1) for member in islice(value, SAMPLE)]
        return sys.getsizeof(value) + sum(sample) * len(value) // max(1, len(sample))
    return sys.getsizeof(value)


def _charge(value: Any) -> int:
    # One large result may fill most of the budget, but is never too large to be kept.
    return min(max(LEAST, size_of(value)), int(RESULTS.maxsize) // 3)


RESULTS: cachetools.LRUCache = cachetools.LRUCache(options.memory_bytes(), _charge)
_computing = threading.Condition()


def cached(function: Function) -> Function:
    """Keep a function's results by its arguments, which are hashable values.

    Visitors share the results, so nobody may change one, and none may depend on the language.
    Those who ask for the same one at once wait for a single computation.
    """
    key = partial(typedkey, function)
    return cast(Function, cachetools.cached(RESULTS, key, condition=_computing)(function))
