"""What a model did while it read a text: every state, prediction and surprise."""

from dataclasses import dataclass

import numpy as np

from ..textbook.gated_cells import Forced
from ..textbook.rnn import State, cross_entropy
from ..textbook.sampling import softmax
from .alphabet import UNKNOWN, normalise
from .model import CharacterModel


@dataclass(frozen=True, eq=False)
class Reading:
    model: CharacterModel
    text: str
    states: list[State]  # states[t] is the state after t characters

    @property
    def ids(self) -> np.ndarray:
        return self.model.alphabet.encode(self.text)

    def over_time(self, name: str) -> np.ndarray:
        """(characters, hidden): "H", "C" or a gate, at each character."""
        return np.array([state[name] for state in self.states[1:]]).reshape(-1, self.model.hidden_units)

    def scores(self, t: int = -1) -> np.ndarray:
        """O_t, the scores for the character that follows the first t."""
        return self.model.scores(self.states[t]["H"])

    def probabilities(self, t: int = -1) -> np.ndarray:
        return softmax(self.scores(t))

    def surprises(self, start: int = 0, stop: int | None = None) -> np.ndarray:
        """−ln p of each character of text[start:stop], given those before it. NaN where it is unknown."""
        ids, before = self.ids[start:stop], self.states[:-1][start:stop]
        H = np.array([state["H"] for state in before]).reshape(-1, self.model.hidden_units)
        return np.where(ids == UNKNOWN, np.nan, cross_entropy(self.model.scores(H), ids))


def read(model: CharacterModel, text: str, forced: Forced = None) -> Reading:
    """`forced` holds gates at fixed values from the first character on."""
    text, start = normalise(text), model.start_state
    return Reading(model, text, [start, *model.walk(model.alphabet.encode(text), start, forced)])


def wiped(reading: Reading, after: int) -> np.ndarray:
    """The next-character probabilities if the state is set to zero after that many characters."""
    model = reading.model
    return softmax(model.scores(model.state_after(reading.text[after:], model.blank_state)["H"]))


def moved(before: np.ndarray, after: np.ndarray) -> float:
    """The share of the probability that goes to other characters: the total variation distance."""
    return float(np.abs(after - before).sum() / 2)
