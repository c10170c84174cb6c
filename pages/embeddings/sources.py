"""Which vectors are in use, and how others are brought in and taken out."""

import re
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core import limits
from core.embeddings import export
from core.embeddings.formats import read_vector_files
from core.embeddings.pretrained import MODELS, Download, cached_vectors
from core.embeddings.scorecard import Question
from core.embeddings.vectors import Vectors, bundled_vectors

from ..common import training
from ..common.jobs import DOWNLOADS
from ..common.numerals import counted
from ..common.training import Runs
from ..common.uploads import OwnText, uploaded
from ..common.visitor import state
from ..common.words import fold, showing_errors, small
from . import controls as c
from .watching import Trained

EXPORTS = {
    "word2vec text": ("vectors.txt", export.word2vec_text),
    "word2vec binary": ("vectors.bin", export.word2vec_binary),
    "Projector pair (zip)": ("projector.zip", export.projector_pair),
}


@dataclass
class EmbeddingsState:
    own: Vectors | None = None
    own_files: list[str] = field(default_factory=list)
    own_first: int | None = None  # how many words were read, if not all
    half: tuple[str, bytes] | None = None  # one of the Projector's files, whose partner may follow
    text: OwnText = field(default_factory=OwnText)
    training: Runs[Trained] = field(default_factory=Runs)
    download: Runs[Vectors | None] = field(default_factory=Runs)
    questions: tuple[str, dict[str, list[Question]]] | None = None


def mine() -> EmbeddingsState:
    return state(EmbeddingsState)


def chosen() -> Vectors | None:
    source = c.SOURCE.value
    if source in MODELS:
        return cached_vectors(MODELS[source])
    if source == "trained":
        return run.vectors if (run := mine().training.latest) else None
    return mine().own if source == "own" else bundled_vectors()


def vectors() -> Vectors:
    return chosen() or bundled_vectors()


def suiting(*words: str) -> list[str]:
    """These example words if the vectors know them all, or else frequent ones that they do."""
    space = vectors()
    if all(word in space for word in words):
        return list(words)
    start = min(20, len(space.words) // 10)
    return [space.words[(start + i) % len(space.words)] for i in range(len(words))]


def own_data() -> str | None:
    if c.VIEW.value == "train" and c.TEXT.value == "own" and (text := mine().text.latest):
        return text.name
    if c.SOURCE.value == "own" and mine().own:
        return " and ".join(mine().own_files)
    return "vectors trained here" if c.SOURCE.value == "trained" and mine().training.latest else None


def collect() -> None:
    mine().download.collect()
    if mine().training.collect():
        c.SOURCE.set("trained")
        c.SOURCE.reset_others()


def choose() -> None:
    source = c.SOURCE.show()
    if source == "own":
        _upload()
    space = vectors()
    absent = {"trained": "Nothing is trained in this tab yet.", "own": "Nothing is uploaded yet."}
    if chosen() is None:
        small(absent.get(source, "Not downloaded yet."), "Until then, these are the bundled vectors.")
    else:
        cut = source == "own" and mine().own_first is not None
        small(
            f"{counted(len(space.words), 'word')} × {counted(space.dimensions, 'dimension')}"
            f"{', from the start of the file' * cut}.",
            *space.notes,
        )


def offer_download() -> None:
    model = MODELS.get(c.SOURCE.value)
    if model is not None and chosen() is None and c.VIEW.value in ("map", "analogies", "layer"):
        label = f"Download {c.SOURCE.value}'s embedding table ({model.megabytes} MB)"
        start = partial(mine().download.start, partial(Download, model), DOWNLOADS)
        training.panel(
            mine().download, label, start, "From Hugging Face, once. It is then kept on this computer."
        )


def _upload() -> None:
    help = "word2vec, GloVe, fastText .vec, or the Projector's two TSV files; zipped or not."
    own, first = mine(), c.FIRST_WORDS.show_box() or None
    files = uploaded("Upload vectors", help, 2 * limits.FILE_BYTES, several=True)
    if not files:
        return
    # The Projector's two files may arrive one after the other, in either order.
    if len(files) == 1 and own.half and _is_labels(own.half) != _is_labels(files[0]):
        files = [own.half, *files]
    own.half = None
    if len(files) == 1 and _is_labels(files[0]):
        own.half = files[0]
        small(f"{files[0][0]} holds labels. Now upload the vectors that go with it.")
        return
    with showing_errors(), st.spinner("Reading…"):
        own.own = space = read_vector_files(files, first)
        own.own_files, own.own_first = [name for name, _ in files], first
        own.half = files[0] if space.words[0] == "row 1" else None
        c.SOURCE.reset_others()


def _is_labels(file: tuple[str, bytes]) -> bool:
    return bool(re.fullmatch(r"(?i).*(meta|label).*\.tsv", file[0]))


def exports() -> None:
    def buttons() -> None:
        for label, (name, write) in EXPORTS.items():
            st.download_button(
                label,
                partial(write, vectors()),
                name,
                on_click="ignore",
                width="stretch",
                help=f"Saves {name}.",
            )

    fold("Export these vectors", buttons)
