"""Formulas in HTML, where each weight has the colour that it has in the diagrams."""

import re
from functools import cache

from ...widgets.html import Html
from ..painting import INPUT, MEMORY, PREDICTION

COLOURS = {"W_xh": INPUT, "W_hh": MEMORY, "W_hq": PREDICTION}
STATE_EQUATIONS = {
    "stateless": "H_t = tanh(X_t W_xh + b_h)",
    "rnn": "H_t = tanh(X_t W_xh + H_t−1 W_hh + b_h)",
    "gru": "H_t = GRU(X_t W_xh + b_h, H_t−1 W_hh + b_hh, H_t−1)",
    "lstm": "H_t, C_t = LSTM(X_t W_xh + H_t−1 W_hh + b_h, C_t−1)",
}
OUTPUT_EQUATION = "O_t = H_t W_hq + b_q"


@cache
def formula(ours: str) -> Html:
    def lowered(match: re.Match[str]) -> str:
        name = f"{match[1]}<sub>{match[2]}</sub>"
        return f'<b style="color:{COLOURS[match[0]]}">{name}</b>' if match[0] in COLOURS else name

    return Html(re.sub(r"(\w)_([\w−]+)", lowered, ours))


def shape(*sizes: int) -> str:
    return " × ".join(f"{size:,}" for size in sizes)
