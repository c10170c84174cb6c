"""The network unrolled: a column for each step, all with the same weights."""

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
    for t in window(length, chosen, COLUMNS):
        room = "wide"
        if t in window(length, chosen, ON_A_PHONE):
            room = "any"
        elif t in window(length, chosen, ON_A_TABLET):
            room = "medium"
        columns.append(
            f'<button data-pick="at={t}" data-room="{room}" aria-pressed="{str(t == chosen).lower()}" '
            f'aria-label="{in_html(_("Step {step:,}", step=t))}">{_column(reading, t)}</button>'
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


def _column(reading: Reading, t: int) -> str:
    p, x = reading.probabilities(t), MIDDLE
    shapes = [
        f'<rect class="ck-lane" x="{x - 40}" width="80" height="{HEIGHT}" rx="10" fill="transparent"/>',
        svg.text(x, 357, f"t = {t}", 15),
        svg.box(x, CHARACTER, 52, 42, faded(INPUT, 0.16), INPUT),
        _character(x, CHARACTER, reading.text[t - 1]),
        svg.arrow((x, CHARACTER - 22), (x, STATE + 33), colour=INPUT),
        svg.text(x - 24, 274, svg.symbol("W_xh"), 18, INPUT),
        svg.box(x, STATE, 64, 64, "none", MEMORY),
        *_units(x, STATE, reading.states[t]["H"]),
        svg.arrow((x, STATE - 33), (x, GUESS + 29), colour=PREDICTION),
        svg.text(x - 24, 158, svg.symbol("W_hq"), 18, PREDICTION),
        svg.box(x, GUESS, 64, 56, faded(PREDICTION, 0.08 + 0.3 * p.max()), PREDICTION),
        _character(x, GUESS - 9, reading.model.alphabet.characters[p.argmax()]),
        svg.text(x, GUESS + 16, in_html(percent(p.max())), 15),
    ]
    if "W_hh" in reading.model.weights:
        shapes.append(svg.arrow((-7, STATE), (x - 33, STATE), colour=MEMORY))
        shapes.append(svg.text(20, STATE - 18, svg.symbol("W_hh"), 18, MEMORY))
    if t == len(reading.text):
        shapes.append(svg.text(x, LABEL, "?", 24))
    else:
        loss = reading.surprises(t, t + 1)[0]
        shapes.append(_character(x, LABEL, reading.text[t]))
        shapes.append(svg.text(x, LOSS, "—" if np.isnan(loss) else fixed(loss), 18, SURPRISE))
    return svg.drawing(WIDTH, HEIGHT, shapes)


def _character(x: float, y: float, character: str) -> str:
    shown = visible(character)
    return svg.text(x, y, in_html(shown), 26 if len(shown) <= 2 else 12, more='class="ck-letter"')


def _units(x: float, y: float, H: np.ndarray) -> list[str]:
    """The first 16, four to a row."""
    shown = H[:16]
    top = y - 6.5 * ((len(shown) - 1) // 4)
    return [
        svg.box(x - 19.5 + 13 * (place % 4), top + 13 * (place // 4), 12, 12, signed(value), round=2)
        for place, value in enumerate(shown)
    ]
