"""The events that bring vectors and questions in."""

from functools import partial

from core.embeddings.formats import kind_of, read_vector_files
from core.embeddings.scorecard import read_questions
from core.embeddings.vectors import save_vectors
from core.text import read_text

from ..frame import events
from ..runtime.jobs import DOWNLOADS
from ..runtime.tab import tab
from ..widgets.uploads import Files
from .downloading import TableDownload
from .kinds import DOWNLOAD, HALF, QUESTIONS, UPLOAD, HalfAbout, NoFacts, UploadAbout
from .settings import Settings
from .state import State

PARTNERS = {"labels": ("numbers",), "numbers": ("labels", "other")}  # labels may be whole sentences


def take_vectors(settings: Settings, state: State, files: Files) -> None:
    """The Projector's two files may come one after the other, in either order."""
    half, numbered = state.half, None
    waiting = [(half.name, half.content())] if half else []
    if half:
        events.delete(half)  # whatever comes of this upload, the file has had its turn
    holds = kind_of(*files[0]) if len(files) == 1 else "vectors"
    if half and holds in PARTNERS[half.about.holds]:
        files, holds, numbered = [*waiting, *files], "vectors", half.about.numbered
    if holds == "labels":
        events.keep(HALF, *files[0], HalfAbout(holds))
        return

    first_words = events.present(settings).first or None
    content = save_vectors(read_vector_files(files, first_words))
    upload = events.keep(UPLOAD, " + ".join(name for name, _data in files), content, UploadAbout(first_words))
    events.use(settings, UPLOAD, upload.id)
    if holds == "numbers":
        events.keep(HALF, *files[0], HalfAbout(holds, upload.id))
    if numbered is not None:
        tab().workspace.delete(numbered)


def take_questions(settings: Settings, files: Files) -> None:
    ((name, content),) = files
    read_questions(read_text(content))
    events.use(settings, QUESTIONS, events.keep(QUESTIONS, name, content, NoFacts()).id)


def start_download(model: str) -> None:
    events.start(DOWNLOAD, partial(TableDownload, model), shared=True, queue=DOWNLOADS)
