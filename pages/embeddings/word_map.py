"""A map of words, with the word in focus and what is near it."""

from dataclasses import dataclass

import numpy as np

from core.embeddings import projection

from ..runtime.memory import cached
from . import sources
from .map_colours import Colouring, colouring
from .map_layout import SPOKES, Flat, Plan, flatten, neighbour_rows, plan_of
from .settings import Settings
from .sources import load
from .state import State


@dataclass(frozen=True)
class WordMap:
    plan: Plan
    flat: Flat
    colouring: Colouring
    focus: int | None  # its place among the dots, as the neighbours' are
    neighbours: list[int]
    near_dots: list[projection.NearDot]

    @property
    def words(self) -> list[str]:
        words = load(self.plan.source).words
        return [words[row] for row in self.plan.rows]

    @property
    def doubted(self) -> list[int]:
        return [dot.place for dot in self.near_dots if dot.only_looks_close]


def word_map(settings: Settings, state: State) -> WordMap:
    plan, row = plan_of(settings, state), sources.focus_row(settings, state)
    flat, rows = flatten(plan), plan.rows
    is_sought = settings.word is not None and sources.focus_word(settings, state) in load(plan.source)
    if row not in rows or not (plan.base or is_sought):  # the whole map singles out no word unasked
        return WordMap(plan, flat, colouring(settings, plan), None, [], [])
    focus = int(np.flatnonzero(rows == row)[0])
    drawn_neighbours = np.flatnonzero(np.isin(rows, neighbour_rows(plan.source, row, SPOKES))).tolist()
    return WordMap(plan, flat, colouring(settings, plan), focus, drawn_neighbours, _near_dots(plan, focus))


@cached
def _near_dots(plan: Plan, focus: int) -> list[projection.NearDot]:
    return projection.near_dots(load(plan.source), plan.rows, flatten(plan).points, focus)
