"""What a run leaves besides its weights: the learning curves, and what can be read from them."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """One point of the learning curves. Losses are in nats per character."""

    step: int
    training_loss: float  # the mean since the last check
    held_out_loss: float | None
    gradient_length: float  # the longest since the last check, before clipping


@dataclass(frozen=True)
class Curves:
    """Plain, finite numbers, so that they can be saved as JSON."""

    cell: str
    alphabet: int  # distinct characters
    hidden: int
    steps: int  # as planned
    checks: tuple[Check, ...] = ()
    kept_step: int = 0  # whose weights are the result
    overflowed_at: int | None = None  # the step by which the numbers had stopped being finite
    clipped_steps: int = 0
    held_out_loss: float | None = None  # of the kept weights, on the full check; None until the end

    @property
    def kept(self) -> Check:
        return next(check for check in self.checks if check.step == self.kept_step)

    @property
    def blind_loss(self) -> float:
        """The loss of giving every character the same chance."""
        return math.log(self.alphabet)

    @property
    def explosion(self) -> Check | None:
        """The first check at which training did more than twice as badly as blind guessing."""
        return next(
            (check for check in self.checks if check.training_loss > 2 * self.blind_loss + 0.01), None
        )

    @property
    def exploded(self) -> bool:
        return self.explosion is not None or self.overflowed_at is not None

    @property
    def memorised(self) -> bool:
        """Whether the held-out loss rose after its best, while the training loss went on falling."""
        kept, last = self.kept, self.checks[-1]
        if self.exploded or kept.held_out_loss is None or last.held_out_loss is None:
            return False
        rose = last.held_out_loss > 1.03 * kept.held_out_loss + 0.01
        return rose and last.training_loss < min(kept.training_loss, kept.held_out_loss)


def perplexity(loss: float) -> float:
    """e to the loss. Past 700 nats that is more than a float can hold."""
    return math.exp(loss) if loss < 700 else math.inf
