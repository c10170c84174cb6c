"""What to train, and the sizes that suit a given text."""

from dataclasses import dataclass, replace

import numpy as np

from .. import limits
from ..errors import InputError, require_choice, require_range
from .alphabet import Alphabet, normalise
from .cells import STEPS

DEFAULT_SECONDS = 15.0
FEWEST_STEPS = 450  # with fewer, a smaller network that takes more of them learns better
SMALLEST_HIDDEN = 64
TOO_SHORT_TO_SPLIT = 200  # characters


@dataclass(frozen=True)
class RnnSettings:
    """Give `seconds` or `steps`. Sizes left as None are chosen to suit the text and the time."""

    cell: str = "lstm"
    seconds: float | None = None
    steps: int | None = None
    seed: int = 0
    hidden: int | None = None
    batch: int | None = None
    window: int = 32  # how many steps back the gradient flows
    rate: float = 1.0  # a multiple of the tuned learning rates
    dropout: float | None = None
    clip: float = 1.0  # the longest gradient that is applied as it is
    held_out: float = 0.1  # the share at the end of the text that is never trained on
    bfloat16: bool = True  # used only where the processor does it natively

    def __post_init__(self) -> None:
        require_choice("cell", self.cell, STEPS)
        if self.seconds is not None and self.steps is not None:
            raise InputError("Give either seconds or steps, not both.")
        bounds: dict[str, tuple[float, float]] = {
            "seconds": (0.01, 86_400.0), "steps": (1, 10**8), "seed": (0, 2**63 - 1),
            "hidden": (1, limits.HIDDEN_UNITS), "batch": (1, 512), "window": (1, 256),
            "rate": (0.001, 100.0), "dropout": (0.0, 0.9), "clip": (0.001, 1000.0),
            "held_out": (0.0, 0.5),
        }  # fmt: skip
        for name, (low, high) in bounds.items():
            if (value := getattr(self, name)) is not None:
                require_range(name, value, low, high)


@dataclass(frozen=True, eq=False)
class Split:
    """A text as numbers, with its end set aside."""

    text: str  # the part that is trained on
    alphabet: Alphabet
    training: np.ndarray
    held_out: np.ndarray  # empty when the text is too short to spare any

    @classmethod
    def of(cls, text: str, held_out: float = 0.1) -> "Split":
        if len(text) > limits.RNN_CHARACTERS:
            raise InputError(
                f"This text has {len(text):,} characters and the limit is "
                f"{limits.RNN_CHARACTERS:,}. Train on a part of it."
            )
        text = normalise(text)
        if len(text.strip()) < 2:
            raise InputError("This text is empty or one character long. Give at least two.")
        alphabet = Alphabet.of(text)
        if len(alphabet) > limits.ALPHABET:
            raise InputError(
                f"This text has {len(alphabet):,} distinct characters and the limit is "
                f"{limits.ALPHABET:,}. Check that it is really text."
            )
        cut = int(len(text) * (1 - held_out))
        if len(text) < TOO_SHORT_TO_SPLIT or len(text) - cut < 2:
            cut = len(text)
        line_end = "\n" if "\n" in text else ""  # as in CharacterModel.start_state
        training, rest = alphabet.encode(line_end + text[:cut]), alphabet.encode(text[cut:])
        return cls(text[:cut], alphabet, training, rest)


def opening(text: str) -> str:
    """The first few characters of a text, to prompt a model with."""
    line = text[:1000].strip().split("\n")[0]
    return line[: min(12, (len(line) + 1) // 2)]


@dataclass(frozen=True)
class Plan:
    hidden: int
    embedding: int
    batch: int
    window: int
    dropout_per_pass: float  # dropout grows as the same text is read again and again
    enough_steps: int  # a timed run ends here, because more would go into memorising
    note: str  # what was shrunk to fit, if anything

    @classmethod
    def suiting(cls, split: Split, settings: RnnSettings) -> "Plan":
        pairs = len(split.training) - 1
        whole = len(split.held_out) == 0 and pairs <= TOO_SHORT_TO_SPLIT
        window = pairs if whole else min(settings.window, pairs)
        hidden = settings.hidden or (SMALLEST_HIDDEN if pairs < 5_000 else 128 if pairs < 100_000 else 256)
        # Aim at 64 or more updates for each pass over the text.
        large_alphabet = len(split.alphabet) > 500  # each character is rarer, so it overfits sooner
        batch = int(np.clip(pairs // (64 * window), 8, 32 if large_alphabet else 64))
        batch = 1 if whole else settings.batch or batch
        note = ""
        if pairs < 100_000:
            note = (
                f"The text is short ({len(split.text):,} characters to learn from), so the settings "
                f"were shrunk to fit: {hidden} hidden units, batches of {batch} × {window} characters"
                f"{'' if len(split.held_out) else ', and nothing held out'}."
            )
        return cls(
            hidden=hidden,
            embedding=96 if large_alphabet else 32,
            batch=batch,
            window=window,
            dropout_per_pass=0.0 if whole else 0.15 if large_alphabet else min(0.1, 1e4 / pairs),
            enough_steps=max(400, (8 if large_alphabet else 20) * pairs // (batch * window)),
            note=note,
        )

    def within(self, steps: float) -> "Plan":
        """Shrunk, if there is time for only so many steps at this size. Time goes roughly with size."""
        hidden = max(SMALLEST_HIDDEN, 32 * round(self.hidden * steps / FEWEST_STEPS / 32))
        if hidden >= self.hidden:
            return self
        note = (
            f"To learn the most in this time on this computer, the network has {hidden} hidden units. "
            f"With more time it would have {self.hidden}."
        )
        return replace(self, hidden=hidden, note=note)
