"""The controls that choose, bring and export vectors, and the box that finds a word in them."""

from functools import partial

import streamlit as st

from core import limits
from core.embeddings import export
from core.embeddings.credit import Credit
from core.embeddings.pretrained import MODELS
from core.embeddings.vectors import Vectors, bundled_vectors
from core.errors import quote
from core.i18n import _, ngettext, translate

from ..frame import events
from ..frame.events import event
from ..runtime.kept import Kept
from ..widgets import controls, training
from ..widgets.html import Html
from ..widgets.literal import in_html, in_markdown
from ..widgets.uploads import uploader
from ..widgets.words import fold, remark, showing_errors, small
from . import sources
from .bringing import settle_doubt, start_download, take_vectors
from .kinds import DOWNLOAD, UploadAbout
from .settings import BUNDLED, EXPLORING, Settings
from .state import State

EXPORTS = {
    "vectors.txt": (_("word2vec text"), export.word2vec_text),
    "vectors.bin": (_("word2vec binary"), export.word2vec_binary),
    "projector.zip": (_("Projector pair (zip)"), export.projector_pair),
}


def sidebar(settings: Settings, state: State) -> None:
    if settings.view not in EXPLORING:
        return
    controls.select(settings, "vectors")
    if settings.vectors == "own":
        _upload(settings, state)
    if settings.vectors == "trained":
        controls.kept_picker(settings, "trained")
    chosen = sources.source(settings, state)
    if settings.vectors in BUNDLED or chosen.kept or chosen.model:
        space = sources.load(chosen)
        is_cut = state.upload is not None and state.upload.about.first_words == len(space.words)
        cut = _("Only the start of the file was read.") if is_cut else ""
        small(_size(space), cut, space.description, *space.notes)
        fold(_("Export these vectors"), "export", partial(_exports, space))


def _size(space: Vectors) -> str:
    each = ngettext("{count:,} number", "{count:,} numbers", space.dimensions)
    return ngettext(
        "{count:,} word of {each}.", "{count:,} words, of {each} each.", len(space.words), each=each
    )


def _upload(settings: Settings, state: State) -> None:
    controls.kept_picker(settings, "upload")
    help = _("word2vec, GloVe, fastText .vec, or the Projector's two TSV files; zipped or not.")
    take = partial(take_vectors, settings, state)
    uploader(_("Upload vectors"), help, "vectors", 2 * limits.FILE_BYTES, take, several=True)
    controls.number_box(settings, "first")


def _exports(space: Vectors) -> None:
    for name, (label, write) in EXPORTS.items():
        st.download_button(translate(label), partial(write, space), name, on_click="ignore", width="stretch")


def above(settings: Settings, state: State) -> None:
    """What is still awaited: a file's partner, an answer to a doubt, or a download."""
    if settings.view not in EXPLORING:
        return
    if settings.vectors == "own" and state.half and state.half.about.holds == "labels":
        with st.container(horizontal=True, vertical_alignment="center"):
            name = quote(state.half.name)
            remark(_("{name} holds labels. Now upload the vectors that go with it.", name=name))
            st.button(_("Forget it"), type="tertiary", on_click=event(events.delete, state.half))
    if state.upload:
        _doubts(settings, state, state.upload)
    if settings.vectors in MODELS:
        _download(settings, state)


def _doubts(settings: Settings, state: State, upload: Kept[UploadAbout]) -> None:
    originals = next((files for files in state.originals if files.about.upload == upload.id), None)
    for number, doubt in enumerate(sources.vectors(settings, state).doubts):
        remark(doubt)
        if originals is None:
            small(_("To settle this, upload the file again."))
            continue
        with st.container(horizontal=True, gap="xsmall"):
            for place, answer in enumerate(doubt.answers):
                settle = event(settle_doubt, settings, upload, originals, answer)
                st.button(
                    in_markdown(translate(answer.label)),
                    key=f"vector-doubt-{number}-{place}",
                    on_click=settle,
                )


def _download(settings: Settings, state: State) -> None:
    chosen, model = sources.source(settings, state), settings.vectors
    if sources.load(chosen).token_ids is not None:
        return
    if not chosen.model:
        remark(_("Until {model}'s table is downloaded, these are the bundled vectors.", model=model))
    training.panel(
        DOWNLOAD,
        _("Download {model}'s table ({megabytes} MB)", model=model, megabytes=MODELS[model].megabytes),
        _("From Hugging Face, once. It is then kept on this computer."),
        partial(start_download, model),
        live=small,
        can_stop=False,
    )


def credit_line(settings: Settings, state: State) -> None:
    if credit := sources.vectors(settings, state).credit:
        small(_linked(credit))


def _linked(credit: Credit) -> str:
    work = _link(credit.work, credit.url)
    if not credit.licence:
        return _("The vectors were made from {work}, in the public domain.", work=work)
    licence = _link(credit.licence, credit.licence_url)
    return _("The vectors were made from {work}, under {licence}.", work=work, licence=licence)


def _link(text: str, url: str) -> Html:
    if not url.startswith("https://"):  # an upload can carry a credit too
        return Html(in_html(text))
    return Html(f'<a href="{in_html(url)}" target="_blank" rel="noopener">{in_html(text)}</a>')


def word_box(settings: Settings, state: State) -> None:
    search_box(settings, state)
    explain_unknown_word(settings, state)


def search_box(settings: Settings, state: State, **more: object) -> None:
    controls.text_box(settings, "word", sources.focus_word(settings, state), icon=":material/search:", **more)


def explain_unknown_word(settings: Settings, state: State) -> None:
    space, word = sources.vectors(settings, state), sources.focus_word(settings, state)
    with showing_errors():
        space.row(word)
    if word not in space and settings.vectors in BUNDLED:
        _offer_other_languages(settings, word)


def _offer_other_languages(settings: Settings, word: str) -> None:
    labels = {
        "bundled": _("Find it in English"),
        "japanese": _("Find it in Japanese"),
        "chinese": _("Find it in Chinese"),
    }
    for name, language in BUNDLED.items():
        if word.isascii() == (language == "en") and word in bundled_vectors(language):
            switch = event(events.change, settings, vectors=name, word=word)
            st.button(labels[name], key=f"find-in-{name}", on_click=switch)
