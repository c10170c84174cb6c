"""From the state to the loss: scores, softmax with its temperature, and the label."""

import numpy as np

from core.i18n import _

from ...widgets.html import escaped
from ...widgets.literal import in_html
from ...widgets.numerals import fixed, percent
from ...widgets.palette import GREY
from ..painting import PREDICTION, visible
from .notation import OUTPUT_EQUATION, formula

ROWS = 6


def loss_of(p: float) -> float:
    return float("inf") if p == 0 else float(abs(np.log(p)))


def loss_text(p: float) -> str:
    return "∞" if p == 0 else fixed(loss_of(p))


def softmax_table(characters: str, O: np.ndarray, p: np.ndarray, label: int | None) -> str:
    """The best scores and the label's. With no label, each row has the loss that it would bring."""
    rows = np.argsort(-O)[:ROWS].tolist()
    if label is not None and label not in rows:
        rows[-1] = label
    low, high = min(0, O[rows].min()), max(0, O[rows].max())
    span = high - low or 1
    heads = [
        "",
        f"{escaped(_('score'))}<small>{formula(OUTPUT_EQUATION)}</small>",
        f"{escaped(_('probability, by softmax'))}<small>p = exp(O / T) / Σ exp(O / T)</small>",
        f"{escaped(_('loss, in nats'))}<small>−ln p</small>",
    ]
    lines = ["<div>" + "".join(f"<p>{head}</p>" for head in heads) + "</div>"]
    for i in rows:
        loss = ""
        if i == label:
            loss = escaped(_("{loss} (the label)", loss=loss_text(p[i])))
        elif label is None:
            loss = loss_text(p[i])
        lines.append(
            f'<div data-label="{str(i == label).lower()}"><b>{in_html(visible(characters[i]))}</b>'
            + _bar((min(0, O[i]) - low) / span, abs(O[i]) / span, GREY, fixed(O[i]))
            + _bar(0, p[i], PREDICTION, percent(p[i]))
            + f"<strong>{loss}</strong></div>"
        )
    if others := len(O) - len(rows):
        rest = float(np.delete(p, rows).sum())
        more = escaped(_("{count:,} more", count=others))
        lines.append(f"<div><b>…</b><span>{more}</span>{_bar(0, rest, PREDICTION, percent(rest))}</div>")
    return f'<div class="ck-softmax">{"".join(lines)}</div>'


def _bar(start: float, length: float, colour: str, figure: str) -> str:
    style = f"margin-left:{start:.1%};width:{length:.1%};background:{colour}"
    return f'<span><em>{in_html(figure)}</em><span><i style="{style}"></i></span></span>'
