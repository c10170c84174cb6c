"""What there is to say about a run of descent, and about the rows behind a fit."""

from collections.abc import Sequence

import numpy as np

from core.i18n import _, ngettext
from core.regression.descent import BATCH_SIZES, Run
from core.regression.solve import Fit
from core.textbook.gradient_descent import FADE

from ..widgets.numerals import number
from .figures.style import METHOD_NAMES

ENDINGS = {
    "converged": _("arrived"),
    "diverged": _("diverged"),
    "bouncing": _("bouncing"),
    "unfinished": _("out of steps"),
}
SLICE = _("The contours are a slice, with the other coefficients at their best. The path is a shadow on it.")


def schedule(run: Run) -> str:
    """α at step t."""
    if run.method in BATCH_SIZES:
        return f"{number(run.rate)} / (1 + t/{FADE})"
    return number(run.rate)


def steps_and_ending(run: Run) -> str:
    return _("{steps:,}, {ending}", steps=run.steps, ending=ENDINGS[run.status])


def cost_at(run: Run, step: int) -> float:
    return float(run.bowl.cost(run.path[min(step, run.steps)]))


def on_the_way(runs: Sequence[Run], step: int) -> str:
    leader = min(runs, key=lambda run: cost_at(run, step))
    costs = {"cost": number(cost_at(leader, step)), "best": number(leader.bowl.fit.cost)}
    if step == 0:
        return _("Before the first step, the cost J is {cost}. The lowest possible is {best}.", **costs)
    if len(runs) == 1:
        return ngettext(
            "After {count:,} step, J has gone from {first} to {cost}. The lowest possible is {best}.",
            "After {count:,} steps, J has gone from {first} to {cost}. The lowest possible is {best}.",
            step,
            first=number(cost_at(leader, 0)),
            **costs,
        )
    return ngettext(
        "After {count:,} step, no method is below {method}, at J = {cost}. The lowest possible is {best}.",
        "After {count:,} steps, no method is below {method}, at J = {cost}. The lowest possible is {best}.",
        step,
        method=METHOD_NAMES[leader.method],
        **costs,
    )


def at_the_end(runs: Sequence[Run]) -> list[str]:
    if len(runs) == 1:
        return verdict(runs[0])
    arrived = [run for run in runs if run.status == "converged"]
    failed = [sentence for run in runs if run.status in ("diverged", "bouncing") for sentence in verdict(run)]
    if not arrived:
        return [_("No method has arrived."), *failed[:2]]
    first = min(arrived, key=lambda run: run.steps)
    winner = ngettext(
        "The quickest run, by {method}, arrived after {count:,} step.",
        "The quickest run, by {method}, arrived after {count:,} steps.",
        first.steps,
        method=METHOD_NAMES[first.method],
    )
    said = [winner, *failed[:2]]
    if any(run.status == "unfinished" and run.steps < first.steps for run in runs):
        said.append(_("Others were stopped before then: raise Most steps to let them go on."))
    if any(map(_ended_elsewhere, arrived)):
        said.append(VALLEY)
    return said


VALLEY = _(
    "The bottom is a flat valley: what one coefficient gives up, another makes good. "
    "Every θ along it predicts the same for these rows, so all fit equally well."
)


def verdict(run: Run) -> list[str]:
    fields = {"method": METHOD_NAMES[run.method], "rate": schedule(run)}
    if run.status == "converged" and _ended_elsewhere(run):
        elsewhere = ngettext(
            "After {count:,} step, {method} has the lowest cost, but not the normal equation's θ.",
            "After {count:,} steps, {method} has the lowest cost, but not the normal equation's θ.",
            run.steps,
            **fields,
        )
        return [elsewhere, VALLEY]
    if run.status == "converged":
        arrived = ngettext(
            "After {count:,} step at α = {rate}, {method} stands on the normal equation's answer.",
            "After {count:,} steps at α = {rate}, {method} stands on the normal equation's answer.",
            run.steps,
            **fields,
        )
        return [arrived]
    if run.status == "bouncing":
        return [
            _(
                "α = {rate} is exactly the limit for {method}, which bounces from wall to wall for ever.",
                **fields,
            )
        ]
    if run.status == "diverged" and run.limit is not None:
        diverges = _(
            "At α = {rate}, {method} overshoots further and further. Its limit on this data is α = {limit}.",
            limit=number(run.limit),
            **fields,
        )
        return [diverges]
    if run.status == "diverged":
        return [_("At α = {rate}, {method} overshot so far that it was stopped. Try a smaller α.", **fields)]
    unfinished = ngettext(
        "After {count:,} step, {method} has not settled: J is {cost}, and the lowest possible is {best}.",
        "After {count:,} steps, {method} has not settled: J is {cost}, and the lowest possible is {best}.",
        run.steps,
        cost=number(cost_at(run, run.steps), 6),
        best=number(run.bowl.fit.cost, 6),
        **fields,
    )
    return [unfinished, *_why_unfinished(run)]


def _why_unfinished(run: Run) -> list[str]:
    if run.method in BATCH_SIZES:
        return [_("Each step sees only a random part of the data, so the path jitters.")]
    if run.method != "batch":
        return []
    needed = run.bowl.predicted_steps(run.rate, run.path[0])
    if needed > 1e9:
        reason = _("At α = {rate} it could need billions of steps or more.", rate=number(run.rate))
    else:
        reason = _("At α = {rate} it needs up to {steps:,} steps.", rate=number(run.rate), steps=needed)
    if run.bowl.condition_number < 300:
        return [reason]
    if run.bowl.standardised:
        return [reason, _("Even standardised, this bowl is a long, narrow gully.")]
    return [reason, _("This bowl is a long, narrow gully: try standardising the features.")]


def _ended_elsewhere(run: Run) -> bool:
    fit = run.bowl.fit
    if fit.ridge or not fit.redundant:
        return False
    return not np.allclose(run.theta, fit.theta, rtol=1e-4, atol=1e-6 * np.abs(fit.theta).max())


def rows_in_use(fit: Fit, drawn: int) -> list[str]:
    sentences: list[str] = [_("The fit uses {rows:,} rows.", rows=fit.rows_used)]
    if drawn < fit.rows_used:
        sentences.append(_("The picture shows a random {rows:,} of them.", rows=drawn))
    blank = len(fit.design.target.source.values) - fit.rows_used - len(fit.design.held_out)
    if blank:
        sentences.append(
            ngettext(
                "{count:,} row with a blank in a chosen column is left out.",
                "{count:,} rows with a blank in a chosen column are left out.",
                blank,
            )
        )
    return sentences
