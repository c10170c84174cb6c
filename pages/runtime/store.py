"""One workspace's folder: a SQLite index, and a plain file for each piece of work.

A file is whole on the disk before its row is written, so a crash leaves at worst a file with no row.
"""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

FORMAT = 1
CLOCK_TICK = 2  # seconds within which two writes may leave a file with the same time
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS work (
    id TEXT PRIMARY KEY, kind TEXT, name TEXT, about TEXT, digest TEXT, size INTEGER, saved REAL
);
CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class NewerFormat(sqlite3.DatabaseError):
    """A later Chalklab wrote this workspace."""


@dataclass(frozen=True)
class Row:
    id: str
    kind: str
    name: str
    about: str  # JSON
    digest: str  # SHA-256 of the content, and the name of its file
    size: int
    saved: float


Contents = tuple[list[Row], dict[str, str]]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self.index = folder, folder / "index.sqlite"
        self._last_read: tuple[int | None, Contents] = (None, ([], {}))

    def path(self, digest: str) -> Path:
        return self.folder / "files" / digest

    def read(self) -> Contents:
        """A page asks many times a run, so the index is read again only when some process has changed it."""
        try:
            changed = self.index.stat().st_mtime_ns
        except (FileNotFoundError, NotADirectoryError):
            return [], {}
        known, contents = self._last_read
        if changed != known:
            is_settled = time.time() - changed / 1e9 > CLOCK_TICK
            with self._database() as database:
                rows = [Row(*values) for values in database.execute("SELECT * FROM work")]
                contents = rows, dict(database.execute("SELECT key, value FROM records"))
            self._last_read = (changed if is_settled else None, contents)
        return contents

    def write(self, row: Row, content: bytes | None) -> None:
        """Without content, the row's file is there already."""
        self._make_folders()
        if content is not None:
            write_whole(self.path(row.digest), content)
        with self._database() as database:
            replaced = database.execute("SELECT digest FROM work WHERE id = ?", [row.id]).fetchone()
            database.execute("REPLACE INTO work VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(row))
        if replaced:
            self._drop_if_unused(replaced[0])

    def delete(self, row: Row) -> None:
        # The file goes first: on a full disk, the index cannot change until there is room for its journal.
        if not any(other.digest == row.digest and other.id != row.id for other in self.read()[0]):
            self.path(row.digest).unlink(missing_ok=True)
        with self._database() as database:
            database.execute("DELETE FROM work WHERE id = ?", [row.id])

    def write_record(self, key: str, value: str | None) -> None:
        self._make_folders()
        with self._database() as database:
            if value is None:
                database.execute("DELETE FROM records WHERE key = ?", [key])
            else:
                database.execute("REPLACE INTO records VALUES (?, ?)", [key, value])

    def erase(self) -> None:
        self._last_read = (None, ([], {}))
        if self.folder.exists():
            shutil.rmtree(self.folder)

    def _drop_if_unused(self, digest: str) -> None:
        with self._database() as database:
            if not database.execute("SELECT 1 FROM work WHERE digest = ?", [digest]).fetchone():
                self.path(digest).unlink(missing_ok=True)

    def _make_folders(self) -> None:
        make_private(self.folder / "files")

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.index, timeout=10)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise NewerFormat
            if version == 0:
                database.executescript(SCHEMA)
            database.execute("PRAGMA secure_delete = ON")  # a deleted name leaves no trace in the file
            yield database


def make_private(folder: Path) -> None:
    """Make a folder, and any above it that are missing, for this user alone."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """The file appears whole or not at all."""
    descriptor, partial = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
