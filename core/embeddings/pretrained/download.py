"""A download that can be watched, stopped and taken up again."""

import io
import json
import os
import time
import zlib
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np

from ...errors import InputError
from ...i18n import _, translate
from ..vectors import Vectors, save_vectors
from .hub import Hub
from .models import Model, cached_vectors, vectors_of

STEP = 0.1  # seconds
DTYPES = {"F32": "<f4", "F16": "<f2"}
LONGEST_INDEX = 100_000_000  # bytes; safetensors' own limit


class Download:
    """Nothing is fetched between calls of `advance`, so to stop is to call it no more.

    What has arrived is on the disk, where the next download of the same table finds it.
    """

    def __init__(self, model: Model) -> None:
        self.model, self.progress, self.done = model, 0.0, False
        self._hub = Hub(model.repository)
        self._steps = self._fetch()
        self._step: Future[bool] | None = None

    @property
    def waiting(self) -> str:
        """Why nothing is arriving, while it waits to try again."""
        return translate(self._hub.waiting)

    def advance(self) -> None:
        # On a thread, because a silent server must not hold up the caller.
        if self._step is None:
            thread = ThreadPoolExecutor(1)
            self._step = thread.submit(self._work)
            thread.shutdown(wait=False)
        if wait([self._step], STEP).done:
            self.done = self._step.result()  # a failure stays, and is raised again
            self._step = None

    def result(self) -> Vectors:
        if (vectors := cached_vectors(self.model)) is None:
            raise InputError(_("The table has not been downloaded yet."))
        return vectors

    def _work(self) -> bool:
        """Go on for a step. Returns whether all is done."""
        until = time.monotonic() + 0.9 * STEP
        try:
            return all(time.monotonic() < until for _chunk in self._steps)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                _(
                    "What arrived is not the files of {repository}. This network may ask you to sign in, "
                    "or the model may have changed.",
                    repository=self.model.repository,
                )
            ) from error
        except OSError as error:
            raise InputError(
                _(
                    "The download cannot be saved: {cause}. Free some disk space, or set CHALKLAB_CACHE "
                    "to another folder.",
                    cause=error.strerror,
                )
            ) from error

    def _fetch(self) -> Iterator[None]:
        kept = cached_vectors(self.model)
        if kept is None or kept.token_ids is None:
            del kept
            self.model.cache.parent.mkdir(parents=True, exist_ok=True)
            vocabulary = json.loads((yield from self._small("tokenizer.json")))["model"]["vocab"]
            if isinstance(vocabulary, list):  # SentencePiece's: (token, score), in order
                vocabulary = {token: place for place, (token, _score) in enumerate(vocabulary)}
            table = yield from self._table()
            try:
                self._keep(vectors_of(self.model, vocabulary, table))
            except ValueError:
                self._forget_parts()
                raise
            self._forget_parts()
        self.progress = 1.0

    def _table(self) -> Generator[None, None, np.ndarray]:
        # A safetensors file starts with an index, so one tensor can be cut out of it.
        length = int.from_bytes((yield from self._small("model.safetensors", range(8))), "little")
        if length > LONGEST_INDEX:
            raise ValueError("this is no safetensors file")
        index = yield from self._small("model.safetensors", range(8, 8 + length))
        entry = {name.endswith(self.model.table): entry for name, entry in json.loads(index).items()}[True]
        span = range(*(8 + length + offset for offset in entry["data_offsets"]))

        # Named by the file's version, so that parts of two versions are never joined.
        part = self.model.cache.with_suffix(f".{zlib.crc32(index + self._hub.version.encode()):08x}.part")
        part.touch()
        # Not opened to append: two processes at once then write the same bytes to the same places.
        with part.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            for _chunk in self._hub.fetch("model.safetensors", file, span):
                self.progress = 0.99 * file.tell() / len(span)
                yield
            file.seek(0)
            numbers = file.read(len(span))
        return np.frombuffer(numbers, DTYPES[entry["dtype"]]).reshape(entry["shape"])

    def _small(self, file: str, span: range | None = None) -> Generator[None, None, bytes]:
        buffer = io.BytesIO()
        yield from self._hub.fetch(file, buffer, span)
        return buffer.getvalue()

    def _keep(self, vectors: Vectors) -> None:
        if not np.isfinite(vectors.matrix).all():
            raise ValueError("the table is damaged")
        unfinished = self.model.cache.with_suffix(f".{os.getpid()}-{id(self)}.new")
        try:
            unfinished.write_bytes(save_vectors(vectors, np.float16))
            os.replace(unfinished, self.model.cache)  # whole or not at all
        finally:
            unfinished.unlink(missing_ok=True)

    def _forget_parts(self) -> None:
        for part in self.model.cache.parent.glob(f"{self.model.cache.stem}.*.part"):
            part.unlink(missing_ok=True)
