"""The colours of a map's dots: by theme, by cluster, or by a column of the metadata."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.embeddings import projection, samples
from core.embeddings.vectors import top
from core.errors import quote, require_choice
from core.i18n import _, ngettext

from ..runtime.memory import cached
from ..widgets.palette import GREY, SERIES
from . import sources
from .map_layout import Plan
from .settings import Settings
from .sources import Source, load
from .state import State

COLOURS = tuple(colour for colour in SERIES if colour != GREY)
CLUSTER = "cluster"  # the value of `colour` that names no column


@dataclass(frozen=True)
class Colouring:
    groups: np.ndarray  # each dot's place in the legend
    legend: tuple[tuple[str, str], ...]  # names and colours


def check_column(settings: Settings, state: State) -> None:
    if settings.colour is not None:
        require_choice("colour", settings.colour, [CLUSTER, *sources.vectors(settings, state).metadata])


def colour_column(settings: Settings, source: Source) -> str:
    metadata = load(source).metadata
    if settings.colour is not None and settings.colour in (CLUSTER, *metadata):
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
