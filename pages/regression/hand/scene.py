"""Everything that By hand's pictures and sentences are made from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.regression.line_fit import LineFit

from .settings import HandSettings, fit_of

HORIZON = 100  # how many steps of descent are foreseen


@dataclass(frozen=True)
class Scene:
    settings: HandSettings

    @cached_property
    def fit(self) -> LineFit:
        return fit_of(self.settings)

    @cached_property
    def theta(self) -> np.ndarray:
        return np.array(self.settings.line)

    @cached_property
    def errors(self) -> np.ndarray:
        return self.fit.errors(self.theta)

    @cached_property
    def penalties(self) -> np.ndarray:
        """What each point adds to the total."""
        return self.errors**2 if self.is_squared else np.abs(self.errors)

    @cached_property
    def cost(self) -> float:
        return self.fit.cost(self.theta)

    @cached_property
    def path(self) -> np.ndarray:
        return self.fit.path(self.theta, self.settings.alpha, HORIZON)

    @cached_property
    def arrival(self) -> int | None:
        return self.fit.steps_to_bottom(self.path)

    @cached_property
    def last_start(self) -> np.ndarray | None:
        """Where the last step began, as long as that step with these settings leads to this line."""
        if self.settings.stepped_from is None:
            return None
        start = np.array(self.settings.stepped_from)
        return start if np.allclose(self.fit.path(start, self.settings.alpha, 1)[-1], self.theta) else None

    @property
    def is_squared(self) -> bool:
        return self.settings.loss == "squared"

    @property
    def is_best(self) -> bool:
        return self.cost <= self.fit.best_cost + 1e-12

    @property
    def ratio(self) -> float:
        """The cost as a multiple of the best, which rounding leaves just above 0 for points on one line."""
        if self.is_best:
            return 1.0
        return self.cost / self.fit.best_cost if self.fit.best_cost > 1e-12 else np.inf

    def best_under(self, loss: str) -> np.ndarray:
        return self.fit.best if loss == self.fit.loss else LineFit(self.fit.points, loss).best
