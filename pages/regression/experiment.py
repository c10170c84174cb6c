"""The visitor's data and what the present settings make of it. Nothing here draws."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from core import limits
from core.errors import InputError
from core.regression import datasets
from core.regression.bowl import Bowl
from core.regression.costs import Timing
from core.regression.descent import METHODS, Run, descend
from core.regression.features import first_model
from core.regression.solve import Fit, fit
from core.tables import ReadOptions, Table

from ..common.training import Runs
from ..common.visitor import remember, state
from . import controls as c

MOST_GENERATED = 2_100_000  # rows × coefficients, so that no link can start heavy work
USUAL_STEPS = 10_000
RIVAL_STEPS = 2_000  # for the methods that race against batch descent


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes
    is_pasted: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    table: Table
    target: str  # the first choice, which the visitor may change
    features: list[str]
    truth: dict[str, float] | None = None
    upload: Upload | None = None
    options: ReadOptions = field(default_factory=ReadOptions)

    @classmethod
    def of(cls, name: str, table: Table, **more: Any) -> "Dataset":
        return cls(name, table, *first_model(table.frame), **more)

    @property
    def frame(self) -> pd.DataFrame:
        return self.table.frame


@dataclass
class RegressionState:
    upload: Upload | None = None  # the last one offered, even if it could not be read
    options: ReadOptions = field(default_factory=ReadOptions)
    refusal: str = ""
    own: Dataset | None = None  # the last one that could
    edited: Dataset | None = None
    timings: Runs[list[Timing]] = field(default_factory=Runs)


def recipe() -> datasets.Recipe:
    return datasets.Recipe(
        c.ROWS.value,
        c.WIDTH.value,
        c.NOISE.value,
        c.CORRELATION.value,
        c.SCALES.value,
        c.OUTLIERS.value,
        c.CURVE.value,
        c.DUPLICATE.value,
        c.SEED.value,
    )


def dataset() -> Dataset:
    mine, source = state(RegressionState), c.SOURCE.value
    if source == "own" and mine.own:
        return mine.own
    if source == "editable":
        return mine.edited or remember(
            "data", source, lambda: Dataset.of("marks", Table(datasets.made_up_marks()))
        )
    if source == "diabetes":
        return remember("data", source, lambda: Dataset.of("diabetes", Table(datasets.diabetes())))

    def generated() -> Dataset:
        frame, truth = datasets.generate(recipe())
        return Dataset("generated", Table(frame), "y", list(frame.columns[:-1]), truth)

    return remember("data", recipe(), generated)


def number_columns(data: Dataset) -> list[str]:
    return remember("numbers", data, lambda: list(data.frame.select_dtypes("number").columns))


def columns(data: Dataset) -> tuple[str, list[str]]:
    target = c.TARGET.among(number_columns(data), data.target)
    others = [name for name in data.frame.columns if name != target]
    return target, c.FEATURES.among(
        others, [name for name in [*data.features, data.target] if name != target]
    )


def model_options() -> dict[str, Any]:
    return {
        "degree": c.DEGREE.value,
        "intercept": c.INTERCEPT.value,
        "ridge": c.RIDGE.value,
        "held_out": c.HELD_OUT.value,
        "seed": c.SEED.value,
    }


def solution(data: Dataset | None = None, chosen: tuple[str, list[str]] | None = None) -> Fit:
    data = data or dataset()
    (target, features), options = chosen or columns(data), model_options()
    if data.truth and len(data.frame) * len(features) * options["degree"] > MOST_GENERATED:
        raise InputError("That is too much to generate at once. Lower the rows, the features or the degree.")
    return remember(
        "fit", (data, target, features, options), lambda: fit(data.frame, target, features, **options)
    )


def truth() -> list[float] | None:
    """The θ that generated the data, when the model has the same features."""
    data = dataset()
    if data.truth is None or columns(data) != (data.target, data.features):
        return None
    return [data.truth.get(name, 0.0) for name in solution().names]


def bowl(standardise: bool | None = None) -> Bowl:
    scaled, exact = c.STANDARDISE.value if standardise is None else standardise, solution()
    return remember(f"bowl {scaled}", exact, lambda: Bowl(exact, scaled))


def rate() -> float:
    rates = {
        "auto": bowl().default_rate,
        "limit": c.SHARE.value * bowl().largest_stable_rate,
        "typed": c.RATE.value,
    }
    return rates[c.RATE_FROM.value]


def batch_run() -> Run:
    surface, alpha = bowl(), rate()
    needed = surface.predicted_steps(alpha)
    enough = int(needed) if USUAL_STEPS < needed <= limits.DESCENT_STEPS else USUAL_STEPS
    steps = min(c.STEPS.value or enough, 5_000_000 // len(surface.b))
    return remember("run", (surface, alpha, steps), lambda: descend(surface, rate=alpha, steps=steps))


def race() -> list[Run]:
    batch, methods, seed = batch_run(), c.METHODS.among(METHODS, []) or ["batch"], c.SEED.value
    steps = min(c.STEPS.value or RIVAL_STEPS, USUAL_STEPS)

    def run(method: str) -> Run:
        return (
            batch
            if method == "batch"
            else descend(batch.bowl, method, rate=batch.rate, steps=steps, seed=seed)
        )

    return remember("race", (batch, methods, steps, seed), lambda: [run(method) for method in methods])


def slice_axes() -> tuple[int, int]:
    """The two coefficients that the contours are drawn over."""
    names = solution().names
    first, second = (1, 2) if len(names) > 2 and c.INTERCEPT.value else (0, min(1, len(names) - 1))
    across = names.index(c.ACROSS.among(names, names[first]))
    up = names.index(c.UP.among(names, names[second]))
    return across, up if up != across else (across + 1) % len(names)


def own_data() -> str | None:
    data = dataset()
    return data.name if data.upload or data is state(RegressionState).edited else None
