"""One memory budget for everything that the pages work out. What is evicted is worked out again."""

import ctypes
import platform
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar, cast

import cachetools
import numpy as np
from cachetools.keys import typedkey

from core.limits import MEGABYTE

from . import options

Function = TypeVar("Function", bound=Callable[..., Any])
Block = tuple[int, int]  # a large array's identity and bytes
SAMPLE, FEW = 50, 4  # how many members of a long collection are measured
LEAST = 50_000  # bytes charged for any result, which bounds their number
LARGE_ARRAY = MEGABYTE
LARGE_WORK = 5 * MEGABYTE
KEPT_ANYWAY = 8  # the newest results, so that one page never evicts what it is about to use again


def size_of(value: Any, blocks: set[Block], depth: int = 7) -> int:
    """Roughly the bytes that a value keeps alive, apart from large arrays, which are added to `blocks`."""
    if isinstance(value, np.ndarray):
        while isinstance(value.base, np.ndarray):  # a view keeps the whole array alive
            value = value.base
        if value.nbytes < LARGE_ARRAY:
            return value.nbytes
        blocks.add((id(value), value.nbytes))
        return 0
    if isinstance(value, str | bytes | int | float) or value is None or depth == 0:
        return sys.getsizeof(value)
    if hasattr(value, "memory_usage"):
        return _size_in_pandas(value, blocks)
    if isinstance(getattr(value, "nbytes", None), int):  # Arrow
        return value.nbytes
    record = getattr(value, "__dict__", value)
    if isinstance(record, dict):
        members = list(record.values())
        if len(members) > SAMPLE:
            return size_of(record.keys(), blocks, depth) + size_of(members, blocks, depth)
        return sys.getsizeof(record) + sum([size_of(member, blocks, depth - 1) for member in members])
    if hasattr(value, "__len__") and hasattr(value, "__iter__"):
        return sys.getsizeof(value) + _size_of_members(value, blocks, depth - 1)
    return sys.getsizeof(value)


def _size_of_members(collection: Any, blocks: set[Block], depth: int) -> int:
    """From a sample, which ends early if the members are many and small."""
    sizes: list[int] = []
    large: set[Block] = set()
    for member in islice(collection, SAMPLE):
        sizes.append(size_of(member, large, depth))
        if len(sizes) == FEW and len(collection) > 2 * FEW and not large and max(sizes) < LEAST:
            break
    blocks |= large
    return sum(sizes) * len(collection) // max(1, len(sizes))


def _size_in_pandas(value: Any, blocks: set[Block]) -> int:
    total = int(np.sum(value.memory_usage()))
    if total < LARGE_ARRAY or value.ndim == 1:
        return total
    arrays = [column.to_numpy() for _name, column in value.items() if column.dtype == float]
    shared = [array for array in arrays if array.nbytes >= LARGE_ARRAY]
    return total + sum(size_of(array, blocks) - array.nbytes for array in shared)


class Results(cachetools.LRUCache):
    """A table's columns are also in its fit and its bowl, so a large array is counted only once."""

    def __init__(self, budget: int) -> None:
        super().__init__(maxsize=sys.maxsize)
        self.budget, self.used = budget, 0
        self._costs: dict[Hashable, tuple[int, set[Block]]] = {}
        self._holders: Counter[Block] = Counter()

    def __setitem__(self, key: Hashable, value: Any) -> None:
        self.pop(key, None)
        blocks: set[Block] = set()
        own = max(LEAST, size_of(value, blocks))
        super().__setitem__(key, value)
        self._costs[key] = own, blocks
        self.used += own + sum(size for _identity, size in blocks - self._holders.keys())
        self._holders.update(blocks)
        while self.used > self.budget and len(self) > KEPT_ANYWAY:
            self.popitem()

    def __delitem__(self, key: Hashable) -> None:
        super().__delitem__(key)
        own, blocks = self._costs.pop(key)
        self._holders -= Counter(blocks)
        self.used -= own + sum(size for _identity, size in blocks - self._holders.keys())

    def clear(self) -> None:
        while self:
            self.popitem()


RESULTS = Results(options.memory_bytes())
_computing = threading.Condition()
_turns: dict[int, int] = {}  # by thread: the bytes of the work that it has open
_line: deque[int] = deque()  # the threads that wait for a turn
_turn_ended = threading.Condition()


def cached(function: Function) -> Function:
    """Keep a function's results by its arguments, which are hashable values.

    Visitors share the results, so nobody may change one, and none may depend on the language.
    Those who ask for the same one at once wait for a single computation.
    """
    key = partial(typedkey, function)
    return cast(Function, cachetools.cached(RESULTS, key, condition=_computing)(function))


@contextmanager
def turn(size: int) -> Iterator[None]:
    """Wait for room to work on files of this size. Reading one takes several times its size, for a moment."""
    if size < LARGE_WORK:
        yield
        return
    thread, room = threading.get_ident(), options.memory_bytes() // 8
    with _turn_ended:
        outer = _turns.pop(thread, None)  # given up while waiting, or two could wait for each other
        _turn_ended.notify_all()
        _line.append(thread)
        _turn_ended.wait_for(
            lambda: _line[0] == thread and (not _turns or sum(_turns.values()) + size <= room)
        )
        _turns[_line.popleft()] = size
        _turn_ended.notify_all()
    try:
        yield
    finally:
        give_back()
        with _turn_ended:
            del _turns[thread]
            if outer is not None:
                _turns[thread] = outer
            _turn_ended.notify_all()


def give_back() -> None:
    """Allocators keep what each thread has freed, which would add up to gigabytes."""
    import pyarrow  # here, so that a worker need not load it

    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
