"""Which model is in use, and what it makes of the prefix."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core.errors import quote_some
from core.rnn import samples
from core.rnn.model import CharacterModel
from core.rnn.reading import Reading, read
from core.rnn.storage import BUNDLED, bundled_model, load_model, save_model
from core.text import python_reference

from ..common.training import Runs
from ..common.uploads import OwnText, TextSource, uploaded
from ..common.visitor import state
from ..common.words import showing_errors, small
from . import controls as c
from .painting import visible
from .watching import HELICOPTER, Entries, Trained, helicopter

TEXTS = TextSource(
    c.TEXT,
    {
        "reference": python_reference,
        "page": samples.one_page,
        "source": samples.python_source,
        "brackets": samples.brackets,
        "recall": samples.recall,
    },
)


@dataclass
class RnnState:
    own: CharacterModel | None = None
    own_name: str = ""
    text: OwnText = field(default_factory=OwnText)
    training: Runs[Trained] = field(default_factory=Runs)
    contest: Runs[Entries] = field(default_factory=Runs)
    reading: Reading | None = None  # the last one, so that a keystroke costs one step


def mine() -> RnnState:
    return state(RnnState)


def chosen() -> CharacterModel | None:
    name, trained = c.MODEL.value, mine().training.latest
    if name in BUNDLED:
        return bundled_model(name)
    if name == "helicopter":
        return helicopter()
    return mine().own if name == "own" else trained.model if trained else None


def model() -> CharacterModel:
    """Until a chosen model exists, the last bundled one stays in use."""
    earlier = mine().reading
    return chosen() or (earlier.model if earlier else bundled_model(c.MODEL.default))


def learned_from() -> str:
    """The training text, where it is at hand."""
    trained = mine().training.latest
    if trained and trained.model is model():
        return trained.learned_from
    return HELICOPTER if c.MODEL.value == "helicopter" else ""


def reading() -> Reading:
    mine().reading = latest = read(model(), c.PREFIX.or_else(model().prefix))
    return latest


def type_prefix(fallback: str) -> str:
    return c.PREFIX.show(fallback, live="0ms", autocomplete="off", placeholder="Type the start of a text")


def unknown_characters(text: Reading) -> str:
    missing = [visible(character) for character in text.model.alphabet.missing_from(text.text)]
    return f"The model never saw {quote_some(missing)}, so it reads nothing there." if missing else ""


def own_data() -> str | None:
    if c.VIEW.value in ("train", "compare"):
        text = mine().text.latest
        return text.name if c.TEXT.value == "own" and text else None
    names = {"own": mine().own_name, "trained": "a model trained here"}
    return names.get(c.MODEL.value) if chosen() else None


def collect() -> None:
    mine().contest.collect()
    if mine().training.collect():
        typing = c.PREFIX.value if c.VIEW.value != "train" else None
        c.MODEL.set("trained")
        c.MODEL.reset_others()
        c.PREFIX.set(typing)


def choose() -> None:
    name = c.MODEL.show()
    if name == "own":
        for file, data in uploaded(
            "Upload a model", "A .safetensors file downloaded from this lab.", 200_000_000
        ):
            with showing_errors():
                mine().own, mine().own_name = load_model(data), file
                c.MODEL.reset_others()
    with st.spinner("Training…"):
        present = model()
    loss = (
        f"Held-out loss {present.held_out_loss:.2f} nats a character."
        if present.held_out_loss is not None
        else ""
    )
    small(
        "There is none in this tab yet, so the last model stays." * (chosen() is None),
        f"{c.CELLS[present.cell]}, {present.hidden_units} hidden units.",
        loss,
        f"Text: {present.credit[:200]}." * bool(present.credit),
    )


def offer_download(saved: CharacterModel) -> None:
    st.download_button(
        "Download the model",
        partial(save_model, saved),
        "chalklab-model.safetensors",
        on_click="ignore",
        icon=":material/download:",
        help="One file. Open it again with “Load a saved model”.",
    )
