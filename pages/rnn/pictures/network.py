"""The network unrolled: a column for each step, all with the same weights."""

from functools import cache

import numpy as np

from core.i18n import _
from core.rnn.reading import Reading

from ...widgets.html import escaped
from ...widgets.literal import in_html
from ...widgets.numerals import fixed, percent
from ...widgets.palette import faded, signed
from ..painting import INPUT, MEMORY, PREDICTION, SURPRISE, visible, window
from . import svg
from .notation import OUTPUT_EQUATION, STATE_EQUATIONS, formula, shape

COLUMNS, ON_A_TABLET, ON_A_PHONE = 7, 5, 3
WIDTH, HEIGHT, MIDDLE = 124, 370, 84
LOSS, LABEL, GUESS, STATE, CHARACTER = 14, 48, 102, 212, 318  # how far down each row is


def unrolled(reading: Reading, chosen: int) -> str:
    length, columns = len(reading.text), []
    steps = window(length, chosen, COLUMNS)
    losses = dict(zip(steps, reading.surprises(steps.start, steps.stop).tolist(), strict=False))
    for t in steps:
        room = "wide"
        if t in window(length, chosen, ON_A_PHONE):
            room = "any"
        elif t in window(length, chosen, ON_A_TABLET):
            room = "medium"
        column = _column(reading, t, losses.get(t))
        columns.append(
            f'<button data-pick="at={t}" data-room="{room}" aria-pressed="{str(t == chosen).lower()}" '
            f'aria-label="{in_html(_("Step {step:,}", step=t))}">{column}</button>'
        )
    equations = (STATE_EQUATIONS[reading.model.cell], OUTPUT_EQUATION)
    return (
        f'<p class="ck-equations">{"".join(f"<span>{formula(each)}</span>" for each in equations)}</p>'
        f'<div class="ck-unrolled">{_legend(reading)}{"".join(columns)}</div>'
    )


def _legend(reading: Reading) -> str:
    w, h = reading.model.weights, reading.model.hidden_units

    def weight(name: str) -> str:
        return f"{formula(name)} <small>{shape(*w[name].shape)}</small>"

    state = f"{escaped(_('hidden state'))} H <small>{shape(1, h)}</small>"
    if "W_hh" in w:
        state += f"<br>{weight('W_hh')}"
    coding = _("embedding") if "E" in w else _("one-hot")
    rows = {
        LOSS: escaped(_("loss, in nats")),
        LABEL: escaped(_("label")),
        GUESS: escaped(_("best guess, by softmax")),
        (GUESS + STATE) / 2 - 3: weight("W_hq"),
        STATE: state,
        (STATE + CHARACTER) / 2 + 6: weight("W_xh"),
        CHARACTER: f"{escaped(coding)} X <small>{shape(1, len(w['W_xh']))}</small>",
    }
    return (
        f"<div>{''.join(f'''<p style='top:{y / HEIGHT:.1%}'>{row}</p>''' for y, row in rows.items())}</div>"
    )


def _column(reading: Reading, t: int, loss: float | None) -> str:
    """The last step has no label, and so no loss."""
    p, x = reading.probabilities(t), MIDDLE
    best = int(p.argmax())
    shapes = [
        f'<rect class="ck-lane" x="{x - 40}" width="80" height="{HEIGHT}" rx="10" fill="transparent"/>',
        svg.text(x, 357, f"t = {t}", 15),
        svg.box(x, CHARACTER, 52, 42, faded(INPUT, 0.16), INPUT),
        _character(x, CHARACTER, reading.text[t - 1]),
        svg.arrow((x, CHARACTER - 22), (x, STATE + 33), colour=INPUT),
        svg.text(x - 24, 274, svg.symbol("W_xh"), 18, INPUT),
        svg.box(x, STATE, 64, 64, "none", MEMORY),
        _units(x, STATE, reading.states[t]["H"]),
        svg.arrow((x, STATE - 33), (x, GUESS + 29), colour=PREDICTION),
        svg.text(x - 24, 158, svg.symbol("W_hq"), 18, PREDICTION),
        svg.box(x, GUESS, 64, 56, faded(PREDICTION, 0.08 + 0.3 * p[best]), PREDICTION),
        _character(x, GUESS - 9, reading.model.alphabet.characters[best]),
        svg.text(x, GUESS + 16, in_html(percent(p[best])), 15),
    ]
    if "W_hh" in reading.model.weights:
        shapes.append(svg.arrow((-7, STATE), (x - 33, STATE), colour=MEMORY))
        shapes.append(svg.text(20, STATE - 18, svg.symbol("W_hh"), 18, MEMORY))
    if loss is None:
        shapes.append(svg.text(x, LABEL, "?", 24))
    else:
        shapes.append(_character(x, LABEL, reading.text[t]))
        shapes.append(svg.text(x, LOSS, "—" if np.isnan(loss) else fixed(loss), 18, SURPRISE))
    return svg.drawing(WIDTH, HEIGHT, shapes)


def _character(x: float, y: float, character: str) -> str:
    shown = visible(character)
    return svg.text(x, y, in_html(shown), 26 if len(shown) <= 2 else 12, more='class="ck-letter"')


def _units(x: float, y: float, H: np.ndarray) -> str:
    """The first 16, four to a row."""
    colours = [signed(value) for value in H[:16].tolist()]
    return _grid(x, y, len(colours)).format(*colours)


@cache
def _grid(x: float, y: float, count: int) -> str:
    """With a field for each box's colour."""
    top = y - 6.5 * ((count - 1) // 4)
    return "".join(
        svg.box(x - 19.5 + 13 * (place % 4), top + 13 * (place // 4), 12, 12, "{}", round=2)
        for place in range(count)
    )
