"""Where a figure's panels go: side by side or, on a narrow page, one above another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .figure import Panel
from .series import Spec

LABEL_ROOM = 4.2  # beside a square panel, in font sizes
SQUARE_SIDES = np.geomspace(60, 1_400, 70).astype(int).tolist()


@dataclass(frozen=True)
class Layout:
    """Lengths are in pixels."""

    panels: Sequence[Panel]
    stacked: bool
    font: int
    top: int  # kept free for the legend
    bottom: int  # and for the play control

    @property
    def heading(self) -> int:
        return 2 * self.font if any(panel.title for panel in self.panels) else self.font

    def share(self, panel: Panel) -> float:
        """Of the chart's width or, when stacked, of its height."""
        return 1 / len(self.panels) if self.stacked else panel.width / sum(p.width for p in self.panels)

    def matrix(self) -> Spec:
        """An unseen table with a cell for each panel."""
        sizes = [{"value": str(i), "size": f"{self.share(p):.4%}"} for i, p in enumerate(self.panels)]
        columns, rows = (["all"], sizes) if self.stacked else (sizes, ["all"])
        return {
            "left": 0,
            "right": 0,
            "top": self.top,
            "bottom": self.bottom,
            "x": {"show": False, "data": columns},
            "y": {"show": False, "data": rows},
            "backgroundStyle": {"borderWidth": 0},
            "body": {"itemStyle": {"borderWidth": 0}, "silent": True},
        }

    def cell(self, place: int) -> Spec:
        return {"coordinateSystem": "matrix", "coord": [0, place] if self.stacked else [place, 0]}

    def plotting_area(self, place: int) -> Spec:
        panel, area = self.panels[place], self.cell(place) | {"top": self.heading}
        if panel.square:
            return area | {
                "left": self._label_room(panel),
                "width": SQUARE_SIDES[0],
                "height": SQUARE_SIDES[0],
            }
        return area | {"left": 2, "right": 1.5 * self.font, "bottom": 4, "outerBoundsMode": "same"}

    def square_rules(self) -> list[Spec]:
        """ECharts cannot tie two axes' scales, but it can choose a layout by the chart's size.

        A side holds where the chart is large enough for it, and too narrow or too low for the next.
        """
        square = next((panel for panel in self.panels if panel.square), None)
        if square is None:
            return []
        needs = [*(self._smallest_chart(square, side) for side in SQUARE_SIDES), (1e9, 1e9)]
        rules = []
        for side, ((width, height), (wider, taller)) in zip(SQUARE_SIDES, pairwise(needs), strict=True):
            sized = {"grid": [{"width": side, "height": side} if p.square else {} for p in self.panels]}
            rules += [
                {"query": {"minWidth": width, "maxWidth": wider, "minHeight": height}, "option": sized},
                {"query": {"minWidth": wider, "minHeight": height, "maxHeight": taller}, "option": sized},
            ]
        return rules

    def _smallest_chart(self, square: Panel, side: int) -> tuple[float, float]:
        labels = self._label_room(square)
        width, height = side + labels + self.font, side + 0.75 * labels + self.heading
        if self.stacked:
            return width, height / self.share(square) + self.top + self.bottom
        return width / self.share(square), height + self.top + self.bottom

    def _label_room(self, panel: Panel) -> float:
        return LABEL_ROOM * self.font if panel.x.shown else 0
