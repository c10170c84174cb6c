"""What to train, and the sizes that suit a given text."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from .. import limits
from ..errors import InputError, require_choice, require_range
from ..i18n import _
from .alphabet import UNKNOWN, Alphabet, normalise
from .cells import STEPS
from .lanes import scoring_lanes

DEFAULT_SECONDS = 15.0
FEWEST_STEPS = 10  # however short the time is
GOOD_STEPS = 450  # with fewer, a smaller network that takes more of them learns better
SMALLEST_HIDDEN = 64
TOO_SHORT_TO_SPLIT = 200  # characters
LARGE_ALPHABET = 500
PIECE = 1_000_000  # characters that are worked on at once, which bounds the memory
CONTEST_HIDDEN, CONTEST_BATCH = 128, 32
QUICK_CHECK, FULL_CHECK = 5_000, 150_000  # held-out characters: for the curves, and for the final figure
T = TypeVar("T")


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
    optimiser: str = "tuned"  # Muon and AdamW; "sgd" is the textbook's plain gradient descent
    rate: float = 1.0  # a multiple of the tuned learning rates; for "sgd", α itself
    dropout: float | None = None
    clip: float = 1.0  # the longest gradient that is applied as it is; 0 switches clipping off
    held_out: float = 0.1  # the share at the end of the text that is never trained on

    def __post_init__(self) -> None:
        require_choice("cell", self.cell, STEPS)
        require_choice("optimiser", self.optimiser, ("tuned", "sgd"))
        if self.seconds is not None and self.steps is not None:
            raise InputError(_("Give either seconds or steps, not both."))
        bounds: dict[str, tuple[float, float]] = {
            "seconds": (0.01, 86_400.0), "steps": (1, 10**8), "seed": (0, 2**63 - 1),
            "hidden": (1, limits.HIDDEN_UNITS), "batch": (1, 512), "window": (1, 256),
            "rate": (0.001, 100.0), "dropout": (0.0, 0.9), "clip": (0.0, 1000.0),
            "held_out": (0.0, 0.5),
        }  # fmt: skip
        for name, (low, high) in bounds.items():
            if (value := getattr(self, name)) is not None:
                require_range(name, value, low, high)
                object.__setattr__(self, name, type(low)(value))  # 100.0 steps are 100


def require_trainable(text: str) -> None:
    """Refuse a text that no network can be trained on. It is quick, and needs no torch."""
    _to_the_end(_prepared(text))


def _to_the_end(steps: Generator[None, None, T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def _pieces(text: str) -> Iterator[str]:
    return (text[start : start + PIECE] for start in range(0, len(text), PIECE))


def _prepared(text: str) -> Generator[None, None, tuple[str, Alphabet]]:
    if len(text) > limits.RNN_CHARACTERS:
        raise InputError(
            _(
                "This text has {length:,} characters and the limit is {limit:,}. Train on a part of it.",
                length=len(text),
                limit=limits.RNN_CHARACTERS,
            )
        )
    text = normalise(text)
    if len(text.strip()) < 2:
        raise InputError(_("This text is empty or one character long. Give at least two."))
    seen = ""
    for piece in _pieces(text):
        yield
        seen += Alphabet.of(piece).characters
    alphabet = Alphabet.of(seen)
    if len(alphabet) > limits.ALPHABET:
        raise InputError(
            _(
                "This text has {distinct:,} distinct characters and the limit is {limit:,}. "
                "Check that it is really text.",
                distinct=len(alphabet),
                limit=limits.ALPHABET,
            )
        )
    return text, alphabet


@dataclass(frozen=True, eq=False)
class Split:
    """A text as numbers, with its end set aside."""

    text: str  # the part that is trained on
    alphabet: Alphabet
    training: np.ndarray
    held_out: np.ndarray  # empty when the text is too short to spare any

    @classmethod
    def of(cls, text: str, held_out: float = 0.1) -> "Split":
        return _to_the_end(cls.in_steps(text, held_out))

    @classmethod
    def in_steps(cls, text: str, held_out: float = 0.1) -> Generator[None, None, "Split"]:
        """It yields after each piece, so that a long text holds up nobody else's run."""
        text, alphabet = yield from _prepared(text)
        cut = int(len(text) * (1 - held_out))
        if len(text) < TOO_SHORT_TO_SPLIT or len(text) - cut < 2:
            cut = len(text)
        line_end = "\n" if "\n" in text else ""  # as in CharacterModel.start_state
        ids = []
        for piece in _pieces(line_end + text):
            yield
            ids.append(alphabet.encode(piece).astype(np.int16))
        return cls(text[:cut], alphabet, *np.split(np.concatenate(ids), [len(line_end) + cut]))

    @property
    def length(self) -> int:
        return len(self.text) + len(self.held_out)

    def lanes(self, most: int = FULL_CHECK) -> tuple[np.ndarray, np.ndarray]:
        """Inputs and labels, each (steps, lanes): about `most` characters from all over the held-out text."""
        inputs, labels = self._lanes_of_places(most)
        return self.held_out[inputs], np.where(labels == UNKNOWN, UNKNOWN, self.held_out[labels])

    def scored_places(self) -> np.ndarray:
        """Where in the held-out text the labels of `lanes()` stand, so that counting can take that test."""
        labels = self._lanes_of_places(FULL_CHECK)[1]
        return labels[labels != UNKNOWN]

    def _lanes_of_places(self, most: int) -> tuple[np.ndarray, np.ndarray]:
        size = len(self.held_out)
        most = most * 2_000 // max(2_000, len(self.alphabet))  # a large alphabet is slow to score
        length = int(np.clip(min(most, size) // 32, 128, 2048))
        inputs, labels = scoring_lanes(np.arange(size), length, run_up=min(64, length // 4))
        stride = math.ceil(size / most)
        return inputs[:, ::stride].copy(), labels[:, ::stride].copy()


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
    steps: int

    @classmethod
    def suiting(cls, split: Split, settings: RnnSettings) -> "Plan":
        """For a timed run, the most that the text can use: more would go into memorising it."""
        pairs = len(split.training) - 1
        whole = len(split.held_out) == 0 and pairs <= TOO_SHORT_TO_SPLIT
        window = pairs if whole else min(settings.window, pairs)
        hidden = settings.hidden or (SMALLEST_HIDDEN if pairs < 5_000 else 128 if pairs < 100_000 else 256)
        if len(split.alphabet) > LARGE_ALPHABET:  # each character is rarer, so it overfits sooner
            embedding, largest_batch, passes, dropout_per_pass = 96, 32, 8, 0.15
        else:
            embedding, largest_batch, passes, dropout_per_pass = 32, 64, 20, min(0.1, 1e4 / pairs)
        # Aim at 64 or more updates for each pass over the text.
        batch = settings.batch or int(np.clip(pairs // (64 * window), 8, largest_batch))
        if whole:
            batch, dropout_per_pass = 1, 0.0
        steps = settings.steps or max(400, passes * pairs // (batch * window))
        return cls(hidden, embedding, batch, window, dropout_per_pass, steps)

    def shrunk_for(self, affordable: float) -> "Plan":
        """Smaller, if there is time for only so many steps at this size. Time goes roughly with size."""
        hidden = max(SMALLEST_HIDDEN, 32 * round(self.hidden * affordable / GOOD_STEPS / 32))
        return replace(self, hidden=min(hidden, self.hidden))

    def stopping_at(self, affordable: float) -> "Plan":
        """With as many steps as there is time for, in whole tens."""
        return replace(self, steps=max(FEWEST_STEPS, 10 * round(min(affordable, self.steps) / 10)))
