"""The scorecard: many analogies at once, by category."""

import math
from functools import partial

import streamlit as st

from core.embeddings import samples
from core.embeddings.questions import UNNAMED
from core.embeddings.scorecard import CategoryScore, Question, total
from core.errors import InputError, quote
from core.i18n import _, ngettext

from ...frame.events import change, event
from ...widgets import controls
from ...widgets.html import Html, escaped
from ...widgets.palette import BLUE
from ...widgets.plot import markup
from ...widgets.uploads import uploader
from ...widgets.words import heading, notice, small
from .. import asking
from ..bringing import take_questions
from ..settings import Settings
from ..state import State

MOST_BARS = 200  # more categories go into a table that scrolls
MOST_FAILURES = 200
FILE_BYTES = 20_000_000


def sidebar(settings: Settings, state: State) -> None:
    controls.buttons(settings, "quiz")
    if settings.quiz == "own":
        controls.kept_picker(settings, "questions")
        help = _("Four words a line, under headings such as “: capitals”.")
        uploader(_("Upload questions"), help, "questions", FILE_BYTES, partial(take_questions, settings))


def show(settings: Settings, state: State) -> None:
    quiz = asking.quiz(settings, state)
    scores = _answer(quiz)
    overall = total(scores)
    if not overall.answered:
        raise InputError(
            _("Every question has a word that these vectors lack. Upload questions that suit them.")
        )
    titles = [_title(score.name, quiz) for score in scores]
    chosen = next((place for place, score in enumerate(scores) if score.name == settings.category), None)
    notice(*_verdict(overall, quiz))
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        heading(_("Right, of those that can be answered"))
        _categories(settings, scores, titles, chosen)
    with right, st.container(gap="xsmall"):
        if chosen is None:
            _failures(settings, overall, _("Wrong answers"))
        else:
            _failures(settings, scores[chosen], _("Wrong answers in {name}", name=quote(titles[chosen])))
            small(_skipped(scores[chosen]))
    small(_("Click a category to see its wrong answers, or a question to see its picture."))


def _answer(quiz: asking.Quiz) -> list[CategoryScore]:
    if (count := len(asking.parts(quiz))) > 1:
        bar = st.container(key="answering").empty()
        for part in range(count):
            bar.progress(part / count, _("Answering…"))
            asking.scores_of_part(quiz, part)
        bar.empty()
    return asking.scores(quiz)


def _title(category: str, quiz: asking.Quiz) -> str:
    if category == UNNAMED:
        return _("Questions")
    return category if quiz.own else samples.title(category)


def _verdict(overall: CategoryScore, quiz: asking.Quiz) -> list[str]:
    right = _(
        "{correct:,} of {answered:,} right: {accuracy:.1%}.",
        correct=overall.correct,
        answered=overall.answered,
        accuracy=overall.accuracy,
    )
    origin = _("The questions are model-written.")
    if quiz.own:
        origin = _("The questions are from {name}.", name=quote(quiz.own.name))
    return [right, origin, _skipped(overall)]


def _skipped(score: CategoryScore) -> str:
    if score.asked == score.answered:
        return ""
    return ngettext(
        "{count:,} more was skipped for an unknown word.",
        "{count:,} more were skipped for unknown words.",
        score.asked - score.answered,
    )


def _tally(score: CategoryScore) -> str:
    if not score.answered:
        return _("all {asked:,} skipped", asked=score.asked)
    return _("{correct:,} of {answered:,}", correct=score.correct, answered=score.answered)


def _categories(
    settings: Settings, scores: list[CategoryScore], titles: list[str], chosen: int | None
) -> None:
    if len(scores) > MOST_BARS:
        columns = {_("Category"): titles, _("Right"): [score.correct for score in scores]}
        columns |= {_("Answered"): [score.answered for score in scores]}
        st.dataframe(
            {str(name): values for name, values in columns.items()},
            hide_index=True,
            key="category-table",
            selection_mode="single-cell",
            on_select=event(_choose_from_table, settings, scores),
        )
        return
    bars = "".join(
        f'<button class="ck-bar" data-pick="{place}" aria-pressed="{str(place == chosen).lower()}">'
        f'<b>{escaped(title)}</b> <span><i style="width:{score.correct / (score.answered or 1):.1%};'
        f'background:{BLUE}"></i></span> <em>{escaped(_tally(score))}</em></button>'
        for place, (title, score) in enumerate(zip(titles, scores, strict=True))
    )
    names = {str(place): score.name for place, score in enumerate(scores) if place != chosen}
    choose = event(lambda place: change(settings, category=names.get(place)))
    markup(Html(f'<div class="ck-bars">{bars}</div>'), "categories", on_pick=choose)


def _choose_from_table(settings: Settings, scores: list[CategoryScore]) -> None:
    cells = st.session_state["category-table"]["selection"]["cells"]
    change(settings, category=next((scores[row].name for row, _column in cells if row < len(scores)), None))


def _failures(settings: Settings, score: CategoryScore, title: str) -> None:
    some = score.failures[:: math.ceil(len(score.failures) / MOST_FAILURES) or 1]
    heading(_("{title} ({shown:,} of {all:,})", title=title, shown=len(some), all=len(score.failures)))
    head = "".join(f"<th>{escaped(name)}</th>" for name in (_("Question"), _("Wanted"), _("Got")))
    rows = "".join(
        f'<tr><td><button data-pick="{place}">{escaped(f"{b} − {a} + {c}")}</button></td>'
        f"<td>{escaped(wanted)}</td><td>{escaped(got)}</td></tr>"
        for place, ((a, b, c, wanted), got) in enumerate(some)
    )
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    questions = {str(place): question for place, (question, _got) in enumerate(some)}
    markup(
        Html(f'<div class="ck-table ck-failures">{table}</div>'),
        "failures",
        on_pick=event(_ask, settings, questions),
    )


def _ask(settings: Settings, questions: dict[str, Question], place: str) -> None:
    if place in questions:
        a, b, c, _d = questions[place]
        change(settings, ask="boxes", a=a, b=b, c=c, allow_inputs=False)
