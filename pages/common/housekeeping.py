"""A background thread that frees what departed visitors left, and loads libraries in quiet moments."""

import asyncio
import ctypes
import gc
import math
import os
import platform
import threading
import time
from collections.abc import Callable
from importlib import import_module

import streamlit as st
from streamlit import runtime

from . import LABS
from .visitor import everyone

# How long nobody has acted before a chore starts, and before the collector stops every thread.
CHORE_QUIET, COLLECTION_QUIET = 0.6, 2.0
_chores: dict[Callable[[], object], bool] = {}  # each with whether it has been done


def start() -> None:
    threading.Thread(
        target=_keep_house, args=[asyncio.get_running_loop()], name="housekeeping", daemon=True
    ).start()


def when_quiet(*chores: Callable[[], object]) -> None:
    """Do each once, when nobody has acted for a moment, so that a later click need not wait for it."""
    for chore in chores:
        _chores.setdefault(chore, False)


def _keep_house(server: asyncio.AbstractEventLoop) -> None:
    # The pages load while the browser is still fetching its scripts. None of them imports torch or numba.
    for name in LABS:
        lab = import_module(f"pages.{name}.page").LAB
        if os.environ.get("CHALKLAB_PRELOAD"):
            when_quiet(*lab.chores)  # done before the class arrives
    owes_collection = False
    doing: threading.Thread | None = None
    while True:
        time.sleep(0.2)
        someone_left = _see_off_the_absent(server)
        owes_collection |= someone_left
        quiet_for = time.monotonic() - max((person.last_action for person in everyone()), default=-math.inf)
        if owes_collection and not someone_left and quiet_for > COLLECTION_QUIET:
            owes_collection = False
            return_memory()
        chore = next((chore for chore, done in list(_chores.items()) if not done), None)
        if chore and quiet_for > CHORE_QUIET and not (doing and doing.is_alive()):
            _chores[chore] = True
            doing = threading.Thread(target=_do, args=[chore], daemon=True)
            doing.start()


def _do(chore: Callable[[], object]) -> None:
    chore()
    gc.freeze()  # or every full collection would walk through all that the libraries define


def _see_off_the_absent(server: asyncio.AbstractEventLoop) -> bool:
    """Note who is disconnected, and drop the work of those who can no longer come back."""
    now, anyone_left = time.monotonic(), False
    # Just inside Streamlit's own limit, after which it keeps a session that can no longer be closed.
    patience = st.get_option("server.disconnectedSessionTTL") - 1.5
    for person in everyone():
        if runtime.get_instance().is_active_session(person.session_id):
            person.away_since = None
        elif person.away_since is None:
            person.away_since = now
        elif not person.gone and now - person.away_since > patience:
            person.leave()
            server.call_soon_threadsafe(runtime.get_instance().close_session, person.session_id)
            anyone_left = True
    return anyone_left


def return_memory() -> None:
    gc.collect()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory unless it is asked
        ctypes.CDLL("libc.so.6").malloc_trim(0)
