"""Train on a whole text: from its training pairs to the words finding their places."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import limits
from core.embeddings import scorecard
from core.embeddings.samples import built_in_questions, language_of
from core.embeddings.vectors import Vectors
from core.embeddings.word2vec import Word2VecSettings, require_numba
from core.i18n import _, pgettext

from ...frame import events
from ...frame.events import change, event, present
from ...frame.notebook import Notebook
from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...runtime.state import finished, load_state, outdated, to_show
from ...runtime.tab import tab
from ...widgets import controls, training
from ...widgets.listing import show_the_code
from ...widgets.literal import in_html
from ...widgets.numerals import fixed
from ...widgets.plot import markup, plot
from ...widgets.texts import TextSource, about_text, choose_text
from ...widgets.words import fold, notice, remark, showing_errors, small
from .. import sources
from ..learning.replay import show_replay
from ..learning.replay_figures import loss_curve
from ..learning.runs import TextRun
from ..learning.text_notebook import text_notebook
from ..learning.texts import TrainingText, opening, opening_lines
from ..learning.window import sliding_window
from ..learning_settings import METHOD_NAMES
from ..learning_state import OWN_TEXT, TRAINED, Points, TrainedAbout, TrainInputs
from ..settings import Settings
from ..state import State

SOURCE = TextSource(OWN_TEXT, limits.WORD2VEC_CHARACTERS)


def text_of(settings: Settings, state: State) -> TrainingText:
    if settings.text != "own":
        return TrainingText(settings.text)
    return TrainingText(own=state.own_text)


def inputs_of(settings: Settings, state: State) -> TrainInputs:
    s = settings
    chosen = Word2VecSettings(
        s.method, s.dimensions, s.window, s.negatives, s.sample, s.min_count or None, s.epochs or None, s.seed
    )
    return TrainInputs(text_of(settings, state).identity, chosen)


def _runs(state: State, inputs: TrainInputs) -> tuple[Kept[TrainedAbout], ...]:
    """Those on this text. One that was stopped early does not hide a finished one with the same inputs."""
    runs = [run for run in state.training_runs if run.about.inputs.text == inputs.text]
    whole = {run.about.inputs for run in runs if run.about.finished}
    return tuple(run for run in runs if run.about.finished or run.about.inputs not in whole)


def start(settings: Settings, state: State) -> None:
    require_numba()
    settings = present(settings)
    state = load_state(State, settings, tab().workspace)  # a pasted text may have just arrived
    text = text_of(settings, state)
    events.start(
        TRAINED, partial(TextRun, text, inputs_of(settings, state).settings), shared=text.own is None
    )


def sidebar(settings: Settings, state: State) -> None:
    def more() -> None:
        for name in ("dimensions", "negatives", "min_count", "epochs"):
            controls.slider(settings, name)
        controls.choice_slider(settings, "sample")
        controls.number_box(settings, "seed")

    choose_text(settings, SOURCE, state.own_text)
    controls.buttons(settings, "method")
    controls.slider(settings, "window")
    fold(_("More settings"), "whole_text", more)


def show(settings: Settings, state: State, toolbar: DeltaGenerator) -> None:
    inputs = inputs_of(settings, state)
    run, running = to_show(_runs(state, inputs), inputs), training.is_running(TRAINED)
    with st.container() if running else toolbar:
        help = _("Train with the settings in the sidebar.")
        training.panel(TRAINED, pgettext("button", "Train"), help, partial(start, settings, state), _live)
    about_text(SOURCE, state.own_text)
    with showing_errors():
        require_numba()
    if run is None or running:
        _show_pairs(
            settings, state, "" if running else _("Press Train, and watch the words find their places.")
        )
    else:
        with toolbar:
            training.offer(settings, TRAINED, run, _("Explore these vectors"), view="map")
        _show_result(run, outdated(run, inputs))
        fold(_("The text and its training pairs"), "pairs", partial(_show_pairs, settings, state))
    show_the_code(*(f"word2vec:{name}" for name in ("examples", "draw_noise", "step", "epoch", "train")))


def _live(losses: Points) -> None:
    plot(loss_curve(losses), "live_loss", _("The loss so far"), "short")


def _show_pairs(settings: Settings, state: State, invitation: str = "") -> None:
    text = text_of(settings, state)
    words = max(opening_lines(text), key=lambda line: min(len(line), 12), default=[])[:12]

    def pick(place: str) -> None:
        if place in map(str, range(len(words))):
            change(settings, centre=int(place) + 1)

    if len(words) > 1:
        centre = min(settings.centre, len(words)) - 1
        markup(sliding_window(words, centre, settings.window, settings.method), "window", event(pick))
    notice(
        _(
            "A window slides along the text, and each blue input must guess its green word. "
            "Click a word to move the window."
        ),
        invitation,
    )
    st.html(f'<p class="ck-text ck-opening">{in_html(opening(text))}</p>')


def _show_result(run: Kept[TrainedAbout], is_outdated: bool) -> None:
    about, used = run.about, run.about.inputs.settings
    if is_outdated:
        remark(training.OUTDATED)
    show_replay(run, flattened=True)
    score, analogies = _score(run), ""
    if score.answered:
        analogies = _(
            "Of the built-in analogies whose words it knows, it gets {right:,} of {count:,} right.",
            right=score.correct,
            count=score.answered,
        )
    notice(
        "" if about.finished else _("This run was stopped early."),
        _(
            "The layer learned {words:,} words, and the loss went from {first} to {last}.",
            words=len(_vectors(run).words),
            first=fixed(about.replay.losses[0][1]),
            last=fixed(about.replay.losses[-1][1]),
        ),
        analogies,
    )
    if about.replay.paired:
        drawn = _("Lines join pairs of words, which the model was never told about.")
    else:
        drawn = _("The picture shows some of the frequent words.")
    small(
        drawn,
        _(
            "{method}; words in the text: {read:,}; window: {window}; dimensions: {dimensions}; "
            "epochs: {epochs:.3g}; minimum count: {least}.",
            method=METHOD_NAMES[used.method],
            read=about.words_read,
            window=used.window,
            dimensions=used.dimensions,
            epochs=about.replay.epochs[-1],
            least=about.min_count,
        ),
    )


def _vectors(run: Kept[TrainedAbout]) -> Vectors:
    return sources.load(sources.Source(kept=run))


def _questions(run: Kept[TrainedAbout]) -> dict[str, list[scorecard.Question]]:
    return built_in_questions(language_of(_vectors(run)))


@cached
def _score(run: Kept[TrainedAbout]) -> scorecard.CategoryScore:
    return scorecard.total(scorecard.score(_vectors(run), _questions(run)))


def _run(settings: Settings, state: State) -> Kept[TrainedAbout]:
    inputs = inputs_of(settings, state)
    return finished(_runs(state, inputs), inputs)


def notebook(settings: Settings, state: State) -> Notebook:
    run = _run(settings, state)
    return text_notebook(run.about, _vectors(run), opening_lines(text_of(settings, state)), _questions(run))


FACTS: dict[str, Any] = {
    "trained_accuracy": lambda settings, state: _score(_run(settings, state)).accuracy,
    "trained_words": lambda settings, state: len(_vectors(_run(settings, state)).words),
    "trained_loss": lambda settings, state: _run(settings, state).about.replay.losses[-1][1],
}
