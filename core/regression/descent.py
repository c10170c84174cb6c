"""Run the textbook's methods of descent on a fit's data, and say how each run ended.

A run is steered and stopped by the data alone: its slopes and the bowl's curvatures.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np

from .. import limits
from ..errors import InputError, require_choice, require_range
from ..i18n import _
from ..textbook import gradient_descent as textbook
from ..textbook.gradient_descent import Slope
from .bowl import ARRIVED, Bowl

METHODS = ("batch", "mini-batch", "stochastic", "momentum", "adam")
BATCH_SIZES = {"mini-batch": 16, "stochastic": 1}
SMALL = 5_000  # numbers in X, up to which every step reads the rows, as in the textbook
RUNAWAY = 1e3  # a run is stopped when its slope has grown this many times
OVERFLOW = 1e150  # a larger θ could not be squared


@dataclass(frozen=True, eq=False)
class Run:
    bowl: Bowl
    method: str
    rate: float  # α; for mini-batch and stochastic descent, α at the first step
    path: np.ndarray  # (steps + 1, coefficients), in the bowl's coordinates
    status: str  # "converged", "diverged", "bouncing" or "unfinished"

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def limit(self) -> float | None:
        return rate_limit(self.bowl, self.method)

    @property
    def theta(self) -> np.ndarray:
        """Where the run ended, in original units."""
        return self.bowl.original_units(self.path[-1])


def rate_limit(bowl: Bowl, method: str) -> float | None:
    """The rate above which a method diverges. Adam and the noisy methods have no such sharp line."""
    if method == "batch":
        return bowl.largest_stable_rate
    if method == "momentum":
        return textbook.largest_stable_rate(bowl.extremes[1], textbook.BETA)
    return None


def automatic_rate(bowl: Bowl, method: str) -> float:
    steepest = bowl.extremes[1]
    if method == "adam":
        # Adam's α is a length in θ's own units, so it follows the size of y.
        return 0.1 * bowl.size_of_y / math.sqrt(steepest) or bowl.default_rate
    if method in BATCH_SIZES:
        # A few rows can be much steeper than the average of all.
        design = bowl.fit.design
        steepest_row = np.max(np.sum(bowl.coordinates(design.X(design.sample(2_000))) ** 2, axis=1))
        return float(bowl.default_rate / (1 + steepest_row / BATCH_SIZES[method] / steepest))
    return bowl.default_rate


def descend(
    bowl: Bowl,
    method: str = "batch",
    *,
    rate: float | None = None,
    steps: int = 10_000,
    start: Sequence[float] | np.ndarray | None = None,
    seed: int = 0,
    stop_early: bool = True,
) -> Run:
    """Walk from `start` (in the bowl's coordinates; θ = 0 if None) for at most that many steps."""
    require_choice("method", method, METHODS)
    require_range("steps", steps, 1, limits.DESCENT_STEPS)
    rate = automatic_rate(bowl, method) if rate is None else rate
    require_range("rate", rate, 1e-300, 1e300)
    theta = np.zeros(len(bowl.b)) if start is None else np.asarray(start, dtype=float)
    if theta.shape != bowl.b.shape or not (np.abs(theta) < OVERFLOW).all():
        raise InputError(_("The start needs one number for each coefficient, none of them huge."))

    walk = _walk(bowl, method, theta, rate, seed)
    pieces, taken, status = [theta[None]], 0, "unfinished"
    with np.errstate(all="ignore"):
        while taken < steps and status == "unfinished":
            piece = np.array(list(islice(walk, min(100, steps - taken))))
            arrived, lost = _signs(bowl, method, theta, piece)
            ended = np.flatnonzero(arrived | lost if stop_early else lost)
            if len(ended):
                status = "diverged" if lost[ended[0]] else "converged"
                piece = piece[: ended[0] + 1]
            pieces.append(piece[(np.abs(piece) < OVERFLOW).all(axis=1)])
            taken += len(piece)
    if status == "unfinished":
        status = "converged" if arrived[-1] else _outlook(rate, rate_limit(bowl, method))
    return Run(bowl, method, rate, np.concatenate(pieces), status)


def _walk(bowl: Bowl, method: str, theta: np.ndarray, rate: float, seed: int) -> Iterator[np.ndarray]:
    slope = _slope(bowl, BATCH_SIZES.get(method), np.random.default_rng(seed))
    if method == "momentum":
        return textbook.momentum(slope, theta, rate)
    if method == "adam":
        return textbook.adam(slope, theta, rate)
    return textbook.descent(slope, theta, repeat(rate) if method == "batch" else textbook.fading(rate))


def _slope(bowl: Bowl, size: int | None, random: np.random.Generator) -> Slope:
    """∇J from `size` random rows, or from all of them."""
    design = bowl.fit.design

    def read(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return bowl.coordinates(design.X(rows)), design.y(rows)

    def of_fresh_rows(theta: np.ndarray) -> np.ndarray:
        """Like `sampled_slope`, without building all of a large X."""
        rows = np.asarray(design.frame_rows(random.integers(design.m, size=size)))
        return textbook.batch_slope(*read(rows))(theta)

    slope: Slope
    if design.m * len(bowl.b) <= SMALL:
        X, y = read(design.sample(design.m))
        slope = textbook.sampled_slope(X, y, size, random) if size else textbook.batch_slope(X, y)
    elif size:
        slope = of_fresh_rows
    else:
        return bowl.gradient  # ridge is in it already
    if not bowl.fit.ridge:
        return slope
    return lambda theta: slope(theta) + bowl.penalty * theta / design.m


def _signs(bowl: Bowl, method: str, start: np.ndarray, thetas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of those θ have arrived, and which have run away, judged by their slopes."""
    flattest, steepest = bowl.extremes
    slopes = np.hypot.reduce(bowl.gradient(thetas), axis=1, initial=0)  # a norm that cannot underflow
    usual = bowl.usual_size
    sizes = np.maximum(np.linalg.norm(thetas, axis=1), usual)
    lost = ~(sizes < OVERFLOW)
    if method != "adam":  # whose steps do not grow with the slope, so it can come back from far away
        lost |= ~(slopes <= RUNAWAY * max(float(np.linalg.norm(bowl.gradient(start))), steepest * usual))
    # The bottom is at most slope / λmin away. A small slope alone could be a long, flat gully.
    return slopes / flattest <= ARRIVED * sizes, lost


def _outlook(rate: float, limit: float | None) -> str:
    """What would become of a run that is out of steps."""
    if limit is not None and math.isclose(rate, limit, rel_tol=1e-12):
        return "bouncing"
    if limit is not None and rate > limit:
        return "diverged"
    return "unfinished"
