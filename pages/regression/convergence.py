"""Why it converges: the bowl's eigenvalues decide the safe rate and the number of steps."""

from core.regression.bowl import Bowl
from core.regression.descent import Run, descend

from ..common.listing import show_the_code
from ..common.numerals import number
from ..common.theme import chart
from ..common.visitor import remember
from ..common.words import figures, notice, small
from . import experiment
from .compare import verdict
from .figures import convergence

TRIAL_STEPS = 3_000


def show() -> None:
    run = experiment.batch_run()
    bowl, other = run.bowl, experiment.bowl(not run.bowl.standardised)
    flattest, steepest = bowl.extremes
    predicted = bowl.predicted_steps(run.rate)
    actual = f"{run.steps:,}" if run.status == "converged" else run.status
    figures(
        {
            "Eigenvalues λ of XᵀX/m": f"{number(flattest, 3)} … {number(steepest, 3)}",
            "Condition number κ": number(bowl.condition_number, 3),
            "Largest stable α = 2/λmax": number(bowl.largest_stable_rate, 3),
            "Best α = 2/(λmin + λmax)": number(bowl.best_rate, 3),
            "Steps: predicted, actual": f"{number(predicted)}, {actual}",
        }
    )
    beside = remember("other run", other, lambda: descend(other, steps=1_000))
    raw, scaled = (beside, run) if bowl.standardised else (run, beside)
    trials = remember("trials", bowl, lambda: _trials(bowl))
    figure = convergence(raw, scaled, run, trials, experiment.slice_axes())
    chart(figure, "The contours before and after standardising, and the steps that each rate needs", "short")
    rounding = (
        f"Standardising takes κ = λmax/λmin from {number(raw.bowl.condition_number, 3)} to "
        f"{number(scaled.bowl.condition_number, 3)}. The rounder the contours, the fewer the steps."
    )
    notice(rounding if run.status == "converged" else verdict(run))
    values = ", ".join(number(value, 3) for value in bowl.eigenvalues[:30]) + ", …" * (
        len(bowl.eigenvalues) > 30
    )
    flat = len(bowl.b) - len(bowl.eigenvalues)
    small(
        f"Each step multiplies the error along an eigenvector by 1 − αλ. The eigenvalues: {values}"
        + f", and {flat} of zero, along which descent never moves" * bool(flat)
        + ". Arriving means that 10⁻⁸ of the distance is left."
    )
    show_the_code(Bowl.predicted_steps, Bowl.__init__)


def _trials(bowl: Bowl) -> list[Run]:
    rates = [share * bowl.largest_stable_rate for share in (0.05, 0.2, 0.35, 0.65, 0.8, 0.95)] + [
        bowl.best_rate
    ]
    return [
        descend(bowl, rate=rate, steps=TRIAL_STEPS)
        for rate in rates
        if bowl.predicted_steps(rate) <= TRIAL_STEPS
    ]
