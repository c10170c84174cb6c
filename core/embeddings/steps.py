"""Long work as a generator of short steps, so that many runs can take turns in one process."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from .corpus import Corpus, CorpusReader

Result = TypeVar("Result")
Steps = Generator[float, None, Result]  # yields the share that is done, after each short step

MOMENT = 0.02  # seconds
BACKGROUND = ThreadPoolExecutor(max_workers=32, thread_name_prefix="aside")


def aside(call: Callable[..., Result], *arguments: Any) -> Steps[Result]:
    """A call that cannot be cut into steps, such as compiling. A thread makes it, and each step waits."""
    future = BACKGROUND.submit(call, *arguments)
    while not wait([future], MOMENT).done:
        yield 0.0
    return future.result()


def scaled(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    """The same steps, as the part of a longer job from `start` to `end`."""
    while True:
        try:
            yield start + (end - start) * next(steps)
        except StopIteration as finished:
            return finished.value


def read_corpus(text: str) -> Steps[Corpus]:
    reader = CorpusReader(text)
    while not reader.done:
        yield from aside(reader.advance)
        yield 0.0
    return (yield from aside(reader.result))
