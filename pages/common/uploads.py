"""Take in files and pasted text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import limits
from core.errors import InputError
from core.text import read_text

from .controls import Choice
from .literal import in_html
from .visitor import visitor
from .words import heading, showing_errors, small


def uploaded(label: str, help: str, most_bytes: int, several: bool = False) -> list[tuple[str, bytes]]:
    """The name and content of files that have just arrived. Streamlit's own copy is dropped."""
    megabytes = min(most_bytes // limits.MEGABYTE, st.get_option("server.maxUploadSize"))
    slot, person = st.empty(), visitor()

    def uploader() -> list:
        key = f"upload-{label}-{person.uploads}"
        files = slot.file_uploader(label, None, several, key, help, max_upload_size=megabytes)
        return files if isinstance(files, list) else [files] if files else []

    files = uploader()
    if files:
        person.uploads += 1
        uploader()
        context = get_script_run_ctx()
        if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
            for file in files:
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return [(file.name, file.getvalue()) for file in files]


def paste_box(label: str, help: str, key: str, take: Callable[[str], None]) -> None:
    """`take` gets the text as soon as the box is left, so that a click on Train is confirmation enough."""

    def confirmed() -> None:
        if (text := st.session_state[f"pasted-{key}"]).strip():
            take(text)

    text = st.text_area(
        label, key=f"pasted-{key}", help=help, height=80, on_change=confirmed, persist_state="session"
    )
    if st.button("Use this text", on_click=confirmed, help="Read what is in the box.") and not text.strip():
        with showing_errors():
            raise InputError("The box is empty. Paste some text into it.")


@dataclass(frozen=True, eq=False)
class NamedText:
    name: str
    text: str
    origin: Callable[[], str] | Literal["file", "pasted"]  # a sample has the function that makes it

    @property
    def is_own(self) -> bool:
        return not callable(self.origin)


@dataclass
class OwnText:
    latest: NamedText | None = None


def preview(source: NamedText) -> None:
    heading(f"{source.name}: {len(source.text):,} characters")
    st.html(f'<p class="ck-text ck-preview">{in_html(source.text[:900])}</p>')


class TextSource:
    """A text to train on: one of the samples, or the visitor's own."""

    def __init__(self, control: Choice[str], samples: Mapping[str, Callable[[], str]]) -> None:
        self.control = control
        self.sample = cache(lambda key: NamedText(control.options[key], samples[key](), samples[key]))

    def current(self, own: OwnText) -> NamedText:
        if self.control.value != "own":
            return self.sample(self.control.value)
        return own.latest or self.sample(self.control.default)

    def show(self, own: OwnText) -> None:
        if self.control.show() != "own":
            return

        def take(text: str) -> None:
            own.latest = NamedText("pasted text", text, "pasted")

        with showing_errors():
            help = "Plain text in any encoding, compressed or not."
            for name, data in uploaded("Upload a text", help, limits.TEXT_BYTES):
                with st.spinner("Reading…"):
                    own.latest = NamedText(name, read_text(data), "file")
        paste_box("Or paste one", "Any language. More text gives a better model.", self.control.lab, take)
        small(f"In use: {self.current(own).name}.")
