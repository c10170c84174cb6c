"""The character RNN lab's charts."""

from typing import TYPE_CHECKING

from ..common.charts.figure import Axis, Figure, Panel
from ..common.charts.series import STAR, dots, line
from ..common.palette import BLUE, GOLD, GREY, ORANGE, PINK

if TYPE_CHECKING:
    from core.rnn.training import Check


def learning(history: list["Check"], best: "Check | None", clip: float) -> Figure:
    steps = [check.step for check in history]
    series = [line(steps, [check.training_loss for check in history], ORANGE, "training")]
    if best is not None and best.held_out_loss is not None:
        series += [
            line(steps, [check.held_out_loss for check in history], BLUE, "held out"),
            dots([best.step], [best.held_out_loss], PINK, "weights kept", size=17, symbol=STAR).styled(
                tooltip={"show": False}
            ),
        ]
    series += [
        line(steps, [check.gradient_norm for check in history], GOLD, "gradient", 1),
        line([0, max(steps, default=1)], [clip, clip], GREY, "clipped above", 1, 1.5, "dashed").styled(
            tooltip={"show": False}
        ),
    ]
    along = Axis("step", (0, max(steps, default=1) * 1.03), whole=True)
    panels = [
        Panel("Loss", along, Axis("nats per character", from_zero=True), curves=True),
        Panel("Longest gradient", along, Axis("norm", from_zero=True), curves=True),
    ]
    return Figure(series, panels)
