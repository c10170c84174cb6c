"""What a model did while it read a text: every state, prediction and surprise."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from .alphabet import UNKNOWN, normalise
from .cells import State
from .model import CharacterModel
from .sampling import log_softmax


@dataclass(frozen=True, eq=False)
class Reading:
    model: CharacterModel
    text: str
    states: list[State]  # states[t] is the state after t characters
    surprises: np.ndarray  # −ln p of each character given those before it; NaN if it is unknown

    @property
    def ids(self) -> np.ndarray:
        return self.model.alphabet.encode(self.text)

    @property
    def H(self) -> np.ndarray:
        """(characters, hidden): the hidden state after each character."""
        return np.array([state[0] for state in self.states])[1:]

    def scores(self, t: int = -1) -> np.ndarray:
        """O_t, the scores for the character that follows the first t."""
        return self.model.scores(self.states[t][0])

    def probabilities(self, t: int = -1) -> np.ndarray:
        return np.exp(log_softmax(self.scores(t)))


def read(model: CharacterModel, text: str, earlier: Reading | None = None) -> Reading:
    """Read `text`. What it shares with an `earlier` reading is not read again."""
    text = normalise(text)
    if earlier is None or earlier.model is not model:
        earlier = Reading(model, "", [model.start_state], np.zeros(0))
    shared = sum(1 for _ in takewhile(bool, map(str.__eq__, earlier.text, text)))
    ids = model.alphabet.encode(text[shared:])
    states = [*earlier.states[: shared + 1], *model.walk(ids, earlier.states[shared])]
    log_p = log_softmax(model.scores(np.array([state[0] for state in states[shared:]])))
    surprises = np.where(ids == UNKNOWN, np.nan, -log_p[np.arange(len(ids)), ids])
    return Reading(model, text, states, np.concatenate([earlier.surprises[:shared], surprises]))


def wiped(reading: Reading, after: int) -> np.ndarray:
    """The next-character probabilities if the state is set to zero after that many characters."""
    model = reading.model
    *_, last = model.blank_state, *model.walk(reading.ids[after:], model.blank_state)
    return np.exp(log_softmax(model.scores(last[0])))


@dataclass(frozen=True)
class StepTerms:
    """The sum inside φ at one step. For a gated cell, the gates lie side by side in each row."""

    from_input: np.ndarray  # X_t W_xh
    from_state: np.ndarray  # H_{t−1} W_hh
    bias: np.ndarray  # b_h
    one_product: np.ndarray  # [X_t, H_{t−1}] times W_xh stacked on W_hh, plus b_h

    @property
    def total(self) -> np.ndarray:
        return self.from_input + self.from_state + self.bias


def step_terms(reading: Reading, t: int) -> StepTerms:
    """Step t, counted from 1."""
    model, character = reading.model, reading.ids[t - 1]
    w, H = model.weights, reading.states[t - 1][0]
    X = (np.arange(len(model.alphabet)) == character).astype(np.float32)
    if "E" in w:
        X = X @ w["E"]
    W_hh = w["W_hh"] if "W_hh" in w else np.zeros((len(H), len(H)), np.float32)
    one_product = np.concatenate([X, H]) @ np.vstack([w["W_xh"], W_hh]) + w["b_h"]
    return StepTerms(model.input_term(character), H @ W_hh, w["b_h"], one_product)
