"""The character RNN lab's charts."""

from typing import TYPE_CHECKING

import numpy as np

from ..common.literal import in_chart
from ..common.palette import BLUE, GOLD, GREY, ORANGE, PINK, SIGNED_SCALE
from ..common.plots import Spec, axis, dots, figure, line, short

if TYPE_CHECKING:
    from core.rnn.training import Check


def heat_map(characters: list[str], H: np.ndarray, units: list[int]) -> Spec:
    trace = {
        "type": "heatmap",
        "z": short(H[:, units].T.round(2)),
        "zmin": -1,
        "zmax": 1,
        "colorscale": SIGNED_SCALE,
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "z",
        "colorbar": {"thickness": 10, "tickvals": [-1, 0, 1]},
    }
    across = axis(
        "character read",
        tickvals=list(range(len(characters))),
        ticktext=[in_chart(c) for c in characters],
        tickangle=0,
        showgrid=False,
    )
    rows = list(range(0, len(units), 1 if len(units) <= 12 else 3))
    up = axis(
        "hidden unit",
        tickvals=rows,
        ticktext=[str(units[row] + 1) for row in rows],
        autorange="reversed",
        showgrid=False,
    )
    return figure([trace], [(f"The state H: {len(units)} of its {H.shape[1]} units", across, up)])


def learning(history: list["Check"], best: "Check | None", clip: float, stacked: bool) -> Spec:
    steps = [check.step for check in history]
    data = [
        line(steps, [check.training_loss for check in history], ORANGE, "training"),
        line(steps, [check.gradient_norm for check in history], GOLD, panel=2),
        line([0, max(steps, default=1)], [clip, clip], GREY, "clipped above", 2, dash="dash", width=1.5),
    ]
    if best is not None and best.held_out_loss is not None:
        data.insert(1, line(steps, [check.held_out_loss for check in history], BLUE, "held out"))
        data.insert(2, dots([best.step], [best.held_out_loss], PINK, "weights kept", size=14, symbol="star"))
    panels = [
        ("Loss", axis("step"), axis("nats per character", rangemode="tozero")),
        ("Longest gradient", axis("step"), axis("norm", rangemode="tozero")),
    ]
    return figure(data, panels, stacked)
