"""Take in files and pasted text."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.errors import InputError
from core.i18n import _, translate
from core.limits import MEGABYTE

from ..frame.events import event
from ..runtime import memory, upload_gate
from ..runtime.tab import tab

Files = list[tuple[str, bytes]]  # each name with its content


def upload_limit(most_bytes: int) -> int:
    """In megabytes."""
    return min(most_bytes // MEGABYTE, st.get_option("server.maxUploadSize"))


def uploader(
    label: str, help: str, key: str, most_bytes: int, take: Callable[[Files], object], several: bool = False
) -> None:
    """`take` is an event: it reads the files, and keeps them or raises InputError."""
    here = tab()
    chosen = st.file_uploader(
        translate(label),
        accept_multiple_files=several,
        key=f"upload-{key}-{here.uploads}",
        help=translate(help),
        max_upload_size=upload_limit(most_bytes),
    )
    if not chosen:
        return
    files = chosen if isinstance(chosen, list) else [chosen]
    with st.spinner(_("Reading…")), memory.turn(sum(file.size for file in files)):
        event(take, [(file.name, file.getvalue()) for file in files])()
        here.uploads += 1
        # Streamlit would hold its own copy until the tab is closed.
        context = get_script_run_ctx()
        if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
            for file in files:
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
                file.close()
                upload_gate.release(file.file_id)
    st.rerun()


def paste_box(label: str, help: str, key: str, take: Callable[[str], object]) -> None:
    """`take` gets the text as soon as the box is left, so that a click on Train is confirmation enough."""
    key = f"pasted-{key}"

    def left() -> None:
        if st.session_state[key].strip():
            take(st.session_state[key])

    def confirmed() -> None:
        if not st.session_state[key].strip():
            raise InputError(_("The box is empty. Paste some text into it."))
        left()

    st.text_area(
        translate(label),
        key=key,
        help=translate(help),
        height=80,
        on_change=event(left),
        persist_state="session",
    )
    st.button(_("Use this text"), key=f"use-{key}", on_click=event(confirmed))
