"""A background thread that frees what departed visitors left, and loads libraries in quiet moments."""

import ctypes
import gc
import platform
import threading
import time
from collections.abc import Callable

import streamlit as st
from streamlit import runtime

from .visitor import everyone

QUIET_SECONDS = 2.0
_chores: dict[Callable[[], object], bool] = {}  # each with whether it has been done


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def when_quiet(*chores: Callable[[], object]) -> None:
    """Do each once, when nobody has acted for a moment, so that a later click need not wait for it."""
    for chore in chores:
        _chores.setdefault(chore, False)


def _keep_house() -> None:
    owes_collection = False
    while True:
        time.sleep(0.5)
        owes_collection |= _see_off_the_absent()
        if any(time.monotonic() - person.last_action < QUIET_SECONDS for person in everyone()):
            continue
        if owes_collection:
            owes_collection = False
            _return_memory()
        if chore := next((chore for chore, done in list(_chores.items()) if not done), None):
            _chores[chore] = True
            threading.Thread(target=chore, daemon=True).start()


def _see_off_the_absent() -> bool:
    """Note who is disconnected, and drop the work of those who can no longer come back."""
    now, anyone_left = time.monotonic(), False
    for person in everyone():
        if runtime.get_instance().is_active_session(person.session_id):
            person.away_since = None
        elif person.away_since is None:
            person.away_since = now
        elif not person.gone and now - person.away_since > st.get_option("server.disconnectedSessionTTL"):
            person.leave()
            anyone_left = True
    return anyone_left


def _return_memory() -> None:
    gc.collect()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL("libc.so.6").malloc_trim(0)
