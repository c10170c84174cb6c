"""A trained character model: it reads, predicts, scores and writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..errors import InputError, require_range
from ..i18n import _
from ..textbook import gated_cells, rnn
from ..textbook.gated_cells import Forced
from ..textbook.rnn import State, Weights
from ..textbook.sampling import generate
from .alphabet import UNKNOWN, Alphabet, normalise
from .cells import STEPS, carried
from .lanes import scoring_lanes
from .sampling import Sampling


@dataclass(frozen=True, eq=False)
class CharacterModel:
    cell: str
    alphabet: Alphabet
    weights: Weights
    held_out_loss: float | None = None  # nats per character
    credit: str = ""
    prefix: str = ""  # a fitting start, to show the model off
    distinct_words: int | None = None  # in the text that it learned from

    def __post_init__(self) -> None:
        for weight in self.weights.values():
            weight.setflags(write=False)  # visitors share the bundled models

    @property
    def hidden_units(self) -> int:
        return len(self.weights["W_hq"])

    @property
    def parameter_count(self) -> int:
        return sum(weight.size for weight in self.weights.values())

    @property
    def blank_state(self) -> State:
        return {part: np.zeros(self.hidden_units, np.float32) for part in carried(self.cell)}

    @cached_property
    def start_state(self) -> State:
        """H₀. A text starts as a line does, so a model that knows line ends has just read one."""
        (line_end,) = self.alphabet.encode("\n")
        return self.blank_state if line_end == UNKNOWN else self.step(line_end, self.blank_state)

    def inputs(self, ids: np.ndarray | int) -> np.ndarray:
        """X_t. A character that the model never saw has X_t = 0."""
        if "E" in self.weights:
            return gated_cells.embed(self.weights["E"], ids)
        return rnn.one_hot(ids, len(self.alphabet))

    def step(self, ids: np.ndarray | int, state: State) -> State:
        return STEPS[self.cell](self.weights, self.inputs(ids), state)

    def scores(self, H: np.ndarray) -> np.ndarray:
        return rnn.output(self.weights, H)

    def walk(self, ids: np.ndarray, state: State, forced: Forced = None) -> Iterator[State]:
        """The state after each character. `forced` holds gates at fixed values all the way."""
        step = partial(STEPS[self.cell], forced=forced) if forced else STEPS[self.cell]
        return rnn.unroll(step, self.weights, map(self.inputs, ids), state)

    def state_after(self, text: str, start: State | None = None, forced: Forced = None) -> State:
        state = start or self.start_state
        for later in self.walk(self.alphabet.encode(normalise(text)), state, forced):
            state = later
        return state

    def next_probabilities(
        self, prefix: str, *, temperature: float = 1.0, top_k: int = 0, top_p: float = 1.0
    ) -> dict[str, float]:
        """The probability of every character of the alphabet, the most likely first."""
        scores = self.scores(self.state_after(prefix)["H"])
        p = Sampling(temperature, top_k, top_p).probabilities(scores)
        return {self.alphabet.characters[i]: float(p[i]) for i in np.argsort(-p, kind="stable")}

    def loss(self, text: str) -> float:
        """Mean −ln p(next character) in nats, over the known characters after the first."""
        ids = self.alphabet.encode(normalise(text))
        if not (ids[1:] != UNKNOWN).any():
            raise InputError(_("Give a text of at least two characters that this model knows."))
        inputs, labels = scoring_lanes(ids, length=max(2048, len(ids) // 256), run_up=256)
        start = {name: np.tile(part, (inputs.shape[1], 1)) for name, part in self.start_state.items()}
        total = 0.0
        for state, label in zip(self.walk(inputs, start), labels, strict=True):
            total += float(rnn.cross_entropy(self.scores(state["H"]), label) @ (label != UNKNOWN))
        return total / int((labels != UNKNOWN).sum())

    def generate(
        self,
        prefix: str,
        length: int = 200,
        *,
        temperature: float = 1.0,
        top_k: int = 0,
        top_p: float = 1.0,
        seed: int = 0,
    ) -> str:
        """`length` new characters that follow the prefix."""
        sampling = Sampling(temperature, top_k, top_p)
        return self.continue_from(self.state_after(prefix), length, sampling, seed)

    def continue_from(self, state: State, length: int, sampling: Sampling, seed: int) -> str:
        require_range("length", length, 0, 1_000_000)
        require_range("seed", seed, 0, 2**63 - 1)

        def predict(state: State) -> np.ndarray:
            return sampling.probabilities(self.scores(state["H"]))

        return "".join(self.alphabet.characters[i] for i in generate(predict, self.step, state, length, seed))
