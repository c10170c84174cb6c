"""Train: a network learns a text while you watch."""

import math
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from core.rnn.plan import RnnSettings

from ..common import training
from ..common.lessons import NotReady
from ..common.listing import show_the_code
from ..common.theme import chart
from ..common.uploads import preview
from ..common.words import Html, fold, notice, small, table
from . import controls as c
from .figures import learning
from .painting import with_copies_marked
from .sources import TEXTS, mine, offer_download
from .watching import Trained, WatchedRun

if TYPE_CHECKING:
    from core.rnn.training import Check


def controls() -> None:
    TEXTS.show(mine().text)
    c.CELL.show_buttons()
    (c.SECONDS if c.BUDGET.show_buttons() == "seconds" else c.STEPS).show_slider()
    fold("More settings", _more)
    if (run := mine().training.latest) is not None:
        offer_download(run.model)


def _more() -> None:
    c.HIDDEN.show_slider()
    c.RATE.show_slider()
    c.CLIP.show_slider()
    c.DROPOUT.show()
    c.SEED.show_box()


def settings() -> RnnSettings:
    timed = c.BUDGET.value == "seconds"
    return RnnSettings(
        c.CELL.value,
        c.SECONDS.value if timed else None,
        None if timed else c.STEPS.value,
        c.SEED.value,
        hidden=c.HIDDEN.value or None,
        rate=c.RATE.value,
        clip=c.CLIP.value,
        dropout=None if c.DROPOUT.value else 0.0,
    )


def start() -> None:
    mine().training.start(partial(WatchedRun, TEXTS.current(mine().text), settings()))


def finished() -> Trained:
    """The run that the present settings describe."""
    run = mine().training.finished()
    if (run.source, run.settings) != (TEXTS.current(mine().text), settings()) or not run.history:
        raise NotReady
    return run


def show() -> None:
    runs, source = mine().training, TEXTS.current(mine().text)
    training.panel(runs, "Train", start, "Train with the settings in the sidebar.", _live)
    run = runs.latest
    if run is not None and run.source is source and not runs.active:
        _curves(run.history, run.best, run.settings, run.samples, run.learned_from)
        in_use = "Predict, Inside and Memory now use it." * (c.MODEL.value == "trained")
        notice(_verdict(run), in_use if run.settings == settings() else training.OUTDATED)
        small(run.note, _final_score(run), "Pink stretches are copied from the training text.")
    elif not runs.active:
        preview(source)
        notice(
            "The network will read this text and guess each next character. "
            "The last tenth is held out to test it on."
        )
    show_the_code(
        "core.rnn.training:RnnTrainer.update",
        "core.rnn.training:loss_and_gradient",
        "core.rnn.backward:Recurrence",
    )


def _live(run: WatchedRun) -> None:
    trainer = run.trainer
    history = list(trainer.history)
    _curves(history, trainer.best, trainer.settings, list(run.samples), trainer.split.text)
    if history:
        notice(_perplexities(history[-1]))
    small(trainer.plan.note)


def _curves(
    history: list["Check"],
    best: "Check | None",
    chosen: RnnSettings,
    samples: list[tuple[int, str]],
    source: str,
) -> None:
    chart(
        learning(history, best, chosen.clip),
        "The losses and the gradient's length",
        "short",
    )
    some = dict(samples[place] for place in (0, len(samples) // 3, -1)) if samples else {}
    with st.container(key="samples"):
        rows = [
            [f"step {step:,}", Html(with_copies_marked(text, source)[0].replace("\n", "↵"))]
            for step, text in some.items()
        ]
        table([], rows)


def _perplexities(check: "Check") -> str:
    text = (
        f"Loss {check.training_loss:.2f} (perplexity {math.exp(min(check.training_loss, 50)):.2f}) in "
        "training"
    )
    if check.held_out_loss is not None:
        text += f", {check.held_out_loss:.2f} ({math.exp(min(check.held_out_loss, 50)):.2f}) held out"
    return f"{text}, after {check.step:,} steps and {check.seconds:.0f} s."


def _final_score(run: Trained) -> str:
    loss = run.model.held_out_loss
    return (
        ""
        if loss is None
        else f"The curve is from quick checks; a fuller one of the kept weights gives {loss:.2f}."
    )


def _verdict(run: Trained) -> str:
    last, best = run.history[-1], run.best
    overfitted = (
        best
        and best.held_out_loss
        and last.held_out_loss
        and last.held_out_loss > 1.03 * best.held_out_loss + 0.01
    )
    kept = (
        f" It began to memorise, so the weights of step {best.step:,} are kept."
        if best and overfitted
        else ""
    )
    return "Stopped early. " * run.stopped + _perplexities(last) + kept
