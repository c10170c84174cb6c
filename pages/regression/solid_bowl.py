"""The cost as a bowl: its contours, each lifted to its own height."""

import numpy as np

from ..common.charts import space
from ..common.charts.figure import Panel
from ..common.charts.series import STAR, Series, dots, line, shape, xy
from ..common.palette import faded
from .figures import EXACT, Slice, symbol

RINGS = 8


class SolidBowl:
    def __init__(self, cut: Slice, turn: float) -> None:
        self.cut, self.turn = cut, turn
        # The rim is a little above the paths. The floor just holds it.
        ellipse = cut.ellipse()
        self.top = 1.2 * cut.highest or 1.0
        rim_cost = float(cut.cost(cut.centre + ellipse).max()) or self.top
        self.rim = ellipse * np.sqrt(self.top / rim_cost)
        self.reach = float(np.abs(self.rim).max())

    def panel(self, title: str) -> Panel:
        return space.scene(title, square=True)

    def on_wall(self, theta: np.ndarray) -> np.ndarray:
        """Where the point of the bowl above each θ is seen."""
        floor, height = (theta - self.cut.centre) / self.reach, 2 * self.cut.cost(theta) / self.top - 1
        return space.seen(np.column_stack([floor, height]), self.turn)

    def walls(self, panel: int) -> list[Series]:
        centre, fit = self.cut.centre, self.cut.bowl.fit
        contours = [self.on_wall(centre + size * self.rim) for size in np.linspace(0, 1, RINGS + 1)[1:]]
        over_the_bottom = np.r_[np.linspace(-1, 1, 25), np.nan][:, None]
        ribs = np.vstack([centre + over_the_bottom * point for point in self.rim[:30:5]])
        return [
            *space.stage([*(symbol(fit, j) for j in self.cut.pair), "J − J*"], self.turn, panel),
            *(shape(*xy(ring), faded(EXACT, 0.65), faded(EXACT, 0.05), panel) for ring in contours),
            line(*xy(self.on_wall(ribs)), faded(EXACT, 0.35), panel=panel, width=1),
            dots(*xy(self.on_wall(centre[None])), EXACT, panel=panel, size=18, symbol=STAR),
        ]
