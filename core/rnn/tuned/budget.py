"""Turn a time into a size and a number of steps, by timing a few steps that are thrown away."""

from collections.abc import Generator
from time import thread_time  # stands still while other runs and other programs have their turn

from ..plan import DEFAULT_SECONDS, Plan, RnnSettings, Split
from .learner import Learner

TRIAL_SECONDS = 0.2
FOR_STEPS = 0.94  # of the time; the rest goes into measuring the held-out loss


def plan_within_time(split: Split, settings: RnnSettings) -> Generator[None, None, Plan]:
    """It yields after each trial step."""
    plan, seconds = Plan.suiting(split, settings), settings.seconds or DEFAULT_SECONDS
    trial = min(TRIAL_SECONDS, seconds / 20)
    pace, spent = yield from _time_steps(Learner(split, settings, plan), trial)
    smaller = plan.shrunk_for(FOR_STEPS * seconds / pace)
    if settings.hidden is None and smaller != plan:
        plan, seconds = smaller, seconds - spent
        pace, spent = yield from _time_steps(Learner(split, settings, plan), trial)
    return plan.stopping_at(FOR_STEPS * (seconds - spent) / pace)


def _time_steps(learner: Learner, seconds: float) -> Generator[None, None, tuple[float, float]]:
    """The seconds that one step takes, and that finding out took."""
    times: list[float] = []
    while sum(times[1:]) < seconds:  # the first step also allocates, so it does not count
        began = thread_time()
        learner.update()
        times.append(thread_time() - began)
        yield
    return sum(times[1:]) / len(times[1:]), sum(times)
