"""The question that Analogies is asked, and its answers."""

from dataclasses import dataclass

from core.embeddings import samples, scorecard
from core.embeddings.arrows import Arrows, analogy_arrows
from core.embeddings.sums import cancels, parse_sum
from core.embeddings.vectors import Ranking
from core.errors import InputError
from core.i18n import _
from core.text import read_text

from ..runtime.kept import Kept
from ..runtime.memory import cached
from . import sources
from .kinds import NoFacts
from .settings import Settings
from .sources import Source, load
from .state import State

PART = 4_000  # questions scored between two looks at the progress bar


@dataclass(frozen=True)
class Query:
    source: Source
    plus: tuple[str, ...]
    minus: tuple[str, ...]
    method: str
    allow_inputs: bool

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.plus + self.minus

    @property
    def written(self) -> str:
        terms = [
            *(f"+ {word}" for word in self.plus[:1]),
            *(f"− {word}" for word in self.minus),
            *(f"+ {word}" for word in self.plus[1:]),
        ]
        return " ".join(terms).removeprefix("+ ")


def box_words(settings: Settings, source: Source) -> list[str]:
    typed = (settings.a, settings.b, settings.c)
    example = sources.opening_analogy(source)
    return [usual if word is None else word for word, usual in zip(typed, example, strict=True)]


def typed_sum(settings: Settings, source: Source) -> str:
    if settings.sum is not None:
        return settings.sum
    return "{1} - ({0} - {2})".format(*sources.opening_analogy(source))


def query(settings: Settings, state: State) -> Query:
    source = sources.source(settings, state)
    space = load(source)
    if settings.ask == "sum" and settings.sum is not None:
        plus, minus = parse_sum(settings.sum, space)
    else:
        typed = sources.opening_analogy(source) if settings.ask == "sum" else box_words(settings, source)
        if not all(word.strip(" ") for word in typed):
            raise InputError(_("One of the boxes is empty. Put a word in each."))
        a, b, c = (space.words[space.row(word)] for word in typed)
        plus, minus = [b, c], [a]
    return Query(source, tuple(plus), tuple(minus), settings.ranking, settings.allow_inputs)


@cached
def answers(asked: Query) -> Ranking:
    if cancels(asked.plus, asked.minus):
        return []
    space = load(asked.source)
    return space.nearest(asked.plus, asked.minus, method=asked.method, exclude_inputs=not asked.allow_inputs)


@cached
def arrows(asked: Query) -> Arrows | None:
    """For b − a + c of three different words: the arrows to the best new word."""
    new = [word for word, _score in answers(asked) if word not in asked.inputs]
    if (len(asked.plus), len(asked.minus), len(set(asked.inputs))) != (2, 1, 3) or not new:
        return None
    space = load(asked.source)
    return analogy_arrows(space, [space.row(word) for word in (*asked.minus, *asked.plus, new[0])])


@dataclass(frozen=True)
class Quiz:
    source: Source
    language: str  # of the built-in questions
    own: Kept[NoFacts] | None
    method: str

    def questions(self) -> dict[str, list[scorecard.Question]]:
        if self.own is None:
            return samples.built_in_questions(self.language)
        return scorecard.read_questions(read_text(self.own.content()))


def quiz(settings: Settings, state: State) -> Quiz:
    source = sources.source(settings, state)
    return Quiz(source, sources.word_language(source), state.questions, settings.ranking)


@cached
def parts(quiz: Quiz) -> list[dict[str, list[scorecard.Question]]]:
    return scorecard.in_parts(quiz.questions(), PART)


@cached
def scores_of_part(quiz: Quiz, part: int) -> list[scorecard.CategoryScore]:
    """Each part is kept, so that a page can show progress between them, and be interrupted."""
    return scorecard.score(load(quiz.source), parts(quiz)[part], quiz.method)


@cached
def scores(quiz: Quiz) -> list[scorecard.CategoryScore]:
    return scorecard.joined(scores_of_part(quiz, part) for part in range(len(parts(quiz))))
