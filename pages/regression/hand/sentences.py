"""What By hand says about the present line."""

import numpy as np

from core.i18n import _, ngettext

from ...widgets.numerals import fixed, number, percent
from .scene import HORIZON, Scene


def task(scene: Scene) -> str:
    if scene.is_squared and scene.settings.detail != "errors":
        return _("Drag the line to shrink the squares")
    return _("Drag the line to shorten the sticks")


def total(scene: Scene) -> str:
    fields = {"total": number(scene.penalties.sum()), "points": len(scene.errors)}
    if scene.is_squared:
        return _("J = total area {total} ÷ (2 × {points} points)", **fields)
    return _("J = total length {total} ÷ {points} points", **fields)


def what_to_notice(scene: Scene) -> list[str]:
    if scene.settings.detail == "errors":
        return [
            _(
                "Each stick is an error: how far the line misses one point. The longest is {error}.",
                error=fixed(np.abs(scene.errors).max()),
            )
        ]
    if scene.is_squared or scene.settings.detail != "bowl":
        return [_verdict(scene)]
    if scene.is_best:
        return [
            _(
                "No line does better. This bowl has creases, where its slope jumps past zero, so no formula "
                "finds the bottom. Solve tries every line through two points."
            )
        ]
    slopes = {loss: fixed(scene.best_under(loss)[1]) for loss in ("absolute", "squared")}
    return [
        _(
            "Pull one point far up or down, and watch the dashed lines. The best slope is now {absolute} "
            "for absolute errors, and {squared} for squared ones.",
            **slopes,
        )
    ]


def _verdict(scene: Scene) -> str:
    if scene.is_best and scene.is_squared:
        return _(
            "No line does better. The normal equation, θ = (XᵀX)⁻¹Xᵀy, finds this one without a single step. "
            "Now drag a point."
        )
    if scene.is_best:
        return _("No line does better.")
    if is_well_fitted(scene):
        gap = number(scene.cost - scene.fit.best_cost, 2)
        return _("You have fitted a line. Its cost is only {gap} above the best possible.", gap=gap)
    return _(
        "The gap from a point to the line is its error, or residual. The worst makes {share} of your cost.",
        share=percent(scene.penalties.max() / scene.penalties.sum()),
    )


def is_well_fitted(scene: Scene) -> bool:
    """As near as a steady hand gets."""
    return scene.cost <= 1.05 * scene.fit.best_cost + 0.002


def forecast(scene: Scene) -> str:
    """Where the dotted path leads."""
    if scene.is_squared and scene.settings.alpha >= scene.fit.largest_rate:
        return _(
            "Too large: from α = {limit} up, steps overshoot and descent cannot settle.",
            limit=number(scene.fit.largest_rate, 3),
        )
    if scene.arrival == 0:
        return _("Your line is at the bottom, or very nearly.")
    if scene.arrival is None:
        return _("At this α, {steps} steps do not reach the bottom.", steps=HORIZON)
    return ngettext(
        "At this α, the dotted path is near the bottom after {count} step.",
        "At this α, the dotted path is near the bottom after {count} steps.",
        scene.arrival,
    )
