"""Find a browser's workspace by its cookie, and clear away old ones."""

import hashlib
import os
import re
import secrets
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from . import options
from .store import Store
from .workspace import DISK_ERRORS, Workspace

COOKIE = "chalklab_work"
DAY = 86_400
FOR_GOOD = "no-lifetime"  # a file in a workspace that was last used where work is kept without a limit
_open: WeakValueDictionary[Path, Workspace] = WeakValueDictionary()
_lock = threading.Lock()


def token_in(cookies: Mapping[str, str]) -> str:
    """The browser's secret, or a new one."""
    token = cookies.get(COOKIE, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else secrets.token_urlsafe(32)


def workspace_of(cookies: Mapping[str, str]) -> Workspace:
    # A hash, so that a listing of the folder gives away nobody's cookie.
    name = hashlib.sha256(token_in(cookies).encode()).hexdigest()[:32]
    folder = options.home() / "workspaces" / name
    with _lock:
        workspace = _open.get(folder)
        if workspace is None:
            workspace = _open[folder] = Workspace(Store(folder), options.workspace_bytes())
            _mark_visited(folder)
    return workspace


def tend() -> None:
    """For the workspaces in use: they count as visited, and what the disk refused is tried again."""
    with _lock:
        in_use = list(_open.values())
    for workspace in in_use:
        workspace.save_held()
        _mark_visited(workspace.store.folder)


def sweep() -> None:
    """Delete workspaces that are past their lifetime, and files that a crash left without a row."""
    days, now = options.workspace_days(), time.time()
    for folder in (options.home() / "workspaces").glob("*"):
        with suppress(*DISK_ERRORS):
            store = Store(folder)
            is_old = days is not None and now - folder.stat().st_mtime > days * DAY
            if is_old and not (folder / FOR_GOOD).exists():
                store.erase()
                continue
            in_use = {row.digest for row in store.read()[0]}
            for file in folder.glob("files/*"):
                if file.name not in in_use and now - file.stat().st_mtime > DAY:
                    file.unlink()


def _mark_visited(folder: Path) -> None:
    with suppress(OSError):  # nothing is kept yet, or the disk is read-only
        os.utime(folder)
        # Otherwise a teacher's first class would clear away what they had made alone.
        if options.workspace_days() is None:
            (folder / FOR_GOOD).touch()
        else:
            (folder / FOR_GOOD).unlink(missing_ok=True)
