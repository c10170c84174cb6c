"""Turn a time into a number of steps, from the pace of a run's first steps."""

from dataclasses import dataclass, field
from statistics import fmean

TRIAL_SECONDS = 0.2
FOR_STEPS = 0.94  # of the time; the rest goes into measuring the held-out loss
# The steps of a trial must be the ones that a run of the final length would have begun with. So they come
# before the learning rate starts to fall, and before the spacing of the checks depends on the length.
MOST_TRIAL_STEPS, LARGEST_TRIAL_SHARE = 24, 0.25


@dataclass
class Trial:
    seconds: float  # for the whole run
    times: list[float] = field(default_factory=list)  # of each step so far

    @property
    def is_over(self) -> bool:
        enough = min(TRIAL_SECONDS, self.seconds / 20)
        return len(self.times) >= MOST_TRIAL_STEPS or sum(self.times[1:]) > max(enough, 0.0)

    @property
    def affordable(self) -> float:
        """How many steps there is time for. The first also allocates, so it counts only while it is alone."""
        pace = max(fmean(self.times[1:] or self.times), 1e-6)  # Windows' clock ticks only every 16 ms
        return max(FOR_STEPS * self.seconds / pace, len(self.times) / LARGEST_TRIAL_SHARE)
