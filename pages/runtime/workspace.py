"""One browser's work. What the disk will not take stays in memory, so that the lab goes on working."""

import hashlib
import json
import logging
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.i18n import _
from core.limits import MEGABYTE

from .kept import About, Kept, Kind
from .store import Contents, NewerFormat, Row, Store

DISK_ERRORS = (OSError, sqlite3.Error)
LONGEST_NAME = 120
MOST_HELD = 50 * MEGABYTE  # of unsaved work in memory, beside the newest piece of each kind
log = logging.getLogger(__name__)


class Workspace:
    def __init__(self, store: Store, quota: int | None = None) -> None:
        self.store, self.quota = store, quota
        self._lock = threading.RLock()
        # What the disk lacks, by id. There is no content where only the name or `about` is unsaved.
        self._held: dict[str, tuple[Row, bytes | None]] = {}
        self._held_records: dict[str, str | None] = {}
        self._cause = self._unreadable = ""
        self._senseless: set[Row] = set()  # their kind cannot read their `about`

    @property
    def name(self) -> str:
        return self.store.folder.name

    @property
    def problem(self) -> str:
        """Why some work is not on the disk, if that is so."""
        if self._held or self._held_records:
            return self._cause
        if self._senseless:
            return _("Some of your work is left out, because it is damaged or a newer Chalklab saved it.")
        return self._unreadable

    def rows(self) -> list[Row]:
        """The newest first."""
        rows = {row.id: row for row in self._read()[0] if row not in self._senseless}
        rows |= {row.id: row for row, _content in list(self._held.values())}
        return sorted(rows.values(), key=lambda row: row.saved, reverse=True)

    def size(self) -> int:
        return sum({row.digest: row.size for row in self._read()[0]}.values())

    def open(self, kind: Kind[About], row: Row) -> Kept[About]:
        held = self._held_content(row)
        source = self.store.path(row.digest) if held is None else held
        return Kept(row.id, row.digest, kind.decode(row.about), row.name, row.size, source)

    def open_all(self, kind: Kind[About], rows: Iterable[Row]) -> Iterator[Kept[About]]:
        """One that cannot be opened must not shut the visitor out of the lab."""
        for row in rows:
            try:
                yield self.open(kind, row)
            except ValueError:
                self._senseless.add(row)

    def keep(self, kind: Kind[About], name: str, content: bytes, about: About) -> Kept[About]:
        """Add a piece of work. The same again is the same piece, now the newest."""
        digest, described = hashlib.sha256(content).hexdigest(), kind.encode(about)
        name = tidy_name(name)
        with self._lock:
            id = secrets.token_hex(4)
            for old in self.rows():
                is_same = (old.name, old.digest, old.about) == (name, digest, described)
                if old.kind == kind.name and (kind.single or is_same):
                    id = old.id
            row = Row(id, kind.name, name, described, digest, len(content), time.time())
            self.put(row, content)
            return self.open(kind, row)

    def describe(self, kind: Kind[About], id: str, about: About) -> None:
        self._change(id, about=kind.encode(about))

    def rename(self, id: str, name: str) -> None:
        self._change(id, name=tidy_name(name))

    def delete(self, id: str) -> None:
        with self._lock:
            self._held.pop(id, None)
            for row in self._read()[0]:
                if row.id == id:
                    _or_refuse(self.store.delete, row)
            self.save_held()

    def forget_everything(self) -> None:
        with self._lock:
            self._held, self._held_records, self._senseless = {}, {}, set()
            _or_refuse(self.store.erase)

    def records(self) -> dict[str, Any]:
        """Small facts by key, such as a lab's settings and the place in a lesson."""
        texts = self._read()[1] | self._held_records
        return {key: json.loads(text) for key, text in texts.items() if text is not None}

    def set_record(self, key: str, value: Any) -> None:
        """None deletes the record."""
        with self._lock:
            if self.records().get(key) != value:
                self._put_record(key, None if value is None else json.dumps(value))

    def put(self, row: Row, content: bytes | None) -> None:
        """Without content, the row's file is on the disk already."""
        with self._lock:
            if self._would_overflow(row):
                self._cause = _(
                    "Your {megabytes:,} MB on this server are full, so your newest work is not saved. "
                    "Download it or delete something in My work.",
                    megabytes=(self.quota or 0) // MEGABYTE,
                )
            else:
                try:
                    self.store.write(row, content)
                    self._held.pop(row.id, None)
                    return
                except DISK_ERRORS as error:
                    self._cause = self._explain(error)
            self._hold(row, content)

    def save_held(self) -> None:
        """Try the disk again, in case there is room now."""
        with self._lock:
            for row, content in list(self._held.values()):
                self.put(row, content)
            for key, text in list(self._held_records.items()):
                self._put_record(key, text)

    def is_saved(self, row: Row) -> bool:
        return row.id not in self._held

    def content(self, row: Row) -> bytes:
        held = self._held_content(row)
        return self.store.path(row.digest).read_bytes() if held is None else held

    def _would_overflow(self, row: Row) -> bool:
        rows = self._read()[0]
        if self.quota is None or any(old.digest == row.digest for old in rows):
            return False
        others = {old.digest: old.size for old in rows if old.id != row.id}
        return sum(others.values()) + row.size > self.quota

    def _hold(self, row: Row, content: bytes | None) -> None:
        self._held[row.id] = (row, content)
        in_memory = [each for each, held in self._held.values() if held is not None]
        kinds, total = set(), 0
        for each in sorted(in_memory, key=lambda each: each.saved, reverse=True):
            if each.kind in kinds:
                total += each.size
                if total > MOST_HELD:
                    del self._held[each.id]
            kinds.add(each.kind)

    def _put_record(self, key: str, text: str | None) -> None:
        try:
            self.store.write_record(key, text)
            self._held_records.pop(key, None)
        except DISK_ERRORS as error:
            self._held_records[key] = text
            self._cause = self._explain(error)

    def _change(self, id: str, **changes: Any) -> None:
        with self._lock:
            for row in self.rows():
                if row.id == id:
                    self.put(replace(row, **changes), self._held_content(row))

    def _held_content(self, row: Row) -> bytes | None:
        return self._held.get(row.id, (row, None))[1]

    def _read(self) -> Contents:
        try:
            found, self._unreadable = self.store.read(), ""
        except DISK_ERRORS as error:
            found, self._unreadable = ([], {}), self._explain(error)
        return found

    def _explain(self, error: Exception) -> str:
        problem = _disk_problem(error)
        if problem != self.problem:  # once, not on every run of the page
            log.warning("A workspace cannot be used: %r", error)
        return problem


def _or_refuse(action: Callable[..., None], *arguments: Any) -> None:
    try:
        action(*arguments)
    except DISK_ERRORS as error:
        raise InputError(_("The disk would not delete this ({cause}).", cause=_cause(error))) from error


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME].encode("utf-8", "replace").decode()


def _cause(error: Exception) -> str:
    """Without the path, which is the server's business."""
    return str(error.strerror if isinstance(error, OSError) else error)


def _disk_problem(error: Exception) -> str:
    if isinstance(error, NewerFormat):
        return _("A newer Chalklab saved your work. Update Chalklab to open it; new work is not saved.")
    if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
        return _(
            "Your saved work is damaged, and new work is not saved. In My work, press Forget everything."
        )
    return _(
        "Chalklab cannot save to its disk ({cause}). You can go on, but download what you want to keep.",
        cause=_cause(error),
    )
