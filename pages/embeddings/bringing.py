"""The events that bring vectors and questions in."""

import io
import zipfile
from functools import partial
from typing import Any

from core.doubts import Answer
from core.embeddings.formats import kind_of, read_vector_files
from core.embeddings.scorecard import read_questions
from core.embeddings.vectors import save_vectors
from core.errors import InputError, quote
from core.i18n import _
from core.text import read_text

from ..frame import events
from ..runtime.jobs import DOWNLOADS
from ..runtime.kept import Kept
from ..runtime.tab import tab
from ..widgets.uploads import Files
from .downloading import TableDownload
from .kinds import (
    DOWNLOAD,
    HALF,
    ORIGINALS,
    QUESTIONS,
    UPLOAD,
    HalfAbout,
    NoFacts,
    OriginalsAbout,
    UploadAbout,
)
from .settings import Settings
from .state import State

PARTNERS = {"labels": ("numbers",), "numbers": ("labels", "other")}  # labels may be whole sentences


def take_vectors(settings: Settings, state: State, files: Files) -> None:
    """The Projector's two files may come one after the other, in either order."""
    half, numbered = state.half, None
    try:
        waiting = [(half.name, half.content())] if half else []
    finally:
        if half:
            events.delete(half)  # whatever comes of this upload, the file has had its turn
    holds = kind_of(*files[0]) if len(files) == 1 else "vectors"
    if half and holds in PARTNERS[half.about.holds]:
        files, holds, numbered = [*waiting, *files], "vectors", half.about.numbered
    if holds == "labels":
        events.keep(HALF, *files[0], HalfAbout(holds))
        return

    upload = _read_and_use(settings, files, events.present(settings).first or None)
    if holds == "numbers":
        events.keep(HALF, *files[0], HalfAbout(holds, upload.id))
    if numbered is not None:
        tab().workspace.delete(numbered)


def _read_and_use(
    settings: Settings, files: Files, first_words: int | None, **options: Any
) -> Kept[UploadAbout]:
    space, name = read_vector_files(files, first_words, **options), " + ".join(name for name, _data in files)
    upload = events.keep(UPLOAD, name, save_vectors(space), UploadAbout(first_words))
    events.use(settings, UPLOAD, upload.id)
    if space.doubts:  # settling one means reading the files again
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for place, (file, content) in enumerate(files):
                archive.writestr(zipfile.ZipInfo(f"{place}/{file}"), content)
        events.keep(ORIGINALS, f"{name}.zip", buffer.getvalue(), OriginalsAbout(upload.id))
    return upload


def settle_doubt(
    settings: Settings, upload: Kept[UploadAbout], originals: Kept[OriginalsAbout], answer: Answer
) -> None:
    with zipfile.ZipFile(io.BytesIO(originals.content())) as archive:
        # They were stored unpacked, but a workspace can come from a file.
        if sum(member.file_size for member in archive.infolist()) > originals.size:
            raise InputError(
                _("{name} can no longer be read from the disk. Bring it again.", name=quote(upload.name))
            )
        files = [(name.partition("/")[2], archive.read(name)) for name in archive.namelist()]
    _read_and_use(settings, files, upload.about.first_words, **answer.options)
    events.delete(originals)
    events.delete(upload)


def take_questions(settings: Settings, files: Files) -> None:
    ((name, content),) = files
    read_questions(read_text(content))
    events.use(settings, QUESTIONS, events.keep(QUESTIONS, name, content, NoFacts()).id)


def start_download(model: str) -> None:
    events.start(DOWNLOAD, partial(TableDownload, model), shared=True, queue=DOWNLOADS)
