"""The character RNN lab, put together."""

import math
from collections.abc import Callable
from functools import partial

import streamlit as st

from ..common import training
from ..common.lab import Lab
from ..common.lessons import Facts
from ..common.words import showing_errors
from . import compare, controls, inside, memory, predict, sources, take_home, train, watching
from .painting import visible

VIEWS = {"predict": predict, "inside": inside, "memory": memory, "train": train, "compare": compare}
TRAINING_VIEWS = ("train", "compare")


def follow_runs() -> None:
    sources.collect()
    if controls.VIEW.value not in TRAINING_VIEWS:
        training.reminder(sources.mine().training)


def sidebar() -> None:
    if controls.VIEW.value not in TRAINING_VIEWS:
        sources.choose()
    VIEWS[controls.VIEW.value].controls()


@st.fragment
def keystrokes_only(view: Callable[[], None]) -> None:
    """A keystroke reruns this view and nothing around it."""
    with showing_errors():
        view()
    LAB.update_address("address-typed")


def above_view() -> None:
    if controls.VIEW.value == "compare":
        compare.start_button()


def likeliest() -> tuple[str, float]:
    reading = sources.reading()
    p = reading.probabilities()
    return visible(reading.model.alphabet.characters[p.argmax()]), float(p.max())


FACTS: Facts = {
    "next": lambda: likeliest()[0],
    "probability": lambda: likeliest()[1],
    "length": lambda: len(sources.reading().text),
    "loss": lambda: -math.log(likeliest()[1]),
    "parameters": lambda: sources.model().parameter_count,
    "disagreement": inside.disagreement,
    "moved": memory.moved,
    "recent_influence": lambda: float(memory.influences()[-10:].sum()),
    "training_perplexity": lambda: math.exp(train.finished().history[-1].training_loss),
    "last_perplexity": lambda: math.exp(train.finished().history[-1].held_out_loss or math.nan),
    "kept_perplexity": lambda: math.exp(train.finished().model.held_out_loss or math.nan),
    "stateless_probability": lambda: compare.best_guess("stateless")[1],
    "lstm_next": lambda: visible(compare.best_guess("lstm")[0]),
    "lstm_probability": lambda: compare.best_guess("lstm")[1],
}

LAB = Lab(
    title="A character RNN",
    controls=controls.CONTROLS,
    view=controls.VIEW,
    # Inside and Memory have sliders in the sidebar that follow the prefix, so they rerun in full.
    views={name: view.show for name, view in VIEWS.items()}
    | {"predict": partial(keystrokes_only, predict.show)},
    sidebar=sidebar,
    follow_runs=follow_runs,
    above_view=above_view,
    facts=FACTS,
    notebook=take_home.cells,
    own_data=sources.own_data,
    train=lambda: compare.start() if controls.VIEW.value == "compare" else train.start(),
    chores=(memory.influence_of, watching.helicopter),
)
