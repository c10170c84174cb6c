"""Predict's notebook."""

from core.i18n import _

from ...frame.notebook import Cell, Notebook
from .. import sources
from ..settings import Settings
from ..state import State
from .opening import opening, weights_file

BARS = """
temperature, top_k, top_p = {temperature}, {top_k}, {top_p}


def chances(state):
    return keep_likeliest(model.predict(state, temperature), top_k, top_p)


show_bars(model, next=chances(states[-1]))
"""
WRITE = """
def read_one(number, state):
    return model.step(model.w, model.X(model.alphabet[number]), state)


numbers = generate(chances, read_one, states[-1], length={length}, seed={seed})
written = "".join(model.alphabet[number] for number in numbers)
print(prefix + written)
last = states[-1]
results = dict(probability=model.predict(last).max(), top_bar=chances(last).max(), written=written)
"""


def predict(settings: Settings, state: State) -> Notebook:
    model = sources.model_of(settings, state)
    return Notebook(
        _("Guess the next character"),
        [
            *opening(model, sources.prefix_of(settings, state)),
            Cell(_("The probabilities of the next character."), BARS.format_map(vars(settings))),
            Cell(_("Draw a character, read it, and repeat."), WRITE.format_map(vars(settings))),
        ],
        (
            _("Write with temperatures of 0, 0.5 and 2. Why does 0 soon repeat itself?"),
            _("Find a prefix after which one character gets over 95%, and one after which none gets 20%."),
        ),
        {"model.npz": weights_file(model)},
    )
