"""Which words are on a map, and where."""

from dataclasses import dataclass, replace

import numpy as np

from core.embeddings import atlas, projection, tsne
from core.embeddings.vectors import Ranking
from core.errors import InputError, quote_some
from core.i18n import _

from ..runtime.memory import cached
from . import sources
from .settings import GROUPS, Settings
from .sources import Source, load
from .state import State

SPOKES = 5  # true neighbours that are drawn with a word
MOST_NAMED = 110
SMALL = 300  # words in a table
WIDE = 1.8  # the shape of the room for a map


@dataclass(frozen=True)
class Plan:
    """All that decides where a map's dots go. With no rows, it is the map of every word."""

    source: Source
    base: tuple[int, ...] = ()  # the chosen words. The axes come from these alone, so they hold still
    guests: tuple[int, ...] = ()  # the word in focus and its neighbours, where they are not among those
    method: str = "tsne"
    axes: int = 2
    ends: tuple[int, ...] = ()  # of "My axis"

    @property
    def is_crowd(self) -> bool:
        """Too many words to name at once, so they are named as there is room."""
        return not self.base or (self.axes == 2 and len(self.rows) > MOST_NAMED)

    @property
    def rows(self) -> np.ndarray:
        return (
            np.array(self.base + self.guests)
            if self.base
            else np.arange(atlas.drawn_words(load(self.source)))
        )


@dataclass(frozen=True)
class Flat:
    points: np.ndarray  # (dots, axes)
    explained: np.ndarray | None = None  # each axis's share of the chosen words' variance
    stretch: float = 1.0  # of the first axis, already applied


@cached
def neighbours(source: Source, row: int, count: int = 10) -> Ranking:
    space = load(source)
    return space.neighbours(space.words[row], count)


def neighbour_rows(source: Source, row: int, count: int) -> list[int]:
    return [load(source).row(word) for word, _cosine in neighbours(source, row, max(10, count))[:count]]


def chosen_rows(settings: Settings, state: State) -> tuple[list[int], str]:
    """The words that were asked for, and a remark if some cannot be drawn."""
    source = sources.source(settings, state)
    space, focus = load(source), sources.focus_row(settings, state)
    frequent = list(range(min(len(space.words), settings.count)))
    if settings.show == "near":
        return [focus, *neighbour_rows(source, focus, settings.count)], ""
    if settings.show == "frequent":
        return frequent, ""
    wanted = sources.listed_words(settings, source)
    rows = list(dict.fromkeys(space.row(word) for word in wanted if word in space))
    missing = [word for word in wanted if word not in space]
    remark = _("Not among these vectors: {words}.", words=quote_some(missing)) if missing else ""
    if settings.show == "typed" and not rows:
        raise InputError(remark or _("The list is empty. Type some words into it."))
    if settings.show in GROUPS and (not rows or len(missing) > len(rows)):
        if len(space.words) <= SMALL:
            return list(range(len(space.words))), _(
                "These vectors lack most of that group, so all are drawn."
            )
        return frequent, _("These vectors lack most of that group, so their first words are drawn.")
    return rows, remark


def axis_words(settings: Settings, source: Source) -> list[str]:
    a, _b, c = sources.opening_analogy(source)
    return [settings.from_ or a, settings.to or c]


def plan_of(settings: Settings, state: State) -> Plan:
    source = sources.source(settings, state)
    if settings.picture == "all":
        return Plan(source)
    base, focus = chosen_rows(settings, state)[0], sources.focus_row(settings, state)
    guests: tuple[int, ...] = ()
    is_untouched = settings.word is None and focus in base  # the opening picture is its group alone
    if settings.show != "typed" and not is_untouched:
        guests = tuple(row for row in (focus, *neighbour_rows(source, focus, SPOKES)) if row not in base)
    if settings.projection != "axis":
        return Plan(source, tuple(base), guests, settings.projection, 3 if settings.solid else 2)
    ends = tuple(load(source).row(word) for word in axis_words(settings, source))
    if ends[0] == ends[1]:
        raise InputError(_("Both ends of the axis are the same word. Choose two different ones."))
    return Plan(source, tuple(base), guests, "axis", ends=ends)


@cached
def prepared_places(source: Source) -> np.ndarray | None:
    return atlas.prepared_places(load(source))


def tsne_rounds(plan: Plan) -> int:
    """How many rounds of t-SNE the map needs."""
    is_prepared = not plan.base and prepared_places(plan.source) is not None
    return tsne.ROUNDS if plan.method == "tsne" and not is_prepared else 0


@cached
def after_rounds(plan: Plan, rounds: int) -> np.ndarray:
    """Each round is kept, so that a page can show progress between them, and be interrupted."""
    space = load(plan.source)
    unit = space.unit(plan.rows if plan.base else atlas.landmark_rows(space))
    if rounds == 0:
        return tsne.tsne_start(unit, plan.axes)
    return tsne.tsne_round(unit, after_rounds(plan, rounds - 1), tsne.EXAGGERATIONS[rounds - 1])


@cached
def flatten(plan: Plan) -> Flat:
    """A flat map is widened to fill a screen here, so that what looks close is judged as it is seen."""
    flat = _project(plan)
    width, height = np.ptp(flat.points, axis=0)[:2]
    if plan.axes == 3 or not width:
        return flat
    stretch = float(np.clip(WIDE * height / width, 1, WIDE))
    return Flat(flat.points * [stretch, 1], flat.explained, stretch)


def _project(plan: Plan) -> Flat:
    space = load(plan.source)
    if not plan.base:
        places = prepared_places(plan.source)
        if places is None:
            places = atlas.place_beside_landmarks(space, after_rounds(plan, tsne.ROUNDS))
        return Flat(places)
    if plan.method == "tsne":
        return Flat(after_rounds(plan, tsne.ROUNDS))
    axes = _axes(replace(plan, guests=()))
    return Flat(axes.project(space.unit(plan.rows)), axes.explained)


@cached
def _axes(plan: Plan) -> projection.Axes:
    space = load(plan.source)
    if plan.method == "axis":
        return projection.along(space.unit(plan.base), *space.unit(plan.ends))
    return projection.pca(space.unit(plan.base), plan.axes)
