"""Predict: the next character's probabilities, on every keystroke."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from core.i18n import _
from core.rnn.model import CharacterModel
from core.rnn.sampling import Sampling
from core.textbook.sampling import softmax

from ...frame.events import change, event
from ...frame.lab import View
from ...frame.settings import changed, controls_of
from ...runtime.live import Event, Reply, live
from ...runtime.memory import cached
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import percent
from ...widgets.plot import markup
from ...widgets.plot_drawing import Drawing
from ...widgets.words import fold, heading, small
from .. import notebooks, prefix_box, sources
from ..painting import appending_bars, by_surprise, ending, visible, with_copies_marked
from ..settings import LONGEST_PREFIX, Settings
from ..state import State

BARS = 10
PAINTED, PAINTED_LINES = 240, 5  # of the prefix's end, so that the continuation stays in sight


def sidebar(settings: Settings, state: State) -> None:
    def more() -> None:
        for name in ("top_k", "top_p", "length"):
            controls.slider(settings, name)
        controls.number_box(settings, "seed")

    fold(_("More about sampling"), "sampling", more)


def sampling(settings: Settings) -> Sampling:
    return Sampling(settings.temperature, settings.top_k, settings.top_p)


def next_scores(settings: Settings, state: State) -> np.ndarray:
    return sources.reading_of(settings, state).scores()


def _choices(p: np.ndarray) -> float:
    """The perplexity."""
    return float(np.exp(-np.sum(p[p > 0] * np.log(p[p > 0]))))


def parts(settings: Settings, state: State) -> dict[str, str]:
    model, text = sources.model_of(settings, state), sources.prefix_of(settings, state)
    characters, scores = model.alphabet.characters, next_scores(settings, state)
    p, order = sampling(settings).probabilities(scores), np.argsort(-scores)[:BARS]
    sentence = _(
        "“{character}” leads with {chance}. Together the bars leave as much doubt as a blind guess among "
        "{choices:,.1f} of the {alphabet:,} characters.",
        character=visible(characters[order[0]]),
        chance=percent(p[order[0]]),
        choices=_choices(p),
        alphabet=len(characters),
    )
    return {
        prefix_box.KEY: prefix_box.box(text),
        "next_characters": appending_bars(characters, p, order),
        "temperature": prefix_box.temperature_slider(settings),
        "sentence": html.notice(sentence, sources.unknown_characters(model, text)),
    }


@live(Settings, State)
def touched(settings: Settings, state: State, happened: Event) -> Reply:
    if happened.name == "append":
        added = sources.prefix_of(settings, state) + _spelled_character(happened.value)
        settings = changed(settings, prefix=added[:LONGEST_PREFIX])
    else:
        settings = prefix_box.entered(settings, happened)
    return Reply(settings, Drawing(parts=parts(settings, state)))


def _spelled_character(code: str) -> str:
    """A bar sends its code point, since HTML would change a control character."""
    try:
        return chr(int(code)).encode().decode()
    except (ValueError, OverflowError):
        return ""


@cached
def _written(model: CharacterModel, text: str, length: int, how: Sampling, seed: int) -> str:
    return model.continue_from(sources.reading(model, text).states[-1], length, how, seed)


_marked = cached(with_copies_marked)  # it searches the whole training text for each character written


def written(settings: Settings, state: State) -> str:
    model, text = sources.model_of(settings, state), sources.prefix_of(settings, state)
    return _written(model, text, settings.length, sampling(settings), settings.seed)


def show(settings: Settings, state: State) -> None:
    drawn, link = parts(settings, state), touched.on(settings)
    markup(drawn[prefix_box.KEY], prefix_box.KEY, live=link)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        heading(_("The next character: click one"))
        markup(drawn["next_characters"], "next_characters", live=link)
    with right, st.container(key="continuation", gap="xsmall"):
        _continuation(settings, state)
        with st.container(horizontal=True, vertical_alignment="center"):
            markup(drawn["temperature"], "temperature", live=link)
            seeds = controls_of(Settings)["seed"].high + 1  # type: ignore[attr-defined]
            st.button(
                _("Write another"),
                icon=":material/casino:",
                on_click=event(change, settings, seed=(settings.seed + 1) % seeds),
            )
    markup(drawn["sentence"], "sentence")
    show_the_code("sampling:softmax", "sampling:keep_likeliest", "sampling:draw", "sampling:generate")


def _continuation(settings: Settings, state: State) -> None:
    reading = sources.reading_of(settings, state)
    lines = reading.text[-PAINTED:].split("\n")[-PAINTED_LINES:]
    start = len(reading.text) - len("\n".join(lines))
    prefix = by_surprise(reading.text[start:], reading.surprises(start))
    if start:
        prefix = "…" + prefix
    continuation, copied = _marked(written(settings, state), sources.training_text(settings, state))
    heading(_("Your prefix, orange where it surprised the model, and how it goes on"))
    st.html(f'<p class="ck-text"><b>{prefix}</b><span class="ck-written">{continuation}</span></p>')
    if copied:
        small(_("Pink stretches, {share} of this, are copied from the training text.", share=percent(copied)))


def _likeliest(settings: Settings, state: State) -> str:
    characters = sources.model_of(settings, state).alphabet.characters
    return visible(characters[next_scores(settings, state).argmax()])


def _probability(settings: Settings, state: State) -> float:
    return float(softmax(next_scores(settings, state)).max())


def _bars(settings: Settings, state: State) -> np.ndarray:
    return sampling(settings).probabilities(next_scores(settings, state))


VIEW = View(show, sidebar, notebooks.predict, sidebar_settings=("top_k", "top_p", "length", "seed"))
FACTS: dict[str, Callable[[Settings, State], float | str]] = {
    "next": _likeliest,
    "probability": _probability,
    "loss": lambda settings, state: abs(float(np.log(_probability(settings, state)))),
    "length": lambda settings, state: len(sources.prefix_of(settings, state)),
    "ending": lambda settings, state: ending(sources.prefix_of(settings, state)),
    "temperature": lambda settings, state: settings.temperature,
    "top_bar": lambda settings, state: float(_bars(settings, state).max()),
    "choices": lambda settings, state: _choices(_bars(settings, state)),
    "written": written,
}
