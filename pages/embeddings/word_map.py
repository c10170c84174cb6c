"""What is on a map of words: which words, where, and in which colours."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.embeddings import atlas, projection, samples, tsne
from core.embeddings.vectors import Ranking, top
from core.errors import InputError, quote, quote_some
from core.i18n import _, ngettext

from ..runtime.memory import cached
from ..widgets.palette import GREY, SERIES
from . import sources
from .settings import GROUPS, Settings
from .sources import Source, load
from .state import State

SPOKES = 5  # true neighbours that are drawn with a word
COLOURS = tuple(colour for colour in SERIES if colour != GREY)
CLUSTER = "cluster"  # the value of `colour` that names no column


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


@dataclass(frozen=True)
class Colouring:
    groups: np.ndarray  # each dot's place in the legend
    legend: tuple[tuple[str, str], ...]  # names and colours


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
    if settings.show != "typed":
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
    space = load(plan.source)
    if not plan.base:
        places = prepared_places(plan.source)
        if places is None:
            places = atlas.place_beside_landmarks(space, after_rounds(plan, tsne.ROUNDS))
        return Flat(places)
    if plan.method == "tsne":
        return Flat(after_rounds(plan, tsne.ROUNDS))
    if plan.method == "axis":
        axes = projection.along(space.unit(plan.base), *space.unit(plan.ends))
    else:
        axes = projection.pca(space.unit(plan.base), plan.axes)
    return Flat(axes.project(space.unit(plan.rows)), axes.explained)


def colour_column(settings: Settings, source: Source) -> str:
    metadata = load(source).metadata
    if settings.colour == CLUSTER or settings.colour in metadata:
        return settings.colour
    few = (name for name, values in metadata.items() if 1 < len(set(values[:5_000])) <= len(COLOURS))
    return next(few, CLUSTER)


@cached
def _by_column(plan: Plan, column: str) -> Colouring:
    values = load(plan.source).metadata[column]
    drawn = [values[row] for row in plan.rows]
    common = [value for value, _count in Counter(drawn).most_common(len(COLOURS))]
    groups = np.array([common.index(value) if value in common else len(common) for value in drawn])
    return Colouring(groups, (*zip(common, COLOURS, strict=False), (_("others"), GREY)))


@cached
def _by_cluster(source: Source, base: tuple[int, ...]) -> Colouring:
    """A cluster is named after its most typical word."""
    space, rows = load(source), Plan(source, base).rows
    unit = space.unit(rows)
    groups = projection.clusters(unit, min(len(COLOURS), 1 + len(rows) // 7))
    legend = []
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group)
        common = members[: max(500, len(members) // 10)]
        typical = space.words[rows[common[top(unit[common] @ unit[members].mean(axis=0), 1)[0]]]]
        legend.append((_("like {word}", word=quote(typical, 16)), COLOURS[group]))
    return Colouring(groups, tuple(legend))


def _by_theme(plan: Plan) -> Colouring | None:
    space, themes = load(plan.source), samples.themes(sources.word_language(plan.source))
    theme_of = {space.find(word): place for place, words in enumerate(themes.values()) for word in words}
    if not all(row in theme_of for row in plan.base):
        return None
    legend = tuple(zip(map(samples.title, themes), COLOURS, strict=False))
    return Colouring(np.array([theme_of[row] for row in plan.base]), legend)


def colouring(settings: Settings, plan: Plan) -> Colouring:
    if (column := colour_column(settings, plan.source)) in load(plan.source).metadata:
        return _by_column(plan, column)
    chosen = (_by_theme(plan) if plan.base else None) or _by_cluster(plan.source, plan.base)
    groups = np.append(chosen.groups, np.full(len(plan.guests), len(chosen.legend)))
    return Colouring(
        groups, (*chosen.legend, (ngettext("added word", "added words", len(plan.guests)), GREY))
    )


def word_map(settings: Settings, state: State) -> WordMap:
    plan, row = plan_of(settings, state), sources.focus_row(settings, state)
    flat, rows = flatten(plan), plan.rows
    if row not in rows:
        return WordMap(plan, flat, colouring(settings, plan), None, [], [])
    focus = int(np.flatnonzero(rows == row)[0])
    drawn_neighbours = np.flatnonzero(np.isin(rows, neighbour_rows(plan.source, row, SPOKES))).tolist()
    near_dots = projection.near_dots(load(plan.source), rows, flat.points, focus)
    return WordMap(plan, flat, colouring(settings, plan), focus, drawn_neighbours, near_dots)
