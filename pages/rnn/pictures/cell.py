"""One unit of a gated cell at one step, with the numbers of the forward pass on its wires."""

from core.i18n import _, translate
from core.textbook.gated_cells import State

from ...widgets.literal import in_html
from ...widgets.numerals import fixed
from ...widgets.palette import GREY, faded, signed
from ..labels import GATES
from ..painting import GATE, INPUT, MEMORY, visible
from . import svg

TOP, MIDDLE, ROW, BUS = 46, 140, 222, 298  # how far down each line of the diagram is
BOX_WIDTH, BOX_HEIGHT = 118, 64
ABOVE_ROW, BELOW_ROW = ROW - BOX_HEIGHT / 2, ROW + BOX_HEIGHT / 2
RING = 16


def cell(kind: str, last: State, now: State, unit: int, character: str, chosen: str) -> str:
    """`unit` counts from 0, and `chosen` is the gate to mark."""
    before = {name: float(values[unit]) for name, values in last.items()}
    v = {name: float(values[unit]) for name, values in now.items()}
    wiring, places = _lstm(before, v) if kind == "lstm" else _gru(before, v)
    shapes = [*wiring, svg.wire((104, BUS), (max(places.values()), BUS), colour=GREY)]
    for name, x in places.items():
        shapes.append(svg.arrow((x, BUS), (x, BELOW_ROW + 2), colour=GREY))
        shapes.append(_candidate(x, v[name]) if name == "candidate" else _gate(x, name, v, chosen))
    shapes += [
        svg.box(26, BUS, 44, 40, faded(INPUT, 0.16), INPUT),
        svg.text(26, BUS, in_html(visible(character)), 22, more='class="ck-letter"'),
        svg.text(26, BUS - 34, svg.symbol("X_t"), 18),
        svg.text(76, BUS, svg.symbol("H_t−1"), 18),
    ]
    alt = in_html(_("One unit of the cell, with its gates"))
    return svg.drawing(720, 322, shapes, f'class="ck-diagram" role="group" aria-label="{alt}"')


def _lstm(before: dict[str, float], v: dict[str, float]) -> tuple[list[str], dict[str, float]]:
    shapes = [
        *_memory_line("C", before["C"], v["C"], v["forget_gate"], v["input_gate"] * v["candidate"]),
        svg.arrow((295, ABOVE_ROW), (295, MIDDLE), (360 - RING, MIDDLE)),
        svg.arrow((425, ABOVE_ROW), (425, MIDDLE), (360 + RING, MIDDLE)),
        svg.wire((555, TOP), (555, 72), colour=MEMORY),
        svg.box(555, 86, 56, 28, "none", svg.INK),
        svg.text(555, 86, "tanh"),
        svg.arrow((555, 100), (555, MIDDLE - RING), colour=MEMORY),
        _operation(555, MIDDLE, "×"),
        svg.arrow((555, ABOVE_ROW), (555, MIDDLE + RING)),
        svg.arrow((555 + RING, MIDDLE), (636, MIDDLE), colour=MEMORY),
        _value(676, MIDDLE, "H_t", v["H"], "H"),
    ]
    return shapes, {"forget": 165, "input": 295, "candidate": 425, "output": 555}


def _gru(before: dict[str, float], v: dict[str, float]) -> tuple[list[str], dict[str, float]]:
    new = (1 - v["update_gate"]) * v["candidate"]
    shapes = [
        *_memory_line("H", before["H"], v["H"], v["update_gate"], new),
        svg.wire((165, MIDDLE), (212, MIDDLE)),
        svg.box(260, MIDDLE, 96, 30, "none", svg.INK),
        svg.text(260, MIDDLE, f"1 − {fixed(v['update_gate'])}"),
        svg.arrow((308, MIDDLE), (360 - RING, MIDDLE)),
        svg.arrow((360, ABOVE_ROW), (360, MIDDLE + RING)),
        _value(490, MIDDLE, "H_t−1 W_hh + b_hh", v["recalled"], "recalled"),
        svg.arrow((490, MIDDLE + 20), (490, ROW - RING)),
        _operation(490, ROW, "×"),
        svg.arrow((620 - BOX_WIDTH / 2, ROW), (490 + RING, ROW)),
        svg.arrow((490 - RING, ROW), (360 + BOX_WIDTH / 2, ROW)),
    ]
    return shapes, {"update": 165, "candidate": 360, "reset": 620}


def _memory_line(name: str, old: float, now: float, gate: float, new: float) -> list[str]:
    """now = gate × old + new, which both cells have."""
    return [
        _value(42, TOP, f"{name}_t−1", old, "old"),
        svg.arrow((82, TOP), (165 - RING, TOP), colour=MEMORY, width=5),
        _operation(165, TOP, "×"),
        svg.arrow((165, ABOVE_ROW), (165, TOP + RING)),
        svg.arrow((165 + RING, TOP), (360 - RING, TOP), colour=MEMORY, width=1 + 4 * gate),
        svg.text(
            262, TOP - 18, in_html(_("kept {value}", value=fixed(gate * old))), more='data-value="kept"'
        ),
        _operation(360, MIDDLE, "×"),
        svg.arrow((360, MIDDLE - RING), (360, TOP + RING)),
        svg.text(294, 92, in_html(_("added {value}", value=fixed(new))), more='data-value="added"'),
        _operation(360, TOP, "+"),
        svg.arrow((360 + RING, TOP), (636, TOP), colour=MEMORY, width=5),
        _value(676, TOP, f"{name}_t", now, name),
    ]


def _operation(x: float, y: float, sign: str) -> str:
    return svg.box(x, y, 2 * RING, 2 * RING, "none", svg.INK, RING) + svg.text(x, y, sign, 24)


def _number(x: float, y: float, value: float, name: str) -> str:
    return svg.text(x, y, fixed(value), 22, more=f'font-weight="700" data-value="{name}"')


def _value(x: float, y: float, symbol: str, value: float, name: str) -> str:
    frame = svg.box(x, y, 78, 38, signed(value / 2), MEMORY)
    return frame + _number(x, y, value, name) + svg.text(x, y - 34, svg.symbol(symbol))


def _candidate(x: float, value: float) -> str:
    frame = svg.box(x, ROW, BOX_WIDTH, BOX_HEIGHT, signed(value / 2), GREY)
    return frame + svg.text(x, ROW - 14, in_html(_("candidate"))) + _number(x, ROW + 13, value, "candidate")


def _gate(x: float, name: str, v: dict[str, float], chosen: str) -> str:
    """Filled as far as it is open."""
    value = v[f"{name}_gate"]
    level = BOX_HEIGHT * value
    return (
        f'<g class="ck-gate" data-pick="gate={name}" role="button" tabindex="0" '
        f'aria-pressed="{str(name == chosen).lower()}">'
        + svg.box(x, BELOW_ROW - level / 2, BOX_WIDTH, level, faded(GATE, 0.45))
        + svg.box(x, ROW, BOX_WIDTH, BOX_HEIGHT, "transparent", GATE)
        + svg.text(x, ROW - 14, in_html(translate(GATES[name])))
        + _number(x, ROW + 13, value, f"{name}_gate")
        + "</g>"
    )
