"""A whole workspace as one zip file, to open on another computer. Opening one runs no code."""

import hashlib
import io
import json
import re
import time
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

import msgspec

from core.errors import InputError, quote
from core.i18n import _
from core.limits import MEGABYTE
from core.tensor_files import newer

from .kept import Kind
from .store import Row
from .workspace import Workspace, tidy_name

FORMAT, VERSION, INDEX = "chalklab-workspace", 1, "workspace.json"
MOST_BYTES = 2_000 * MEGABYTE  # unpacked
LATEST = 2**35  # seconds since 1970; a later time is no date that a page can show
MOST_INDEX_BYTES, MOST_PIECES = 50 * MEGABYTE, 2_000
TRAVELLING = ("settings/", "homework/")  # the other records are about one server's runs


@dataclass(frozen=True)
class Index:
    work: list[Row]
    records: dict[str, dict[str, str]]


def save_workspace(workspace: Workspace) -> bytes:
    records = {key: value for key, value in workspace.records().items() if key.startswith(TRAVELLING)}
    rows, buffer = [], io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for row in workspace.rows():
            with suppress(OSError, ValueError):  # one damaged piece must not spoil the whole file
                if f"files/{row.digest}" not in archive.namelist():
                    archive.writestr(f"files/{row.digest}", _checked(row, workspace.content(row)))
                rows.append(row)
        index = {"format": FORMAT, "version": VERSION, **asdict(Index(rows, records))}
        archive.writestr(INDEX, json.dumps(index))
    return buffer.getvalue()


def _checked(row: Row, content: bytes) -> bytes:
    if (hashlib.sha256(content).hexdigest(), len(content)) != (row.digest, row.size):
        raise ValueError("the content is not the one that was saved")
    return content


def open_workspace(data: bytes, workspace: Workspace, kinds: Mapping[str, Kind]) -> None:
    """Add a saved workspace to this one, if all of it is sound. Nothing here is replaced."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            index = _read_index(archive, kinds)
            _check_room(archive, index, workspace)
            for row in index.work:
                _checked(row, archive.read(f"files/{row.digest}"))
            present = {row.id: row for row in workspace.rows()}
            for row in index.work:
                own = present.get(row.id)
                if own is None:
                    workspace.put(row, archive.read(f"files/{row.digest}"))
                elif (own.digest, own.about) != (row.digest, row.about):  # it has changed since: keep both
                    other = hashlib.sha256(f"{row.digest}{row.about}".encode()).hexdigest()[:8]
                    workspace.put(replace(row, id=other), archive.read(f"files/{row.digest}"))
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, json and msgspec each have errors of their own
        raise InputError(
            _("This is not a whole file of Chalklab work. Choose one saved from My work.")
        ) from error
    for key, value in index.records.items():
        if key.startswith(TRAVELLING) and key not in workspace.records():
            workspace.set_record(key, value)


def _read_index(archive: zipfile.ZipFile, kinds: Mapping[str, Kind]) -> Index:
    if archive.getinfo(INDEX).file_size > MOST_INDEX_BYTES:
        raise ValueError("the index is too large")
    top = json.loads(archive.read(INDEX))
    if top["format"] != FORMAT:
        raise ValueError("another format")
    if top["version"] > VERSION:
        raise newer()
    index = msgspec.convert(top, Index)
    if len(index.work) + len(index.records) > MOST_PIECES:
        raise InputError(_("This file holds more than {most:,} pieces of work.", most=MOST_PIECES))
    for row in index.work:
        if not re.fullmatch("[0-9a-f]{8}", row.id) or not 0 <= row.saved < LATEST:
            raise ValueError("not an id and a time")
        if row.kind not in kinds:
            raise InputError(
                _("This Chalklab does not know what {name} is. Update it.", name=quote(row.name))
            )
        kinds[row.kind].decode(row.about)
    json.dumps(top, ensure_ascii=False).encode()  # JSON can spell half a character, which SQLite refuses
    # Another computer's clock may be ahead, and what is made here next must be the newest.
    now = time.time()
    work = [replace(row, name=tidy_name(row.name), saved=min(row.saved, now)) for row in index.work]
    return Index(work, index.records)


def _check_room(archive: zipfile.ZipFile, index: Index, workspace: Workspace) -> None:
    own = {row.digest for row in workspace.rows()}
    sizes = {row.digest: archive.getinfo(f"files/{row.digest}").file_size for row in index.work}
    needed = sum(size for digest, size in sizes.items() if digest not in own)
    room = MOST_BYTES if workspace.quota is None else workspace.quota - workspace.size()
    if needed > room or sum(sizes.values()) > MOST_BYTES:
        raise InputError(
            _(
                "This file unpacks to {needed:,} MB, and there is room for {room:,} MB.",
                needed=sum(sizes.values()) // MEGABYTE,
                room=max(0, room) // MEGABYTE,
            )
        )
