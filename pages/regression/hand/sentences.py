"""What By hand says about the present line."""

import math

import numpy as np

from core.i18n import _, ngettext

from ...widgets.numerals import fixed, number, percent
from .board import ends
from .scene import HORIZON, Scene
from .settings import FIRST_LINE


def amount(value: float) -> str:
    return fixed(round(value, 3) + 0.0, 3) if abs(value) < 100 else number(value)


def task(scene: Scene) -> str:
    if scene.is_squared and scene.settings.detail != "errors":
        return _("Drag the line to shrink the squares")
    return _("Drag the line to shorten the sticks")


def total(scene: Scene) -> str:
    fields = {"total": number(round(scene.penalties.sum(), 4)), "points": len(scene.errors)}
    if scene.is_squared:
        return _("J = total area {total} ÷ (2 × {points} points)", **fields)
    return _("J = total length {total} ÷ {points} points", **fields)


def what_to_notice(scene: Scene) -> list[str]:
    if scene.settings.detail == "errors":
        sentence = _(
            "Each stick is an error: how far the line misses one point. The longest is {error}.",
            error=fixed(np.abs(scene.errors).max()),
        )
        return [sentence]
    if scene.is_best:
        return [_why_best(scene)]
    if scene.last_start is not None:
        return [_after_a_step(scene, scene.fit.cost(scene.last_start))]
    if not scene.is_squared and scene.settings.detail == "bowl":
        sentence = _(
            "Pull one point far up or down, and watch the dashed lines. The best slope is now {absolute} "
            "for absolute errors, and {squared} for squared ones.",
            absolute=fixed(scene.best_under("absolute")[1]),
            squared=fixed(scene.best_under("squared")[1]),
        )
        return [sentence]
    if is_well_fitted(scene):
        gap = math.ceil(1000 * (scene.cost - scene.fit.best_cost)) / 1000
        return [_("You have fitted a line! Its cost is within {gap:.3f} of the best possible.", gap=gap)]
    share = percent(scene.penalties.max() / scene.penalties.sum())
    worst = _("The largest error makes {share} of your cost.", share=share)
    if not scene.is_squared:
        return [worst]
    if scene.settings.line == FIRST_LINE:
        sentence = _(
            "The line guesses y from x. Each square stands on one miss, called an error or residual. "
            "The smaller the squares, the better the line."
        )
        return [sentence]
    return [worst, _hint(scene)]


def _why_best(scene: Scene) -> str:
    if scene.settings.detail != "bowl":
        return _("No line does better.")
    if scene.is_squared:
        return _(
            "No line does better. The normal equation, θ = (XᵀX)⁻¹Xᵀy, finds this one without a single step. "
            "Now drag a point."
        )
    return _(
        "No line does better. This bowl has creases, where its slope jumps past zero, so no formula "
        "finds the bottom. Solve tries every line through two points."
    )


def _after_a_step(scene: Scene, before: float) -> str:
    costs = {"before": amount(before), "after": amount(scene.cost)}
    if scene.fit.is_close(scene.theta):
        return _("Gradient descent has brought the line to the bottom of the bowl, or very nearly.")
    if scene.cost > before:
        return _("That step overshot: the cost rose from {before} to {after}. Try a smaller α.", **costs)
    return _("That step of gradient descent took the cost from {before} to {after}.", **costs)


def _hint(scene: Scene) -> str:
    """Which handle can take the most off the squared error while the other stays, and which way."""
    (left, _left_height), (right, _right_height) = ends(scene.settings.line)
    x = scene.fit.X[:, 1]
    # Raising an end raises the line at each point in proportion to its distance from the other end.
    on_left, on_right = (lift @ scene.errors / np.linalg.norm(lift) for lift in (right - x, x - left))
    if abs(on_left) > abs(on_right):
        return _("Try lowering the left end.") if on_left > 0 else _("Try raising the left end.")
    return _("Try lowering the right end.") if on_right > 0 else _("Try raising the right end.")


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
