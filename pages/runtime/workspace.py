"""One browser's work. What the disk will not take stays in memory, so that the lab goes on working."""

import hashlib
import json
import logging
import secrets
import sqlite3
import threading
import time
from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.i18n import _
from core.limits import MEGABYTE

from .kept import About, Kept, Kind
from .store import NewerFormat, Row, Store

DISK_ERRORS = (OSError, sqlite3.Error)
LONGEST_NAME = 120
log = logging.getLogger(__name__)


class Workspace:
    def __init__(self, store: Store, quota: int | None = None) -> None:
        self.store, self.quota = store, quota
        self._lock = threading.RLock()
        self._held: dict[str, tuple[Row, bytes]] = {}  # the newest of each kind that is not on the disk
        self._held_records: dict[str, str | None] = {}
        self._cause = self._unreadable = ""

    @property
    def name(self) -> str:
        return self.store.folder.name

    @property
    def problem(self) -> str:
        """Why some work is not on the disk, if that is so."""
        return self._cause if self._held or self._held_records else self._unreadable

    def rows(self) -> list[Row]:
        """The newest first."""
        rows = {row.id: row for row in self._read()[0]}
        rows |= {row.id: row for row, _content in list(self._held.values())}
        return sorted(rows.values(), key=lambda row: row.saved, reverse=True)

    def size(self) -> int:
        return sum({row.digest: row.size for row in self._read()[0]}.values())

    def open(self, kind: Kind[About], row: Row) -> Kept[About]:
        held = self._held_content(row)
        source = self.store.path(row.digest) if held is None else held
        return Kept(row.id, row.digest, kind.decode(row.about), row.name, row.size, source)

    def keep(self, kind: Kind[About], name: str, content: bytes, about: About) -> Kept[About]:
        """Add a piece of work. The same again is the same piece, now the newest."""
        digest, described = hashlib.sha256(content).hexdigest(), kind.encode(about)
        name = _tidy(name)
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
        self._change(id, name=_tidy(name))

    def delete(self, id: str) -> None:
        with self._lock:
            self._held = {kind: held for kind, held in self._held.items() if held[0].id != id}
            for row in self._read()[0]:
                if row.id == id:
                    self._or_refuse(self.store.delete, row)

    def forget_everything(self) -> None:
        with self._lock:
            self._held, self._held_records = {}, {}
            self._or_refuse(self.store.erase)

    def records(self) -> dict[str, Any]:
        """Small facts by key, such as a lab's settings and the place in a lesson."""
        texts = self._read()[1] | self._held_records
        return {key: json.loads(text) for key, text in texts.items() if text is not None}

    def set_record(self, key: str, value: Any) -> None:
        """None deletes the record."""
        with self._lock:
            if self.records().get(key) == value:
                return
            text = None if value is None else json.dumps(value)
            try:
                self.store.write_record(key, text)
                self._held_records.pop(key, None)
            except DISK_ERRORS as error:
                self._held_records[key] = text
                self._cause = _disk_problem(error)

    def put(self, row: Row, content: bytes | None) -> None:
        """Without content, the row's file is on the disk already."""
        with self._lock:
            is_new = row.digest not in {old.digest for old in self._read()[0]}
            if is_new and self.quota is not None and self.size() + row.size > self.quota:
                self._cause = _(
                    "Your {megabytes:,} MB on this server are full, so your newest work is not saved. "
                    "Download it or delete something in My work.",
                    megabytes=self.quota // MEGABYTE,
                )
            else:
                try:
                    self.store.write(row, content)
                    if self._held_content(row) is not None:
                        del self._held[row.kind]
                    return
                except DISK_ERRORS as error:
                    self._cause = _disk_problem(error)
            self._held[row.kind] = (
                row,
                self.store.path(row.digest).read_bytes() if content is None else content,
            )

    def save_held(self) -> None:
        """Try the disk again, after room has been made."""
        with self._lock:
            for row, content in list(self._held.values()):
                self.put(row, content)

    def content(self, row: Row) -> bytes:
        held = self._held_content(row)
        return self.store.path(row.digest).read_bytes() if held is None else held

    def _change(self, id: str, **changes: Any) -> None:
        with self._lock:
            for row in self.rows():
                if row.id == id:
                    self.put(replace(row, **changes), self._held_content(row))

    def _held_content(self, row: Row) -> bytes | None:
        held = self._held.get(row.kind)
        return held[1] if held and held[0].id == row.id else None

    def _read(self) -> tuple[list[Row], dict[str, str]]:
        try:
            found, self._unreadable = self.store.read(), ""
        except DISK_ERRORS as error:
            found, self._unreadable = ([], {}), _disk_problem(error)
        return found

    def _or_refuse(self, action: Any, *arguments: Any) -> None:
        try:
            action(*arguments)
        except DISK_ERRORS as error:
            raise InputError(_("The disk would not delete this ({cause}).", cause=_cause(error))) from error


def _tidy(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME].encode("utf-8", "replace").decode()


def _cause(error: Exception) -> str:
    """Without the path, which is the server's business."""
    return str(error.strerror if isinstance(error, OSError) else error)


def _disk_problem(error: Exception) -> str:
    log.warning("A workspace cannot be used: %r", error)
    if isinstance(error, NewerFormat):
        return _("A newer Chalklab saved your work. Update Chalklab to open it; new work is not saved.")
    return _(
        "Chalklab cannot save to its disk ({cause}). You can go on, but download what you want to keep.",
        cause=_cause(error),
    )
