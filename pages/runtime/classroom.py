"""A class's keys, guesses and hand-ins, in one SQLite file that all its server processes share."""

import hashlib
import logging
import secrets
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

from core.errors import InputError
from core.i18n import _

from . import options
from .store import NewerFormat, make_private

FORMAT = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS keys (only INTEGER PRIMARY KEY, code TEXT, student TEXT, teacher TEXT);
CREATE TABLE IF NOT EXISTS guesses (
    lab TEXT, lesson TEXT, step INTEGER, browser TEXT, choice INTEGER, time REAL,
    PRIMARY KEY (lab, lesson, step, browser)
);
CREATE TABLE IF NOT EXISTS hand_ins (
    homework TEXT, browser TEXT, student TEXT, content BLOB, time REAL, PRIMARY KEY (homework, browser)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another on a projector
GUESS_SECONDS = 3 * 3_600  # so that one lecture's tally does not hold the last one's guesses


@dataclass(frozen=True)
class Keys:
    code: str  # short enough to type
    student: str  # what a browser holds once it has given the code
    teacher: str

    @classmethod
    def new(cls) -> "Keys":
        code = "-".join("".join(secrets.choice(LETTERS) for _letter in range(4)) for _half in range(2))
        return cls(code, secrets.token_urlsafe(24), secrets.token_urlsafe(24))


@dataclass(frozen=True)
class Received:
    student: str
    content: bytes
    time: float


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    try:
        make_private(options.home() / "class")
        with (
            closing(sqlite3.connect(options.home() / "class" / "class.sqlite", timeout=10)) as database,
            database,
        ):
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise NewerFormat
            if version == 0:
                database.executescript(SCHEMA)
            yield database
    except (OSError, sqlite3.Error) as error:
        logging.getLogger(__name__).warning("The class's file in CHALKLAB_HOME cannot be used: %r", error)
        raise InputError(_("The server cannot use its disk, so this was not stored.")) from error


def keys() -> Keys:
    return _keys_in(options.home())


@cache
def _keys_in(home: Path) -> Keys:
    fresh = Keys.new()
    try:
        with _database() as database:
            query = "SELECT code, student, teacher FROM keys"
            if not database.execute(query).fetchone():
                database.execute("INSERT OR IGNORE INTO keys VALUES (1, ?, ?, ?)", astuple(fresh))
            return Keys(*database.execute(query).fetchone())
    except InputError:
        return fresh  # the class can go on, though a restart will change the code


def change_keys() -> None:
    with _database() as database:
        database.execute("REPLACE INTO keys VALUES (1, ?, ?, ?)", astuple(Keys.new()))
    _keys_in.cache_clear()


def _anonymous(browser: str) -> str:
    return hashlib.sha256(browser.encode()).hexdigest()[:16]  # not the name of its workspace


def record_guess(lab: str, lesson: str, step: int, browser: str, choice: int) -> None:
    with _database() as database:
        values = [lab, lesson, step, _anonymous(browser), choice, time.time()]
        database.execute("REPLACE INTO guesses VALUES (?, ?, ?, ?, ?, ?)", values)


def tallies() -> dict[tuple[str, str, int], Counter[int]]:
    """Recent guesses by lab, lesson and step. The question that was answered last comes first."""
    query = "SELECT lab, lesson, step, choice FROM guesses WHERE time > ? ORDER BY time DESC"
    found: dict[tuple[str, str, int], Counter[int]] = {}
    with _database() as database:
        for lab, lesson, step, choice in database.execute(query, [time.time() - GUESS_SECONDS]):
            found.setdefault((lab, lesson, step), Counter())[choice] += 1
    return found


def clear_guesses() -> None:
    with _database() as database:
        database.execute("DELETE FROM guesses")


def receive(homework: str, browser: str, student: str, content: bytes) -> None:
    """A browser replaces only its own hand-in for that ID, so nobody can overwrite another's."""
    with _database() as database:
        values = [homework, _anonymous(f"{browser}/{student}"), student, content, time.time()]
        database.execute("REPLACE INTO hand_ins VALUES (?, ?, ?, ?, ?)", values)


def received() -> list[Received]:
    with _database() as database:
        rows = database.execute("SELECT student, content, time FROM hand_ins ORDER BY time")
        return [Received(*row) for row in rows]
