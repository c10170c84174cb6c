"""How each notebook starts: the textbook, the weights, and reading a text."""

import io

import numpy as np

from core.i18n import _
from core.rnn.cells import GATES
from core.rnn.model import CharacterModel

from ...frame.notebook import Cell, textbook_cell

LOAD = '''
from functools import partial

import plotly.graph_objects as go


class Model:
    def __init__(self, file, step):
        self.w, self.step = dict(np.load(file)), step
        self.alphabet = "".join(map(chr, self.w.pop("alphabet")))
        zeros = np.zeros(len(self.w["W_hq"]), np.float32)
        self.blank = {"H": zeros, "C": zeros}  # only the LSTM uses C
        # A text starts as a line does, so a model that knows line ends has just read one.
        self.start = step(self.w, self.X("\\n"), self.blank) if "\\n" in self.alphabet else self.blank

    def X(self, character):
        number = self.alphabet.find(character)  # −1 if the model never saw it
        return embed(self.w["E"], number) if "E" in self.w else one_hot(number, len(self.alphabet))

    def read(self, text, start=None, **options):
        """Entry t is the state after t characters."""
        start = start or self.start
        return [start, *unroll(partial(self.step, **options), self.w, map(self.X, text), start)]

    def predict(self, state, temperature=1):
        return softmax(output(self.w, state["H"]), temperature)


def show_bars(model, **probabilities):
    """The characters that are likeliest in any of the lists."""
    top = np.argsort(-np.max(list(probabilities.values()), axis=0))[:10]
    names = [repr(model.alphabet[i]) for i in top]
    go.Figure([go.Bar(x=names, y=p[top], name=name) for name, p in probabilities.items()]).show()
'''


def weights_file(model: CharacterModel) -> bytes:
    buffer = io.BytesIO()
    alphabet = np.array([ord(character) for character in model.alphabet.characters])
    np.savez(buffer, allow_pickle=False, alphabet=alphabet, **model.weights)
    return buffer.getvalue()


def opening(model: CharacterModel, prefix: str, with_gates: bool = False) -> list[Cell]:
    """The cells that set `model`, `prefix` and `states`, from the file model.npz."""
    modules = ["rnn", "gated_cells", "sampling"] if with_gates or model.cell in GATES else ["rnn", "sampling"]
    reading = (
        f'model = Model("model.npz", {model.cell}_step)\nprefix = {prefix!r}\nstates = model.read(prefix)'
    )
    return [
        *map(textbook_cell, modules),
        Cell(_("A trained model is its weights and its alphabet."), LOAD),
        Cell(_("Read the prefix, one character at a time."), reading),
    ]
