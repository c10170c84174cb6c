"""One step: the textbook's word2vec on a few sentences, with every number in sight."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.embeddings.one_step import EPOCHS, SENTENCES, Step, TinySettings, most_alike, numbered, step_after
from core.errors import quote, quote_some
from core.i18n import _, pgettext

from ...frame import events
from ...frame.events import change, event, present
from ...frame.notebook import Notebook
from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...runtime.state import finished, outdated
from ...widgets import controls, training
from ...widgets.html import Html, escaped
from ...widgets.listing import show_the_code
from ...widgets.numerals import fixed
from ...widgets.plot import plot
from ...widgets.words import fold, notice, small
from ..learning.replay import show_replay
from ..learning.runs import TinyRun
from ..learning.step_figures import NOISE, TRUE, chance, network, plane
from ..learning.step_notebook import step_notebook
from ..learning.texts import TEACHING
from ..learning.window import roles, tiles
from ..learning_settings import LONGEST_SENTENCES, MOST_STEPS
from ..learning_state import TINY, TinyAbout
from ..settings import Settings
from ..state import State

_step_after = cached(step_after)


def inputs_of(settings: Settings) -> TinySettings:
    text = settings.sentences or SENTENCES[TEACHING.get(settings.text, "en")]
    return TinySettings(
        text,
        settings.method,
        settings.step_window,
        settings.step_negatives,
        settings.step_rate,
        settings.seed,
    )


def step_of(settings: Settings) -> Step:
    return _step_after(inputs_of(settings), settings.taken)


def start(settings: Settings, state: State) -> None:
    inputs = inputs_of(present(settings))
    change(settings, replay=True)
    events.start(TINY, partial(TinyRun, inputs), shared=inputs.text in SENTENCES.values())


def _take_step(settings: Settings) -> None:
    now = present(settings)
    change(settings, taken=min(now.taken + 1, MOST_STEPS), replay=False)


def _replayed(settings: Settings, state: State) -> Kept[TinyAbout] | None:
    runs = [run for run in state.tiny_runs if not outdated(run, inputs_of(settings))]
    return runs[0] if runs and settings.replay else None


def sidebar(settings: Settings, state: State) -> None:
    text = inputs_of(settings).text
    key = f"sentences-{hash(text)}"  # a link or a lesson that changes the text gets a new box

    def typed() -> None:
        change(settings, sentences=st.session_state[key][:LONGEST_SENTENCES] or None)

    def more() -> None:
        controls.slider(settings, "step_window")
        controls.slider(settings, "step_rate")
        controls.number_box(settings, "seed")

    controls.buttons(settings, "method")
    st.text_area(_("Sentences, one on each line"), text, 130, key=key, on_change=event(typed))
    controls.slider(settings, "step_negatives")
    fold(_("More settings"), "one_step", more)


def show(settings: Settings, state: State, toolbar: DeltaGenerator) -> None:
    step, run = step_of(settings), _replayed(settings, state)
    with toolbar:
        st.button(
            pgettext("button", "Step"),
            key="take_step",
            icon=":material/redo:",
            disabled=settings.taken == MOST_STEPS,
            on_click=event(_take_step, settings),
        )
        help = _("Make {epochs} passes over the sentences, from the same start.", epochs=EPOCHS)
        training.panel(TINY, pgettext("button", "Run"), help, partial(start, settings, state), can_stop=False)
        if settings.taken or run:
            again = event(change, settings, taken=0, replay=False)
            st.button(_("Start again"), key="start_again", type="tertiary", on_click=again)
    if run:
        _show_run(settings, run)
    else:
        with toolbar:
            st.html(_sentence(step, settings.method), width="content")
        _show_step(settings, step)
    show_the_code(*(f"word2vec:{name}" for name in ("examples", "forward", "losses", "gradients", "step")))


def _sentence(step: Step, method: str) -> Html:
    words = [step.words[word] for word in step.sentence]
    if method == "cbow":
        return tiles(words, roles(step.neighbours, [step.centre]))
    return tiles(words, roles([step.centre], step.neighbours))


def _show_step(settings: Settings, step: Step) -> None:
    left, right = st.columns([11, 9])
    with left:
        plot(network(step), "network", _("The network, with this step's words lit"), "medium")
        st.html(_loss_in_numbers(step))
    with right:
        plot(plane(step), "plane", _("The vectors, and the arrows of this step"), "medium")
    notice(
        _(
            "Step {step}: guess {true} from {inputs}. Pulling the true word along h and pushing the noise "
            "against it takes the loss from {before} to {after}.",
            step=settings.taken + 1,
            true=quote(step.words[step.outputs[0]]),
            inputs=quote_some([step.words[word] for word in step.inputs], 8),
            before=fixed(step.losses.sum()),
            after=fixed(step.next_loss),
        )
    )
    small(
        _("Each word has two vectors: ● is its row of W, and ◆ its row of C. A chance is σ(h · ◆)."),
        _(
            "An arrow is minus the gradient, and the step goes α = {rate:g} of the way along it.",
            rate=step.rate,
        ),
    )


def _loss_in_numbers(step: Step) -> Html:
    true, *noise = map(chance, step.chances)
    terms = [(f"−ln {true}", TRUE), *((f"− ln(1 − {each})", NOISE) for each in noise)]
    written = " ".join(f'<span style="color:{colour}">{term}</span>' for term, colour in terms)
    total = fixed(step.losses.sum())
    return Html(f'<p class="ck-loss">{escaped(_("loss"))} = {written} <span>≈ {total}</span></p>')


def _show_run(settings: Settings, run: Kept[TinyAbout]) -> None:
    show_replay(run, flattened=False)
    notice(
        _(
            "{first} and {second} have the most alike neighbours in these sentences. "
            "In {epochs} epochs, the cosine of their vectors went from {before} to {after}.",
            first=quote(_twin(settings, 0)),
            second=quote(_twin(settings, 1)),
            epochs=EPOCHS,
            before=fixed(_twin_cosine(run, 0)),
            after=fixed(_twin_cosine(run, -1)),
        )
    )


def _twin(settings: Settings, which: int) -> str:
    inputs = inputs_of(settings)
    return numbered(inputs.text)[0][most_alike(inputs)[which]]


def _twin_cosine(run: Kept[TinyAbout], moment: int) -> float:
    a, b = (np.array(run.about.replay.places[moment][word]) for word in most_alike(run.about.inputs))
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)))


def notebook(settings: Settings, state: State) -> Notebook:
    return step_notebook(inputs_of(settings), settings.taken, _replayed(settings, state) is not None)


def _word(settings: Settings, role: str, place: int) -> str:
    step = step_of(settings)
    return step.words[getattr(step, role)[place]]


FACTS: dict[str, Any] = {
    "step_input": lambda settings, state: _word(settings, "inputs", 0),
    "step_target": lambda settings, state: _word(settings, "outputs", 0),
    "step_noise": lambda settings, state: _word(settings, "outputs", -1),
    "step_chance": lambda settings, state: float(step_of(settings).chances[0]),
    "step_loss": lambda settings, state: float(step_of(settings).losses.sum()),
    "step_loss_after": lambda settings, state: step_of(settings).next_loss,
    "twin": lambda settings, state: _twin(settings, 0),
    "other_twin": lambda settings, state: _twin(settings, 1),
    "twin_cosine_before": lambda settings, state: _twin_cosine(
        finished(state.tiny_runs, inputs_of(settings)), 0
    ),
    "twin_cosine": lambda settings, state: _twin_cosine(finished(state.tiny_runs, inputs_of(settings)), -1),
}
