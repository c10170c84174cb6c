"""Compare: five ways to guess the next character, on one split and one prefix."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from core.errors import quote_some
from core.i18n import _, ngettext, translate
from core.rnn.cells import STEPS
from core.rnn.curves import Curves
from core.rnn.model import CharacterModel
from core.rnn.ngram import NGram
from core.rnn.plan import CONTEST_HIDDEN, opening
from core.rnn.verdict import COUNTS, Verdict, gains_after, judge

from ...frame import events
from ...frame.lab import View
from ...frame.notebook import Notebook
from ...runtime.kept import Kept
from ...runtime.state import NotReady, load_state, outdated
from ...runtime.tab import tab
from ...widgets import controls, html, training
from ...widgets.listing import show_the_code
from ...widgets.numerals import percent
from ...widgets.plot import plot
from ...widgets.words import notice, remark, small, table
from .. import prefix_box
from ..labels import CELLS
from ..painting import PREDICTION, visible
from ..settings import Settings
from ..sources import typed_prefix
from ..state import State
from ..training import figures, notebooks, sentences, text_chooser, work
from ..training.results import CONTEST, ContestAbout
from ..training.runs import contest_inputs, contest_on_screen, entries_of, finished_contest
from ..training.source import Source, counts_of, split_of
from ..training.state import source_of

PREFIXES = {
    "names": "Mar",
    "stories-ja": "昨日、猫は海へ行きました。",
    "stories-zh": "小猫说：“我想要直升机。”于是熊猫送来了",
    "recall": "c........=",
    "brackets": "([{}",
    "reference": "the function is cal",
    "source": "def __init__(se",
}
CODE = ("rnn:stateless_step", "rnn:rnn_step", "gated_cells:gru_step", "gated_cells:lstm_step")


def sidebar(settings: Settings, state: State) -> None:
    text_chooser.choose(settings, state)
    controls.number_box(settings, "steps")
    controls.number_box(settings, "seed")


def start(settings: Settings, state: State) -> None:
    settings = events.present(settings)  # a text may have been pasted in this same rerun
    state = load_state(State, settings, tab().workspace)
    source, inputs = source_of(settings, state), contest_inputs(settings, state)
    events.start(CONTEST, partial(work.Comparing, source, inputs), shared=source.own is None)


def show(settings: Settings, state: State) -> None:
    text_chooser.show_doubts(state)
    source, is_running = source_of(settings, state), training.is_running(CONTEST)
    with st.spinner(_("Counting…")):
        counts = counts_of(source)
    contest = None if is_running else contest_on_screen(settings, state)
    if contest is not None and outdated(contest, contest_inputs(settings, state)):
        remark(sentences.outdated_contest(contest.about.inputs.steps, contest.about.inputs.seed))
    left, right = st.columns([4, 3])
    with left:
        help = _("Each gets {hidden} hidden units and the same steps.", hidden=CONTEST_HIDDEN)
        begin, live = partial(start, settings, state), partial(_live, source)
        training.panel(CONTEST, _("Train the four networks"), help, begin, live, can_stop=False)
        if not is_running:
            _ranking(counts, _losses(counts, contest), _verdict(counts, contest))
    with right:
        prefix = prefix_box.show(settings, _default_prefix(source))
        _guesses(counts, entries_of(contest).models if contest else {}, prefix)
    notice(*_what_to_notice(source, contest))
    show_the_code(*CODE)


def _live(source: Source, snapshot: ContestAbout) -> None:
    counts = counts_of(source)
    if snapshot.inputs.text != source.identity:
        small(_("A run on another text is in progress. Choose that text to watch it."))
        return
    losses = {curves.cell: curves.checks[-1].held_out_loss for curves in snapshot.curves}
    _ranking(counts, {COUNTS: counts.held_out_loss, **losses}, None)


def _names(counts: NGram) -> dict[str, str]:
    return {COUNTS: _("Counting ({n}-gram)", n=counts.n), **CELLS}


def _losses(counts: NGram, contest: Kept[ContestAbout] | None) -> dict[str, float]:
    """Of the models that have a held-out loss."""
    networks = {curves.cell: curves.held_out_loss for curves in contest.about.curves} if contest else {}
    return {
        model: loss for model, loss in {COUNTS: counts.held_out_loss, **networks}.items() if loss is not None
    }


def _curves(contest: Kept[ContestAbout]) -> dict[str, Curves]:
    return {curves.cell: curves for curves in contest.about.curves}


def _verdict(counts: NGram, contest: Kept[ContestAbout] | None) -> Verdict | None:
    if contest is None or counts.held_out_loss is None:
        return None
    return judge({COUNTS: counts.held_out_losses, **entries_of(contest).scores}, _curves(contest))


def _ranking(counts: NGram, losses: Mapping[str, float | None], verdict: Verdict | None) -> None:
    if counts.held_out_loss is None:
        small(sentences.NOTHING_HELD_OUT)
        return
    every = {model: losses.get(model) for model in (COUNTS, *STEPS)}
    figure = figures.ranking(every, _names(counts), verdict.winner if verdict else "")
    plot(figure, "ranking", _("Each model's loss on held-out text"))


def _guesses(counts: NGram, networks: Mapping[str, CharacterModel], prefix: str) -> None:
    models: dict[str, NGram | CharacterModel] = {COUNTS: counts, **networks}
    rows = []
    for name, model in models.items():
        character, p = _best_guess(model, prefix)
        guess = html.bars([(visible(character), p, percent(p), PREDICTION)], pickable=False)
        rows.append([_names(counts)[name], f"{model.parameter_count:,}", guess])
    with st.container(key="guesses"):
        table([_("Model"), _("Parameters"), _("Its best guess at what comes next")], rows)
    if missing := counts.alphabet.missing_from(prefix):
        unknown = _(
            "The text never has {characters}. The networks read nothing there, and counting uses only what "
            "comes after it.",
            characters=quote_some([visible(character) for character in missing]),
        )
        small(unknown)


def _best_guess(model: NGram | CharacterModel, prefix: str) -> tuple[str, float]:
    return next(iter(model.next_probabilities(prefix).items()))


def _what_to_notice(source: Source, contest: Kept[ContestAbout] | None) -> list[str]:
    counts = counts_of(source)
    verdict = _verdict(counts, contest)
    if contest is None:
        look_back = ngettext(
            "Counting looks back only {count} character.",
            "Counting looks back only {count} characters.",
            counts.n - 1,
        )
        return [look_back, _("The networks will show what a memory is worth.")]
    if verdict is None:
        return [_("With no held-out text there is no winner, but you can compare the guesses.")]
    character = ""
    if verdict.reason == "memory":
        scores = entries_of(contest).scores[verdict.winner]
        character = gains_after(split_of(source), scores, counts.held_out_losses)
    curves = _curves(contest)[verdict.with_state]
    return sentences.why(verdict, curves, _names(counts), "".join(map(visible, character)))


def _default_prefix(source: Source) -> str:
    return PREFIXES.get(source.identity) or opening(split_of(source).text)


def _prefix(settings: Settings, state: State) -> str:
    return typed_prefix(settings, _default_prefix(source_of(settings, state)))


def notebook(settings: Settings, state: State) -> Notebook:
    """With no finished contest of these settings, it only counts."""
    try:
        models = entries_of(finished_contest(settings, state)).models
    except NotReady:
        models = {}
    source = source_of(settings, state)
    names = {model: translate(name) for model, name in _names(counts_of(source)).items()}
    return notebooks.for_compare(source, models, names, _prefix(settings, state))


def _guess_of(cell: str, settings: Settings, state: State) -> tuple[str, float]:
    return _best_guess(entries_of(finished_contest(settings, state)).models[cell], _prefix(settings, state))


def _loss_of(model: str, settings: Settings, state: State) -> float:
    contest = None if model == COUNTS else finished_contest(settings, state)
    losses = _losses(counts_of(source_of(settings, state)), contest)
    if model not in losses:
        raise NotReady(sentences.NOTHING_HELD_OUT)
    return losses[model]


def _winner(settings: Settings, state: State) -> str:
    return min((COUNTS, *STEPS), key=lambda model: _loss_of(model, settings, state))


VIEW = View(show, sidebar, notebook, runs=(CONTEST,), train=start, warm_up=work.warm_up)
FACTS: dict[str, Callable[[Settings, State], float | str]] = {
    "stateless_probability": lambda settings, state: _guess_of("stateless", settings, state)[1],
    "lstm_next": lambda settings, state: visible(_guess_of("lstm", settings, state)[0]),
    "lstm_probability": lambda settings, state: _guess_of("lstm", settings, state)[1],
    "winner": _winner,
    **{f"{model}_loss": partial(_loss_of, model) for model in (COUNTS, *STEPS)},
}
