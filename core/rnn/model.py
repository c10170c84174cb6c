"""A trained character model: it reads, predicts, scores and writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError, require_range
from .alphabet import UNKNOWN, Alphabet, normalise
from .cells import STEPS, State, Weights, state_parts
from .lanes import scoring_lanes
from .sampling import Sampling, log_softmax


@dataclass(frozen=True, eq=False)
class CharacterModel:
    cell: str
    alphabet: Alphabet
    weights: Weights
    held_out_loss: float | None = None  # nats per character
    credit: str = ""
    prefix: str = ""  # a fitting start, to show the model off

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
        return (np.zeros(self.hidden_units, np.float32),) * state_parts(self.cell)

    @cached_property
    def start_state(self) -> State:
        """H₀. A text starts as a line does, so a model that knows line ends has just read one."""
        (line_end,) = self.alphabet.encode("\n")
        return self.blank_state if line_end == UNKNOWN else self.step(line_end, self.blank_state)

    def input_term(self, ids: np.ndarray | int) -> np.ndarray:
        """X_t W_xh. A character that the model never saw has X_t = 0."""
        w = self.weights
        rows = w["E"][ids] @ w["W_xh"] if "E" in w else w["W_xh"][ids]
        return rows * np.not_equal(ids, UNKNOWN)[..., None]

    def step(self, ids: np.ndarray | int, state: State) -> State:
        return STEPS[self.cell](self.weights, self.input_term(ids), state)

    def scores(self, H: np.ndarray) -> np.ndarray:
        """O_t = H_t W_hq + b_q"""
        return H @ self.weights["W_hq"] + self.weights["b_q"]

    def walk(self, ids: np.ndarray, state: State) -> Iterator[State]:
        """The state after each character."""
        for character in ids:
            state = self.step(character, state)
            yield state

    def state_after(self, prefix: str) -> State:
        state = self.start_state
        for character in self.alphabet.encode(normalise(prefix)):
            state = self.step(character, state)
        return state

    def next_probabilities(
        self, prefix: str, *, temperature: float = 1.0, top_k: int = 0, top_p: float = 1.0
    ) -> dict[str, float]:
        """The probability of every character of the alphabet, the most likely first."""
        scores = self.scores(self.state_after(prefix)[0])
        p = Sampling(temperature, top_k, top_p).probabilities(scores)
        return {self.alphabet.characters[i]: float(p[i]) for i in np.argsort(-p, kind="stable")}

    def loss(self, text: str) -> float:
        """Mean −ln p(next character) in nats, over the known characters after the first."""
        ids = self.alphabet.encode(normalise(text))
        if not (ids[1:] != UNKNOWN).any():
            raise InputError("Give a text of at least two characters that this model knows.")
        inputs, labels = scoring_lanes(ids, length=max(2048, len(ids) // 256), run_up=256)
        lanes = np.arange(inputs.shape[1])
        start = tuple(np.tile(part, (len(lanes), 1)) for part in self.start_state)
        total = 0.0
        for (H, *_), label in zip(self.walk(inputs, start), labels, strict=True):
            total -= float(log_softmax(self.scores(H))[lanes, label] @ (label != UNKNOWN))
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
        """Draw a character, feed it back in, and repeat."""
        require_range("length", length, 0, 1_000_000)
        require_range("seed", seed, 0, 2**63 - 1)
        random = np.random.default_rng(seed)
        written = []
        for _ in range(length):
            choice = sampling.draw(self.scores(state[0]), random)
            written.append(self.alphabet.characters[choice])
            state = self.step(choice, state)
        return "".join(written)
