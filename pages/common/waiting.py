"""Progress for work that the page itself waits for."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.machine import WATCHER

PATIENCE = 0.7  # seconds before a bar appears


@contextmanager
def showing_progress() -> Iterator[None]:
    """Each redraw of the bar is also a point at which Streamlit can stop the run."""
    slot, due = st.empty(), time.monotonic() + PATIENCE

    def draw(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.25
            slot.progress(share, text="Working… To give up, change a setting or press Stop at the top right.")

    token = WATCHER.set(draw)
    try:
        yield
    finally:
        WATCHER.reset(token)
    slot.empty()
