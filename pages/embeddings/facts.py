"""What lessons, homework and notebooks may quote of Map and Analogies."""

from collections.abc import Callable

from core.embeddings import scorecard
from core.embeddings.arrows import agreement
from core.embeddings.projection import NearDot
from core.errors import InputError
from core.i18n import _

from . import asking, sources
from .map_layout import neighbours
from .number_rows import compared_rows
from .settings import Settings
from .state import State
from .word_map import word_map


def _word(settings: Settings, state: State) -> str:
    return sources.vectors(settings, state).words[sources.focus_row(settings, state)]


def _first_number(settings: Settings, state: State) -> float:
    return float(sources.vectors(settings, state).matrix[sources.focus_row(settings, state), 0])


def _nearest(settings: Settings, state: State) -> tuple[str, float]:
    near = neighbours(sources.source(settings, state), sources.focus_row(settings, state))
    return near[0] if near else (_("nothing"), 0.0)


def _unrelated(settings: Settings, state: State) -> tuple[str, float]:
    space, row = sources.vectors(settings, state), sources.focus_row(settings, state)
    far = compared_rows(sources.source(settings, state), row)[1]
    if not far:
        return _("nothing"), 0.0
    one, other = space.unit([row, far[0]])
    return space.words[far[0]], float(one @ other)


def _variance_kept(settings: Settings, state: State) -> float:
    explained = word_map(settings, state).flat.explained
    if explained is None:
        raise InputError(_("t-SNE keeps no fixed share of the spread. Choose PCA."))
    return float(explained.sum())


def _worst_dot(settings: Settings, state: State) -> tuple[str, NearDot]:
    """Of the dots nearest to the word in focus, the one that is farthest in the full space."""
    chart = word_map(settings, state)
    if not chart.near_dots:
        raise InputError(_("Choose a word that is on the map, near others."))
    dot = max(chart.near_dots, key=lambda dot: dot.rank)
    return chart.words[dot.place], dot


def _answer(place: int, settings: Settings, state: State) -> tuple[str, float]:
    answers = asking.answers(asking.query(settings, state))
    return answers[place] if place < len(answers) else (_("nothing"), 0.0)


def _arrow_cosine(settings: Settings, state: State) -> float:
    arrows = asking.arrows(asking.query(settings, state))
    if arrows is None:
        raise InputError(_("Ask about three different words, to see arrows."))
    return agreement(sources.vectors(settings, state), arrows.given, arrows.answered)


def _overall(settings: Settings, state: State) -> scorecard.CategoryScore:
    return scorecard.total(asking.scores(asking.quiz(settings, state)))


FACTS: dict[str, Callable[[Settings, State], float | str]] = {
    "words": lambda *now: len(sources.vectors(*now).words),
    "dimensions": lambda *now: sources.vectors(*now).dimensions,
    "word": _word,
    "first_number": _first_number,
    "nearest": lambda *now: _nearest(*now)[0],
    "nearest_cosine": lambda *now: _nearest(*now)[1],
    "unrelated": lambda *now: _unrelated(*now)[0],
    "unrelated_cosine": lambda *now: _unrelated(*now)[1],
    "drawn": lambda *now: len(word_map(*now).plan.rows),
    "variance_kept": _variance_kept,
    "only_look_close": lambda *now: len(word_map(*now).doubted),
    "worst_dot": lambda *now: _worst_dot(*now)[0],
    "worst_dot_rank": lambda *now: _worst_dot(*now)[1].rank,
    "question": lambda *now: asking.query(*now).written,
    "answer": lambda *now: _answer(0, *now)[0],
    "answer_score": lambda *now: _answer(0, *now)[1],
    "runner_up": lambda *now: _answer(1, *now)[0],
    "runner_up_score": lambda *now: _answer(1, *now)[1],
    "input_wins": lambda *now: int(_answer(0, *now)[0] in asking.query(*now).inputs),
    "arrow_cosine": _arrow_cosine,
    "questions_answered": lambda *now: _overall(*now).answered,
    "questions_right": lambda *now: _overall(*now).correct,
    "accuracy": lambda *now: _overall(*now).accuracy,
}
