"""Train: a network learns a text while you watch."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

from core.i18n import _
from core.rnn.curves import Curves
from core.rnn.plan import Split

from ...frame import events
from ...frame.lab import View
from ...frame.notebook import Notebook
from ...runtime.kept import Kept
from ...runtime.state import NotReady, load_state, outdated
from ...runtime.tab import tab
from ...widgets import controls, html, training
from ...widgets.listing import show_the_code
from ...widgets.plot import markup, player, plot
from ...widgets.plot_drawing import Change, Frame
from ...widgets.words import fold, notice, remark, small
from .. import choosing
from ..settings import Settings
from ..state import State
from ..training import facts, figures, notebooks, sentences, text_chooser, work, writing
from ..training.results import MODEL, RunAbout, RunSoFar
from ..training.runs import finished_run, run_inputs, run_on_screen
from ..training.settings import EXPLOSIVE
from ..training.source import split_of
from ..training.state import source_of

LOSS_ALT = _("The loss at each step of training")
GRADIENT_ALT = _("The gradient's length at each step of training")
CODE = ("train", "forward", "hidden_layer", "output_layer", "softmax_loss", "backward_through_time", "clip")


def sidebar(settings: Settings, state: State) -> None:
    text_chooser.choose(settings, state)
    controls.buttons(settings, "cell")
    controls.buttons(settings, "budget")
    if settings.budget == "seconds":
        controls.choice_slider(settings, "seconds")
    else:
        controls.number_box(settings, "steps")
    controls.choice_slider(settings, "clip")
    fold(_("More settings"), "training", partial(_more_settings, settings))


def _more_settings(settings: Settings) -> None:
    controls.choice_slider(settings, "hidden")
    controls.buttons(settings, "optimiser")
    controls.choice_slider(settings, "rate")
    controls.toggle(settings, "dropout")
    controls.number_box(settings, "seed")


def start(settings: Settings, state: State) -> None:
    settings = events.present(settings)  # a text may have been pasted in this same rerun
    state = load_state(State, settings, tab().workspace)
    source = source_of(settings, state)
    events.start(
        MODEL, partial(work.Training, source, run_inputs(settings, state)), shared=source.own is None
    )


def show(settings: Settings, state: State) -> None:
    text_chooser.show_doubts(state)
    inputs, run = run_inputs(settings, state), run_on_screen(settings, state)
    split = split_of(source_of(settings, state))
    panel = partial(
        training.panel,
        MODEL,
        _("Train"),
        _("Train with the settings in the sidebar."),
        partial(start, settings, state),
    )
    if training.is_running(MODEL):
        panel(live=partial(_live, inputs.text, split))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        panel()
        if settings.clip == 0 and settings.optimiser == "tuned":
            st.button(
                _("Set up a run that can explode"),
                icon=":material/bolt:",
                help=_("A plain RNN of 256 hidden units, and 200 steps of plain descent at α = 1."),
                on_click=events.event(events.change, settings, **EXPLOSIVE),
            )
        if run is not None:
            training.offer(settings, MODEL, run, _("Use it in Predict"), view="predict")
            choosing.download("chalklab-model.safetensors", run.content)
    if run is None:
        _untrained(split)
    else:
        if outdated(run, inputs):
            remark(training.OUTDATED)
        _result(run, split)
    if settings.clip == 0 and settings.optimiser == "tuned":
        small(_("The tuned optimiser sets the size of its own steps, so it seldom explodes even unclipped."))
    show_the_code(*(f"rnn_training:{name}" for name in CODE))


def _untrained(split: Split) -> None:
    left, right = st.columns([3, 2])
    with left:
        plot(figures.learning(None, math.log(len(split.alphabet))), "loss", LOSS_ALT)
    with right:
        markup(writing.preview(split), "writing")
    notice(
        _(
            "Press Train. The network starts out knowing only how common each character is. It will guess "
            "each next character of this text, and every error will nudge its weights."
        )
    )
    small(sentences.text_sizes(split))


def _live(text: str, split: Split, so_far: RunSoFar) -> None:
    run = so_far.about
    if run.inputs.text != text:
        notice(_("A run on another text is in progress. Choose that text to watch it."))
        return
    checks = (*run.curves.checks, so_far.latest) if so_far.latest else run.curves.checks
    _pictures(run, replace(run.curves, checks=checks), split, is_over=False)
    notice(*sentences.so_far(run.curves))
    small(*sentences.method(run.curves, run.inputs.settings, stopped=False))


def _result(run: Kept[RunAbout], split: Split) -> None:
    about, chosen = run.about, run.about.inputs.settings
    drawn = replace(about.curves, steps=max(1, about.curves.checks[-1].step))  # it may have ended early
    _pictures(about, drawn, split, is_over=True)
    player(_frames(about, split), "replay", restart=run.id)
    markup(_sentence(about, len(about.samples) - 1), "sentence")
    small(*sentences.method(about.curves, chosen, about.stopped))
    if sentences.is_about_clipping(chosen):
        fold(_("What it writes"), "aside", partial(_writing, about, split))
    else:
        fold(_("Length of the gradient"), "aside", partial(_gradient, about, drawn))


def _pictures(run: RunAbout, drawn: Curves, split: Split, is_over: bool) -> None:
    """Beside the loss stands what the run is about: what the network writes, or its gradient."""
    is_about_clipping = sentences.is_about_clipping(run.inputs.settings)
    left, right = st.columns([3, 2])
    with left:
        figure = figures.learning(drawn, drawn.blind_loss, show_kept=is_over)
        plot(figure, "loss", LOSS_ALT, zoom=repr(run.inputs))
    with right:
        if is_about_clipping:
            _gradient(run, drawn)
        else:
            _writing(run, split)


def _gradient(run: RunAbout, drawn: Curves) -> None:
    plot(figures.gradient(drawn, run.inputs.settings.clip), "gradient", GRADIENT_ALT, zoom=repr(run.inputs))


def _writing(run: RunAbout, split: Split) -> None:
    markup(writing.written(run, -1, split), "writing")


def _sentence(run: RunAbout, place: int) -> str:
    checks = run.curves.checks[: place + 1]
    if checks == run.curves.checks:
        return html.notice(*sentences.outcome(run.curves, run.inputs.settings))
    return html.notice(*sentences.so_far(replace(run.curves, checks=checks, overflowed_at=None)))


def _frames(run: RunAbout, split: Split) -> list[Frame]:
    return [
        Frame(
            label=_("Step {step:,}", step=check.step),
            plots={
                "loss": Change(first={0: place + 1, 1: place + 1}),
                "gradient": Change(first={0: place + 1}),
            },
            parts={"writing": writing.written(run, place, split), "sentence": _sentence(run, place)},
        )
        for place, check in enumerate(run.curves.checks)
    ]


def notebook(settings: Settings, state: State) -> Notebook:
    """With no finished run of these settings, it has only the textbook's own."""
    try:
        run = finished_run(settings, state)
    except NotReady:
        run = None
    return notebooks.for_train(source_of(settings, state), run_inputs(settings, state).settings, run)


VIEW = View(show, sidebar, notebook, runs=(MODEL,), train=start, warm_up=work.warm_up)
FACTS = facts.FACTS
