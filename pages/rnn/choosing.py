"""The sidebar's choice of a model, with its upload and its download."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.i18n import _
from core.limits import MEGABYTE
from core.rnn.model import CharacterModel
from core.rnn.storage import load_model, save_model

from ..frame import events
from ..widgets import controls
from ..widgets.uploads import Files, uploader
from ..widgets.words import small
from . import sources
from .labels import CELLS, CREDITS
from .settings import PREDICTING_VIEWS, Settings
from .state import LOADED, LoadedAbout, State
from .training.source import SAMPLES

LARGEST_MODEL = 200 * MEGABYTE


def sidebar(settings: Settings, state: State) -> None:
    if settings.view not in PREDICTING_VIEWS:
        return
    controls.select(settings, "model")
    if settings.model == "trained":
        controls.kept_picker(settings, "trained")
    if settings.model == "own":
        controls.kept_picker(settings, "loaded")
        help = _("A .safetensors file downloaded from this lab.")
        uploader(_("Upload a model"), help, "model", LARGEST_MODEL, partial(_take, settings))
    if settings.model in ("own", "trained") and sources.own_work(settings, state) is None:
        return
    model = sources.chosen_model(settings, state)
    sentences = [_("{cell}, {units:,} hidden units.", cell=CELLS[model.cell], units=model.hidden_units)]
    if model.held_out_loss is not None:
        sentences.append(_("Held-out loss {loss:.2f} nats a character.", loss=model.held_out_loss))
    if credit := _credit(settings, model):
        sentences.append(_("Text: {credit}.", credit=credit))
    small(*sentences)
    download(f"chalklab-{settings.model}.safetensors", partial(save_model, model))


def _credit(settings: Settings, model: CharacterModel) -> str:
    """A model that was trained on a sample has that sample's name for its credit."""
    if model.credit in SAMPLES:
        return SAMPLES[model.credit][0]
    return CREDITS.get(settings.model, model.credit[:200])


def _take(settings: Settings, files: Files) -> None:
    ((name, content),) = files
    load_model(content)  # refuses what is not a model
    events.use(settings, LOADED, events.keep(LOADED, name, content, LoadedAbout()).id)


def download(name: str, content: Callable[[], bytes]) -> None:
    st.download_button(
        _("Download the model"),
        content,
        name,
        on_click="ignore",
        icon=":material/download:",
        help=_("One file. Open it again with “Load a saved model”."),
    )
