"""Not word2vec: the same layer learns another geometry from another task, or starts from word2vec's."""

import math
from functools import partial
from typing import Any

import streamlit as st

from core.embeddings.findings import LABEL_COUNTS, Findings, read_findings
from core.embeddings.labelled import Labelled, made_up
from core.embeddings.objectives import DIMENSIONS
from core.embeddings.reviews import GIVEAWAY_SHARE, PHRASEBOOKS
from core.embeddings.word2vec import require_numba
from core.i18n import _, pgettext

from ...frame import events
from ...frame.events import change, event, present
from ...frame.lab import View
from ...frame.notebook import Notebook
from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...runtime.state import finished, outdated, to_show
from ...widgets import controls, html, training
from ...widgets.listing import show_the_code
from ...widgets.literal import shortened
from ...widgets.numerals import fixed
from ...widgets.plot import plot
from ...widgets.words import fold, notice, remark, showing_errors, small, table
from ..learning import objective_sentences as sentences
from ..learning import own_table
from ..learning.objective_figures import LABEL_COLOURS, geometry, transplant
from ..learning.objective_notebook import objective_notebook
from ..learning.runs import ExperimentRun, warm_up
from ..learning_state import FINDINGS, ExperimentInputs, FindingsAbout
from ..settings import Settings
from ..state import State

LAYER_NAMES = {
    "untrained": _("Untrained"),
    "cbow": "CBOW",
    "skipgram": _("Skip-gram"),
    "sentiment": _("Trained on the labels"),
}
REVIEW_LABELS = [_("praise"), _("blame")]
_made_up = cached(made_up)


def _language(settings: Settings) -> str:
    return settings.reviews if settings.reviews in PHRASEBOOKS else "en"


def inputs_of(settings: Settings, state: State) -> ExperimentInputs:
    work = state.labelled
    if work is None:
        return ExperimentInputs(_language(settings), settings.seed)
    return ExperimentInputs(
        work.digest, settings.seed, own_table.columns_of(settings, work), work.about.options
    )


def _texts(settings: Settings, state: State) -> Labelled:
    work = state.labelled
    if work is None:
        return _made_up(_language(settings), settings.giveaway, settings.seed)
    return own_table.labelled_texts(work, own_table.columns_of(settings, work), settings.seed)


@cached
def _read(run: Kept[FindingsAbout]) -> list[Findings]:
    return read_findings(run.content())


def _findings(settings: Settings, run: Kept[FindingsAbout]) -> Findings:
    return _read(run)[0 if settings.giveaway else -1]


def findings_of(settings: Settings, state: State) -> Findings:
    return _findings(settings, finished(state.findings, inputs_of(settings, state)))


def start(settings: Settings, state: State) -> None:
    require_numba()
    settings = present(settings)
    work = state.labelled if settings.table else None
    events.start(FINDINGS, partial(ExperimentRun, inputs_of(settings, state), work), shared=work is None)


def sidebar(settings: Settings, state: State) -> None:
    controls.select(settings, "reviews")
    if settings.reviews == "own":
        own_table.chooser(settings, state.labelled)
    if settings.experiment == "transplant":
        controls.choice_slider(settings, "labels")
    controls.number_box(settings, "seed")


def show(settings: Settings, state: State) -> None:
    if state.labelled is not None:
        own_table.about_table(settings, state.labelled)
    inputs, texts = inputs_of(settings, state), _texts(settings, state)
    run = to_show(tuple(run for run in state.findings if run.about.inputs.texts == inputs.texts), inputs)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        controls.buttons(settings, "experiment", labelled=False)
        if state.labelled is None:
            controls.toggle(settings, "giveaway")
        if run is None or outdated(run, inputs) or training.is_running(FINDINGS):
            help, begin = _("Train the layer on each task."), partial(start, settings, state)
            training.panel(FINDINGS, pgettext("button", "Train"), help, begin, can_stop=False)
    with showing_errors():
        require_numba()
    if run is None:
        _show_texts(texts)
        notice(
            _(
                "Here are some of the {texts:,} texts. Press Train, and the same layer learns from them "
                "in two ways: by word2vec, which sees no labels, and by guessing the labels.",
                texts=len(texts.texts),
            )
        )
    else:
        if outdated(run, inputs):
            remark(training.OUTDATED)
        _show_result(settings, run)
        fold(_("Some of the texts"), "texts", partial(_show_texts, texts))
    show_the_code(
        *(f"embedding_layer:{name}" for name in ("label_chances", "classifier_gradients", "Classifier"))
    )


def _show_texts(texts: Labelled) -> None:
    names = REVIEW_LABELS if texts.watched else texts.names
    rows = [
        (names[label], shortened(text, 200))
        for label, text in zip(texts.labels, texts.texts[:9], strict=False)
    ]
    with st.container(key="labelled_texts"):
        table([_("label"), _("text")], rows)


def _show_result(settings: Settings, run: Kept[FindingsAbout]) -> None:
    findings, inputs = _findings(settings, run), run.about.inputs
    is_made_up = inputs.columns is None
    if settings.experiment == "geometry":
        for column, (layer, name) in zip(st.columns(4), LAYER_NAMES.items(), strict=True):
            with column:
                cosine = _("cosine {value}", value=fixed(findings.cosine(layer)))
                st.html(html.figures({name: cosine}))
                plot(geometry(findings, layer), f"geometry_{layer}", name, "short", zoom=run.digest)
        notice(*sentences.about_geometry(findings))
        first, second = map(html.keyed, REVIEW_LABELS if is_made_up else findings.names, LABEL_COLOURS)
        detail = _("The dots are typical words of {first} and {second}, by PCA.", first=first, second=second)
    else:
        picks = LABEL_COUNTS[: len(findings.counts)]
        figure, alt = transplant(findings, settings.labels, picks), _("Accuracy against the number of labels")
        plot(figure, "transplant", alt, "medium", on_pick=event(_pick, settings), zoom=run.digest)
        notice(*sentences.about_transplant(findings, settings.labels))
        detail = _(
            "Word2vec read {training:,} texts; {held_out:,} others are held out.",
            training=findings.training,
            held_out=findings.held_out,
        )
    small(sentences.about_giveaway(inputs.texts, settings.giveaway) if is_made_up else "", detail)


def _pick(settings: Settings, count: str) -> None:
    if count in map(str, LABEL_COUNTS):
        change(settings, labels=int(count))


def notebook(settings: Settings, state: State) -> Notebook:
    return objective_notebook(findings_of(settings, state), settings.experiment, settings.labels)


def _typical_word(label: int, settings: Settings, state: State) -> str:
    watched = _texts(settings, state).watched
    return watched[label][0] if watched else findings_of(settings, state).typical_word(label)


def _cosine(layer: str, settings: Settings, state: State) -> float:
    return findings_of(settings, state).cosine(layer)


def _accuracy(start: str, settings: Settings, state: State) -> float:
    return findings_of(settings, state).accuracy(start, settings.labels)


def _giveaway_share(settings: Settings, state: State) -> float:
    if state.labelled is not None:
        return math.nan
    return GIVEAWAY_SHARE if settings.giveaway else 0.0


VIEW = View(show, sidebar, notebook, (FINDINGS,), start, partial(warm_up, DIMENSIONS))
FACTS: dict[str, Any] = {
    **{f"{layer}_cosine": partial(_cosine, layer) for layer in LAYER_NAMES},
    **{f"{start}_accuracy": partial(_accuracy, start) for start in ("fresh", "frozen", "transplanted")},
    "praise_word": partial(_typical_word, 0),
    "blame_word": partial(_typical_word, 1),
    "giveaway_phrase": lambda settings, state: sentences.giveaway_phrase(_language(settings)),
    "giveaway_share": _giveaway_share,
    "labelled_texts": lambda settings, state: min(settings.labels, _texts(settings, state).training),
}
