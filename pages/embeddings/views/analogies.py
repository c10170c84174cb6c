"""Analogies: one sum of words, or a scorecard of many."""

import streamlit as st

from core.embeddings.arrows import agreement
from core.embeddings.sums import cancels
from core.errors import InputError, quote
from core.i18n import _

from ...frame.events import change, event
from ...frame.lab import View
from ...runtime.live import Event, Reply, live
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import fixed
from ...widgets.palette import BLUE, GREY, ORANGE
from ...widgets.plot import plot
from ...widgets.plot_drawing import Change, Drawing
from ...widgets.words import heading, notice, showing_errors, small
from .. import analogies_notebook, asking, chooser, sources, sum_figure
from ..asking import Query
from ..settings import Settings
from ..sources import load
from ..state import State
from . import scorecard


def sidebar(settings: Settings, state: State) -> None:
    controls.buttons(settings, "ranking")
    if settings.ask == "scorecard":
        scorecard.sidebar(settings, state)
        return
    controls.toggle(settings, "allow_inputs")
    controls.slider(settings, "pairs")


def show(settings: Settings, state: State) -> None:
    source = sources.source(settings, state)
    with st.container(horizontal=True, vertical_alignment="bottom", key="question"):
        controls.buttons(settings, "ask", labelled=False)
        if settings.ask == "sum":
            controls.text_box(settings, "sum", asking.typed_sum(settings, source))
        if settings.ask == "boxes":
            for name, word in zip("abc", asking.box_words(settings, source), strict=True):
                controls.text_box(settings, name, word)
    with showing_errors():
        if settings.ask == "scorecard":
            scorecard.show(settings, state)
        else:
            _one_sum(settings, asking.query(settings, state))
    ranking = "cos_add" if settings.ranking == "3CosAdd" else "cos_mul"
    show_the_code("word_vectors:unit_rows", f"word_vectors:{ranking}", "word_vectors:best_rows")
    chooser.credit_line(settings, state)


def _one_sum(settings: Settings, asked: Query) -> None:
    if cancels(asked.plus, asked.minus):
        notice(
            _(
                "{sum} is zero in every dimension. Zero has no direction, so no word is nearer to it than "
                "any other. Add a word that does not cancel.",
                sum=asked.written,
            )
        )
        return
    if not asking.answers(asked):
        raise InputError(_("These vectors have no other word to answer with. Allow the inputs as answers."))
    picture, follow = sum_figure.sum_picture(asked, settings.pairs), place_sum_names.on(settings)
    left, right = st.columns([10, 3], gap="medium")
    with left, st.container(key="sum-picture", gap="xsmall"):
        plot(
            sum_figure.figure(picture, follow.room),
            "sum",
            _("The words of the sum, and where it lands"),
            on_pick=event(_ask_about, settings, asked),
            live=follow,
            follow_view=True,
            zoom=str(picture.rows),
        )
        notice(*_verdict(asked))
        small(*_about_the_picture(settings, asked))
    with right, st.container(key="answers", gap="xsmall"):
        _answers(asked)


@live(Settings, State)
def place_sum_names(settings: Settings, state: State, event: Event) -> Reply:
    asked = asking.query(settings, state)
    if event.view is None or not asking.answers(asked):
        return Reply(settings)
    annotations = sum_figure.names(sum_figure.sum_picture(asked, settings.pairs)).annotations(event.view)
    return Reply(settings, Drawing(plots={"sum": Change(layout={"annotations": annotations})}))


def _ask_about(settings: Settings, asked: Query, picked: str) -> None:
    """Ask for a word's partner, along the arrow or back against it. With no arrows, ask for its nearest."""
    words, arrows = load(asked.source).words, asking.arrows(asked)
    if not picked.isdecimal() or (row := int(picked)) >= len(words):
        return
    if arrows is None:
        change(settings, ask="sum", sum=words[row])
        return
    tail, head = arrows.answered if row in arrows.given else arrows.given
    if any(row == pair[1] for pair in (arrows.given, arrows.answered, *arrows.further)):
        tail, head = head, tail
    change(settings, ask="boxes", a=words[tail], b=words[head], c=words[row])


def _answers(asked: Query) -> None:
    answers = asking.answers(asked)
    heading(_("Nearest to the sum, by cosine") if asked.method == "3CosAdd" else _("Best by 3CosMul"))
    longest, rows = max(1.0, answers[0][1]), []
    for place, (word, score) in enumerate(answers):
        colour = BLUE if word in asked.inputs else GREY
        rows.append((word, score / longest, fixed(score), colour if place else ORANGE))
    st.html(html.bars(rows, pickable=False))


def _verdict(asked: Query) -> list[str]:
    (best, score), *others = asking.answers(asked)
    sentences: list[str] = [
        _("{sum} ≈ {answer}.", sum=asked.written, answer=html.Html(f"<b>{html.escaped(best)}</b>"))
    ]
    new = [word for word, _score in others if word not in asked.inputs]
    if best in asked.inputs:
        sentences.append(_("An input wins in the full space, which a flat picture can hide."))
        if new:
            sentences.append(_("The best new word is {word}.", word=quote(new[0])))
    elif others:
        lead = fixed(score - others[0][1], 3)
        sentences.append(_("It leads {runner_up} by {lead}.", runner_up=quote(others[0][0]), lead=lead))
    if not asked.allow_inputs:
        sentences.append(_("The inputs may not win."))
    return sentences


def _about_the_picture(settings: Settings, asked: Query) -> list[str]:
    arrows = asking.arrows(asked)
    if arrows is None:
        return [_("The words are ranked in the full space, not in this picture. Click one to start from it.")]
    cosine = fixed(agreement(load(asked.source), arrows.given, arrows.answered))
    further = _("The grey pairs were chosen to fit.")
    if not arrows.further:
        further = _("A search found no further pair that fits.")
    return [
        _("Click a word to ask for its partner."),
        further if settings.pairs else "",
        _("The blue arrows' true cosine is {cosine}; 1 is parallel.", cosine=cosine),
    ]


VIEW = View(
    show,
    sidebar,
    analogies_notebook.notebook,
    sidebar_settings=("ask", "ranking", "allow_inputs", "pairs", "quiz"),
    is_slow=lambda settings: settings.ask == "scorecard",
)
