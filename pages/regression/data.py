"""The table that the settings choose, and the columns of it that are in use."""

import io
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from core.regression import datasets
from core.regression.datasets import Recipe
from core.regression.features import first_model

from ..runtime.kept import Kept
from ..runtime.memory import cached
from .hand.settings import points_of
from .settings import Settings
from .state import State
from .table_store import table_of


@dataclass(frozen=True)
class Edited:
    kept: Kept | None  # None until the first edit


@dataclass(frozen=True)
class Points:
    pairs: tuple[tuple[float, float], ...]


# A small value that names a table, and so can be the key of a cached result.
Origin = Recipe | Kept | Edited | Points | Literal["diabetes"]


def origin(settings: Settings, state: State) -> Origin:
    if settings.data == "own" and state.table is not None:
        return state.table
    if settings.data == "editable":
        return Edited(state.edited)
    if settings.data == "hand":
        return Points(points_of(settings))
    if settings.data == "diabetes":
        return "diabetes"
    return Recipe(
        settings.rows,
        settings.width,
        settings.noise,
        settings.correlation,
        settings.scales,
        settings.outliers,
        settings.curve,
        settings.duplicate,
        settings.seed,
    )


def frame_of(source: Origin) -> pd.DataFrame:
    if isinstance(source, Kept):
        return table_of(source).frame
    if isinstance(source, Recipe):
        return generated(source)[0]
    return _small_frame(source)


@cached
def generated(recipe: Recipe) -> tuple[pd.DataFrame, dict[str, float]]:
    return datasets.generate(recipe)


@cached
def _small_frame(source: Edited | Points | Literal["diabetes"]) -> pd.DataFrame:
    if isinstance(source, Points):
        return pd.DataFrame(list(source.pairs), columns=["x", "y"])
    if not isinstance(source, Edited):
        return datasets.diabetes()
    if source.kept is None:
        return datasets.made_up_marks()
    return pd.read_csv(io.BytesIO(source.kept.content()), dtype=float)


def number_columns(source: Origin) -> list[str]:
    return list(frame_of(source).select_dtypes("number").columns)


@cached
def first_choice(source: Origin, target: str | None) -> tuple[str, tuple[str, ...]]:
    """The target, if the table has it, and the features that suit it."""
    frame = frame_of(source)
    if target not in number_columns(source):
        target = None
    if isinstance(source, Kept):
        target, features = first_model(frame, target)
        return target, tuple(features)
    target = target or frame.columns[-1]
    return target, tuple(name for name in frame.columns if name != target)


def columns(settings: Settings, state: State) -> tuple[str, tuple[str, ...]]:
    """The target and the features in effect. Names that the table does not have are passed over."""
    source = origin(settings, state)
    target, usual = first_choice(source, settings.target)
    if settings.features is None:
        return target, usual
    known = frame_of(source).columns
    features = tuple(name for name in settings.features if name in known and name != target)
    if settings.features and not features:
        return target, usual
    return target, features
